"""Tango on the scan page."""

import io
import json
from urllib.parse import parse_qs

import numpy as np
import pypdfium2
from PIL import Image

import scanner
from scanner.output.drawing import draw_grid
from scanner.puzzle.grid import cell_name
from tests.assessing import assessed
from tests.webui.serving import CLUES, file_of
from webui.files import jpeg_url

MADE = scanner.generate(signs=True, seed=1)
TANGO, ANSWER = MADE.clues, list(MADE.solution.rows)
DRAWING = draw_grid(TANGO, "sun-moon")
WALL = next(cells for cells, kind in TANGO.signs if kind == "differ")
WALL_NAME = "–".join(map(cell_name, WALL))
MISSING_ONE = TANGO.with_signs(sign for sign in TANGO.signs if sign.cells != WALL)


def wall(user, cells):
    return user.page.locator(f"[data-wall='{'–'.join(map(cell_name, cells))}'] .target")


def saved_puzzle(user):
    user.press("Save")
    return scanner.scan(user.download("Download the puzzle")[1]).puzzles[0].grid


def photograph(user, grid, **doubts):
    """Send a picture of the Tango, and have it read as `grid`."""
    size = DRAWING.image.size
    puzzle = assessed(grid, style="sun-moon", mesh=DRAWING.mesh, picture_size=size, **doubts)
    pictures = [{"page": 1, "size": size, "url": jpeg_url(DRAWING.image)}]
    report = {**scanner.Report("tango.png", (puzzle,)).to_dict(), "pictures": pictures}
    user.page.route("**/api/scan", lambda route: route.fulfill(json=report))
    DRAWING.image.save(stream := io.BytesIO(), "PNG")
    user.upload(file_of("tango.png", stream.getvalue(), "image/png"))


def test_a_typed_tango_is_hinted_solved_kept_and_saved(visit):
    user = visit(screen="desktop")
    user.expects_refusal(422)
    user.type_grid(str(TANGO).replace("1", "S").split("\n"))
    user.press("Hint")
    user.whole_hint()
    user.sees("The × sign makes row 6, column 2 the opposite of row 6, column 3, so it is a moon.", "#verdict")
    assert user.labels()[5][2].startswith("Row 6, column 3: sun, clue, differs from the cell on its left")
    user.press("Solve")
    user.reload()
    assert user.grid() == ANSWER and user.page.locator("#board .badge").count() == len(TANGO.signs)
    user.audit()
    assert saved_puzzle(user) == TANGO
    user.page.locator("#saving select").select_option("csv")
    user.press("Download the puzzle")
    user.sees("no place for the signs", "#toast")

    user.press("Wrong size or wrong grid?")
    retyped = scanner.scan(user.page.get_by_label("One row a line").input_value().encode()).puzzles[0]
    assert (retyped.grid, retyped.style) == (TANGO, "sun-moon")


def test_a_tango_is_tapped_into_an_empty_grid(visit):
    user = visit()
    user.press("Type a grid")
    user.page.locator("#empty-form [name=size]").select_option("6")
    user.page.locator("#empty-form [name=style]").select_option("sun-moon")
    user.press("Open an empty grid")
    for cell, value in TANGO.marks().items():
        user.write(*cell, "ms"[int(value)])
    user.page.get_by_label("Signs", exact=True).check()
    user.audit()
    user.write(5, 5, "r")  # there is no wall
    for cells, kind in MISSING_ONE.signs:
        wall(user, cells).click(click_count=1 if kind == "same" else 2)
    for _ in range(2):
        user.write(*WALL[0], "r" if WALL[0][0] == WALL[1][0] else "d")
    user.press("Solve")
    assert user.grid() == ANSWER and saved_puzzle(user) == TANGO


