"""The scan page in Chromium, against a real server."""

import io
import json
import re

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import expect

import scanner
from scanner.formats.writing import FORMATS
from scanner.output.drawing import draw_grid
from scanner.output.sheet import make_sheet
from scanner.record import Record
from tests.assessing import assessed, in_two_shapes, seen_grid
from tests.webui.serving import CLUES, SAMPLES, SOLUTION, file_of, truth
from webui.files import jpeg_url

(DIGITS,), (HALF_SOLVED,) = truth("digits.jpg"), truth("half-solved.jpg")

# Records any answer that is ever drawn, however briefly.
WATCH_FOR_ANSWERS = """() => {
  window.answered = new Set();
  new MutationObserver(() => {
    for (const glyph of document.querySelectorAll("#board .glyph.answer")) answered.add(glyph.parentNode.dataset.cell);
  }).observe(document.getElementById("board"), { childList: true, subtree: true });
}"""


def test_solving_and_taking_it_away(visit):
    user = visit()
    user.audit()
    user.press("Digits")
    assert user.grid() == DIGITS["rows"]
    user.press("Solve")
    assert user.grid() == DIGITS["solution"]
    assert user.page.locator("#board image").count() == 1
    user.audit()

    user.page.get_by_label("Clean", exact=True).check()
    assert user.grid() == DIGITS["solution"]
    assert user.page.locator("#board image").count() == 0
    name, picture = user.download("Save picture")
    assert (name, Image.open(io.BytesIO(picture)).format) == ("binairo-answer.jpg", "JPEG")

    user.press("Save")
    user.audit()
    options = user.page.locator("#saving option")
    assert options.evaluate_all("options => options.map(option => option.value)") == list(FORMATS)
    user.page.locator("#saving select").select_option("csv")
    name, content = user.download("Download the puzzle")
    assert (name, list(scanner.scan(content).puzzles[0].rows)) == ("binairo-10x10.csv", DIGITS["rows"])

    assert sum(url.endswith("api/scan") for url in user.requests) == 1
    assert [url for url in user.requests if "play" in url or not url.removeprefix("blob:").startswith(user.root)] == []


def test_checking_counts_first_and_never_shows_the_answer(visit):
    user = visit()
    user.page.evaluate(WATCH_FOR_ANSWERS)
    user.upload(SAMPLES / "half-solved.jpg")
    user.press("Check my work")
    user.sees("entries are wrong", "#verdict")
    assert user.cells_called("wrong") == user.cells_called("breaks a law") == []

    user.press("Show me where")
    assert user.cells_called("wrong") == HALF_SOLVED["mistakes"]
    note = user.page.locator("#notes button").first
    note.click()
    named = [[int(row) - 1, int(column) - 1] for row, column in re.findall(r"R(\d+)C(\d+)", note.inner_text())]
    assert user.cells_called("highlighted") == named
    user.audit()
    assert user.page.evaluate("answered.size") == 0

    user.press("Solve")
    assert user.cells_called("should be") == HALF_SOLVED["mistakes"]


def test_a_hint_shows_one_move_and_its_reason(visit):
    user = visit()
    user.page.evaluate(WATCH_FOR_ANSWERS)
    user.type_grid(CLUES)
    user.press("Hint")
    user.whole_hint()
    (hint,) = scanner.hint(scanner.Grid(CLUES)).hints
    user.sees(hint.message, "#verdict")
    assert user.cells_called("next move") == [list(hint.cell)]
    assert user.cells_called("reason") == sorted(map(list, hint.because))
    assert user.page.evaluate("answered.size") == 1
    user.audit()

    user.press("Fill it in, and the next hint")
    user.whole_hint()
    assert user.cells_called("entry") == [list(hint.cell)]
    assert user.cells_called("next move") not in ([], [list(hint.cell)])


def test_a_wide_dark_screen_with_a_mouse_is_as_accessible(visit):
    user = visit(screen="desktop")
    user.audit()
    user.upload(SAMPLES / "half-solved.jpg")
    user.press("Hint")
    user.press("Show me where, and the hint")
    user.whole_hint()
    assert user.cells_called("wrong") == HALF_SOLVED["mistakes"]
    user.audit()
    user.cell(2, 3).click()
    user.press("Save")
    user.sees("R3C4 is", "#last-edit")
    user.audit()