def test_a_doubtful_sign_is_shown_and_put_right_by_taps(visit):
    user = visit()
    photograph(user, MISSING_ONE, doubtful=[WALL[0]], doubtful_walls=[WALL])
    user.sees("Please look at 1 cell and 1 sign", "#doubts")
    assert user.cells_called("please check") == [list(WALL[0])]
    user.press("Solve")
    user.sees("Please look at 1 sign", "#doubts")  # the sure clues force that cell
    assert user.grid() != ANSWER
    assert user.page.get_by_role("img", name=f"The wall {WALL_NAME} in the photo").is_visible()
    user.audit()

    wall(user, WALL).tap()
    user.sees(f"{WALL_NAME} has =", "#last-edit")
    wall(user, WALL).tap()
    user.reload()
    assert user.grid() == ANSWER
    user.sees("makes no difference", "#notes")  # the cell's own doubt stands
    for _ in range(2):
        user.press("Undo")
    user.sees("Please look at 1 sign", "#doubts")
    user.press(f"{WALL_NAME} has ×")
    user.sees("the only solution", "#verdict")
    assert user.page.locator("#doubts").is_hidden() and saved_puzzle(user) == TANGO


def test_the_saved_picture_shows_the_signs_and_suns_as_they_now_stand(visit):
    user = visit()
    photograph(user, TANGO, doubtful_walls=[WALL])
    user.press(f"{WALL_NAME} has no sign")
    user.write(0, 0, "s")  # blank in the picture, and so no sun to copy
    user.press("Check my work")
    picture = Image.open(io.BytesIO(user.download("Save picture")[1])).resize(DRAWING.image.size)

    def around(*corners):
        x, y = np.mean([DRAWING.mesh[row][column] for row, column in corners], axis=0).astype(int)
        return np.asarray(picture)[y - 4 : y + 5, x - 4 : x + 5]

    def on_wall(cells):
        return around(cells[1], (cells[0][0] + 1, cells[0][1] + 1))

    assert on_wall(WALL).min() > 200 and all(on_wall(cells).min() < 120 for cells, _ in MISSING_ONE.signs)
    red, _, blue = around((0, 0), (1, 1)).mean(axis=(0, 1))
    assert red > blue + 100


def test_a_broken_sign_is_marked(visit):
    user = visit()
    user.type_grid(str(TANGO.replace(dict.fromkeys(WALL, "0"))).split("\n"))
    user.press("Check my work")
    user.press("Show me where")
    assert all(list(cell) in user.cells_called("breaks a law") for cell in WALL)
    user.sees("the sign between them is ×", "#notes")


def test_law_3_and_the_first_link_version_return_with_the_last_sign_gone(visit):
    def link_version():
        return parse_qs(user.page.locator("#carry-on").get_attribute("href").split("#")[1])["v"]

    user = visit()
    user.type_grid(str(scanner.Grid(CLUES, [(((0, 0), (0, 1)), "differ")])).split("\n"))
    user.settle()
    assert link_version() == ["2"] and user.page.locator("#duplicates").is_hidden()
    user.cell(0, 0).press("r")
    assert link_version() == ["1"] and not user.page.get_by_label("allows repeated lines").last.is_checked()
    user.press("Save")
    user.page.locator("#saving select").select_option("json")
    stored = json.loads(user.download("Download the puzzle")[1])
    assert (stored["schema"], stored["puzzles"][0]["duplicates_allowed"]) == (1, False)


def test_a_hidden_cell_is_shown_as_such_until_it_is_filled_in(visit):
    user, cell = visit(), next(iter(TANGO.marks()))
    photograph(user, TANGO.without([cell]), doubtful=[cell], hidden=[cell])
    assert user.cells_called("cannot be seen") == [list(cell)]
    user.sees(f"{cell_name(cell)} cannot be seen", "#doubts")
    user.press(f"{cell_name(cell)} is sun")
    user.press("Solve")
    assert user.grid() == ANSWER and user.cells_called("cannot be seen") == []


def test_a_sheet_of_tangos(visit):
    user = visit()
    user.press("Print a sheet of fresh puzzles")
    user.page.locator("#sheet-form [name=difficulty]").select_option("hard")
    user.page.locator("#sheet-form [name=signs]").select_option(label="Tango")
    words = pypdfium2.PdfDocument(user.download("Download the PDF")[1])[0].get_textpage().get_text_range()
    assert "Tango" in words and "6×6 · expert" in words