def test_the_answer_one_cell_at_a_time(visit):
    user = visit()
    user.page.evaluate(WATCH_FOR_ANSWERS)
    user.type_grid(CLUES)
    user.page.get_by_label("one cell at a time").check()
    user.press("Solve")
    user.settle()
    user.cell(3, 2).tap()
    user.press("Reveal the next cell")
    assert user.grid() == ["10.0..", *CLUES[1:3], "..1...", *CLUES[4:]]
    assert user.page.evaluate("answered.size") == 2


def test_correcting_a_cell_updates_the_result(visit, server):
    # The real report of the photo, with one clue misread and doubted, whatever the model makes of it today.
    _, report = server.scan("digits.jpg", (SAMPLES / "digits.jpg").read_bytes(), pictures="1")
    clues = scanner.Grid(DIGITS["rows"])
    (row, column), value = next(iter(clues.marks().items()))
    misread = clues.replace({(row, column): "10"[int(value)]})
    report["puzzles"][0].update(rows=misread.rows, doubtful=[[row, column]], hidden=[[row, column]], corrected=[])

    user = visit(color_scheme="dark")
    user.page.route("**/api/scan", lambda route: route.fulfill(json=report))
    user.upload(SAMPLES / "digits.jpg")
    user.press("Solve")
    assert user.grid() != DIGITS["solution"]
    assert user.cells_called("please check") == [[row, column]]
    name = f"R{row + 1}C{column + 1}"
    assert user.page.get_by_role("img", name=f"{name} in the photo").is_visible()
    user.audit()

    user.press(f"{name} is {value}")
    assert user.grid() == DIGITS["solution"]
    assert user.cells_called("please check") == []
    user.sees("the only solution", "#verdict")

    user.cell(row, column).click()
    assert not user.labels()[row][column].endswith(f": {value}, clue")
    user.press("Undo")
    assert user.grid() == DIGITS["solution"]

    user.page.get_by_label("Clue or my entry").check()
    user.cell(row, column).click()
    assert user.cells_called("entry") == [[row, column]]


def test_a_refused_upload_says_why_and_one_over_the_limit_is_not_even_sent(visit, tmp_path):
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(50_000_001)
    user = visit()
    user.upload(tmp_path / "large.pdf")
    user.sees("the limit is 50 MB")
    assert not any("api/" in url for url in user.requests)

    user.expects_refusal(415)
    user.upload(file_of("notes.jpg", bytes(range(256)), "image/jpeg"))
    user.sees("not a picture", "#trouble")
    user.audit()

    user.expects_refusal(422)
    user.upload(SAMPLES / "sudoku.jpg")
    user.sees("sudoku", "#trouble")
    assert user.page.locator("#reading .primary:visible").all_inner_texts() == ["Use another picture"]


def test_a_large_sideways_photo_is_shrunk_and_kept_through_a_failed_upload(visit):
    upright = Image.open(SAMPLES / "digits.jpg")
    large = np.asarray(upright.resize((2600, 2600 * upright.height // upright.width)).rotate(90, expand=True))
    grain = np.random.default_rng(0).integers(0, 12, large.shape, dtype=np.uint8)
    exif, photo = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.fromarray(np.maximum(large, grain) - grain).save(photo, "JPEG", quality=95, exif=exif)

    user = visit()
    user.expects_refusal("ERR_INTERNET_DISCONNECTED")
    user.page.context.set_offline(True)
    user.upload(file_of("photo.jpg", photo.getvalue(), "image/jpeg"))
    user.sees("could not be reached")
    user.page.context.set_offline(False)
    with user.page.expect_response("**/api/scan") as scan:
        user.press("Try again")
    assert scan.value.json()["puzzles"][0]["picture_size"][0] == 2400
    assert user.grid() == DIGITS["rows"]
    user.reload()
    user.press("Save")
    assert Image.open(io.BytesIO(user.download("Picture with the answer")[1])).width == 2400


@pytest.mark.parametrize("side", [600, 2500])
def test_white_lines_on_a_clear_ground_survive_the_shrinking(visit, side, tmp_path):
    drawing = draw_grid(scanner.Grid(CLUES), "digits").image.convert("L").resize((side, side))
    picture, file = Image.new("RGBA", drawing.size, "white"), tmp_path / "clear.png"
    picture.putalpha(ImageOps.invert(drawing))
    picture.save(file, compress_level=0)
    assert file.stat().st_size > 1_000_000

    user = visit()
    with user.page.expect_response("**/api/scan") as scan:
        user.upload(file)  # by its path, since Playwright is slow to pass on so many bytes
    report = scan.value.json()
    assert [(puzzle["rows"], puzzle["picture_size"][0]) for puzzle in report["puzzles"]] == [(CLUES, min(side, 2400))]
    assert len(report["pictures"]) == 1  # the page shows the server's, which has a ground
    user.settle()
    user.reload()
    assert user.grid() == CLUES


def test_each_page_of_a_pdf_is_answered_only_when_asked(visit):
    second = scanner.generate(8, "easy", seed=1)
    puzzles = [Record(scanner.Grid(CLUES)), Record(second.clues, style="xo")]
    user = visit()
    user.upload(file_of("two.pdf", make_sheet(puzzles, per_page=1, answers="none")))
    user.press("Solve")
    assert user.grid() == SOLUTION
    user.press("Next puzzle")
    expect(user.page.locator("#position :checked")).to_contain_text("Puzzle 2 of 2, page 2")
    assert user.grid() == list(second.clues.rows)
    user.press("Previous puzzle")
    assert user.grid() == SOLUTION
    user.press("Next puzzle")
    user.reload()
    user.press("Solve")
    assert user.grid() == list(second.solution.rows)
    user.press("Save")
    assert Image.open(io.BytesIO(user.download("Picture with the answer")[1])).format == "JPEG"
    user.page.go_back()
    user.sees("Take a photo")


def test_coloured_tiles_are_answered_in_their_own_colours(visit):
    colours = {"0": (20, 70, 200), "1": (255, 170, 30), ".": (225, 225, 225)}
    picture, screenshot = Image.new("RGB", (560, 560), "white"), io.BytesIO()
    for row, column in scanner.Grid(CLUES).cells():
        picture.paste(colours[CLUES[row][column]], (44 + 80 * column, 44 + 80 * row, 116 + 80 * column, 116 + 80 * row))
        if CLUES[row][column] != ".":  # an app's own mark on the tile
            centre = (80 + 80 * column, 80 + 80 * row)
            ImageDraw.Draw(picture).circle(centre, 20, outline=(40, 40, 44), width=5)
    picture.save(screenshot, "PNG")
    user = visit()
    user.upload(file_of("tiles.png", screenshot.getvalue(), "image/png"))
    user.press("Solve")
    user.settle()
    expect(user.page.locator("#result")).to_have_attribute("style", re.compile("light-tile"))
    for column in (1, 2):
        fill = user.cell(0, column).locator(".answer rect").first.evaluate("tile => getComputedStyle(tile).fill")
        assert list(map(int, re.findall(r"\d+", fill))) == pytest.approx(colours[SOLUTION[0][column]], abs=12)


@pytest.mark.parametrize("event", ["paste", "drop"])
def test_a_pasted_or_dropped_file_is_read_and_its_caption_stays_text(visit, event):
    caption = "<img src=x> & co"
    user = visit(screen="desktop")
    user.page.evaluate(
        """([event, text]) => {
          const data = new DataTransfer();
          data.items.add(new File([text], "puzzle.json"));
          const made = event === "paste" ? new ClipboardEvent(event, { clipboardData: data, bubbles: true })
            : new DragEvent(event, { dataTransfer: data, bubbles: true });
          document.body.dispatchEvent(made);
        }""",
        [event, json.dumps({"rows": CLUES, "caption": caption})],
    )
    assert user.grid() == CLUES
    user.sees(caption, "#caption")


def test_a_16_by_16_by_finger_and_keyboard_in_high_contrast(visit):
    user = visit()
    user.press("Appearance")
    user.page.get_by_label("Charcoal").check()
    user.page.get_by_label("High contrast").check()
    user.audit()
    user.page.reload()
    assert user.page.evaluate("({...document.documentElement.dataset})").items() >= {
        ("theme", "dark"),
        ("contrast", "high"),
    }
    user.page.keyboard.press("Escape")

    user.press("Type a grid")
    user.page.locator("#empty-form [name=size]").select_option("16")
    user.page.locator("#empty-form [name=style]").select_option("discs")
    user.press("Open an empty grid")
    user.cell(15, 15).tap()
    for key in ("Home", "ArrowUp", "w", "ArrowRight", "Enter", "c"):
        user.page.keyboard.press(key)
    assert user.grid()[14:] == ["10" + "." * 14, "." * 15 + "0"]
    assert user.cells_called("entry") == [[14, 1]]
    assert user.cell(15, 15).locator(".dot").is_visible() and user.cell(14, 0).locator(".ring").is_visible()

    assert user.cell(0, 0).bounding_box()["width"] >= 20
    user.press("Enlarge the grid")
    assert user.cell(0, 0).bounding_box()["width"] >= 43
    user.audit()


def test_printing_fresh_puzzles(visit):
    user = visit()
    user.press("Print a sheet of fresh puzzles")
    user.page.locator("#sheet-form [name=count]").select_option("2")
    user.page.locator("#sheet-form [name=answers]").select_option("none")
    user.page.get_by_label("a line for the name").check()
    user.audit()
    _, sheet = user.download("Download the PDF")
    assert "Name" in pypdfium2.PdfDocument(sheet)[0].get_textpage().get_text_range()
    assert [puzzle.status for puzzle in scanner.scan(sheet).puzzles] == ["solved"] * 2


def test_without_javascript(visit):
    user = visit(java_script_enabled=False)
    user.upload(SAMPLES / "digits.jpg", "[name=file]")
    with user.page.expect_request(user.root) as posted:
        user.press("Solve")
    assert posted.value.header_value("Origin") + "/" == user.root  # on a plain LAN address, nothing else vouches for it
    user.page.get_by_text("The answer as text").click()
    assert user.page.locator("pre").inner_text().split() == DIGITS["solution"]
    assert user.page.locator(".answer-picture").is_visible()

    user.go("")
    user.upload(SAMPLES / "half-solved.jpg", "[name=file]")
    user.press("Check my work")
    user.sees("entries are wrong")
    assert user.page.locator(".answer-picture").is_hidden()
    assert not re.search(r"R\d+C\d+", user.page.locator("main").inner_text())


def test_a_file_that_allows_repeated_lines_is_checked_without_that_law(visit):
    user = visit()
    user.upload(file_of("a.json", b'{"clues": ["0101", "010.", "1...", "...."], "duplicates_allowed": true}'))
    user.press("Check my work")
    user.sees("Nothing is wrong", "#verdict")


PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  if (text.includes("\\t")) clipboardData.items.add(new File(["its picture"], "image.png"));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_a_pasted_grid_may_begin_with_a_blank_or_have_a_spreadsheets_margin(visit):
    puzzle = truth("two-puzzles.jpg")[0]
    user, plain = visit(screen="desktop"), visit(java_script_enabled=False)

    def pasted(text):
        user.page.evaluate(PASTE, text)
        seen = user.grid(), bool(user.cells_called("moon"))
        user.press("Scan another puzzle")
        user.sees("Take a photo")
        return seen

    for between, blank in (("\t", ""), ("", " ")):
        text = "\n".join(between.join(row).replace(".", blank) for row in puzzle["rows"]) + "\n"
        assert pasted(text) == (puzzle["rows"], False)
        plain.page.get_by_label("Or type the grid").fill(text)
        plain.press("Solve")
        assert plain.page.locator("pre").text_content().split() == puzzle["solution"]
        plain.page.go_back()
    for symbols, border in (("MS", 0), ("01", 1), ("MS", 2)):
        cells = np.pad([list(row) for row in CLUES], border, constant_values=".")
        text = "".join("\t".join(row) + "\r\n" for row in cells).translate(str.maketrans("01", symbols, "."))
        assert pasted(text) == (CLUES, symbols == "MS")


@pytest.mark.parametrize("sample", ["digits.jpg", "two-puzzles.jpg"])
def test_the_next_hint_and_its_undo_fit_a_small_screen(visit, sample):
    user = visit()
    user.page.set_viewport_size({"width": 360, "height": 720})
    user.upload(SAMPLES / sample)
    user.press("Hint")
    before = user.grid()
    user.whole_hint()
    for _ in range(2):
        user.press("Fill it in, and the next hint")
        user.whole_hint()
        user.settle()
        for part in (user.button("Fill it in, and the next hint"), user.button("Undo"), user.page.locator("#board")):
            expect(part).to_be_in_viewport(ratio=0.99)
    for _ in range(2):
        user.press("Undo")
    assert user.grid() == before


def test_hints_run_on_within_sight_beside_a_mistake_that_was_shown(visit):
    user = visit()
    user.page.set_viewport_size({"width": 360, "height": 720})
    user.upload(SAMPLES / "half-solved.jpg")
    user.press("Hint")
    user.press("Show me where, and the hint")
    for _ in range(2):
        user.whole_hint()
        expect(user.button("Fill it in, and the next hint")).to_be_in_viewport(ratio=0.99)
        expect(user.page.locator("#board")).to_be_in_viewport(ratio=0.9)
        user.press("Fill it in, and the next hint")
        assert user.cells_called("wrong") == HALF_SOLVED["mistakes"]
    user.cell(2, 3).tap()
    assert user.cells_called("wrong") == []


def test_a_typed_grid_that_lacks_a_row_gets_a_remark_and_can_be_retyped(visit):
    user = visit()
    user.type_grid(CLUES[:5])
    for choice in ("Solve", "Check my work", "Hint"):
        user.press(choice)
        user.sees("Is one row missing?", "#verdict")
    user.reload()
    user.press("Wrong size or wrong grid?")
    box = user.page.get_by_label("One row a line")
    box.fill(f"{box.input_value()}\n{CLUES[5]}")
    user.press("Use this grid")
    user.sees("6×6", "#puzzle-title")
    user.press("Solve")
    assert user.grid() == SOLUTION
    assert "missing" not in user.page.locator("#verdict").inner_text()


def test_a_certain_answer_asks_nothing_but_a_check_of_it_does(visit, client):
    report = client.post("/api/scan", data={"text": "\n".join(DIGITS["rows"])}).json
    blank = next(list(cell) for cell in scanner.Grid(DIGITS["rows"]).cells() if DIGITS["rows"][cell[0]][cell[1]] == ".")
    report["puzzles"][0].update(doubtful=[blank])
    user = visit()
    user.page.route("**/api/scan", lambda route: route.fulfill(json=report))
    user.upload(SAMPLES / "digits.jpg")
    user.press("Solve")
    user.sees("the only solution", "#verdict")
    user.sees("makes no difference", "#notes")
    assert user.cells_called("please check") == [] and user.page.locator("#doubts").is_hidden()
    user.press("Check my work")
    user.sees("not complete", "#verdict")
    assert user.cells_called("please check") == [blank] and user.page.locator("#doubts").is_visible()


def test_unnamed_symbols_are_answered_in_the_pictured_shapes_and_played_as_digits(visit, tmp_path):
    clues = scanner.Grid("00.... ..11.1 ...... .0.... ...1.1 ...1..")
    in_two_shapes(clues).save(tmp_path / "shapes.png")
    puzzle = assessed(clues, style="symbols", mesh=seen_grid(clues).mesh, picture_size=(600, 600))
    pictures = [{"page": 1, "size": [600, 600], "url": jpeg_url(in_two_shapes(clues))}]
    report = scanner.Report("shapes.png", (puzzle,)).to_dict() | {"pictures": pictures}
    user = visit()
    user.page.route("**/api/scan", lambda route: route.fulfill(json=report))
    user.upload(tmp_path / "shapes.png")
    user.press("Solve")
    user.sees("the only solution", "#verdict")
    assert user.labels()[0][2].endswith(": like R2C3, answer")
    for column, value in enumerate(puzzle.solution[2]):
        shot = Image.open(io.BytesIO(user.cell(2, column).screenshot())).convert("RGB")
        red, _, blue = shot.getpixel((shot.width // 2, shot.height // 2))
        assert red - blue > 100 if value == "0" else blue - red > 100
    assert user.page.locator("#carry-on").get_attribute("href").endswith("style=digits")
