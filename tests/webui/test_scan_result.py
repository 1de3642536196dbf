"""The result screen where a cell was never seen, a finger slips, or the browser stands in the way."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import scanner
from scanner.puzzle.grid import Grid, cell_name
from scanner.puzzle.solver import find_solutions
from tests.webui.serving import CLUES, SAMPLES, SOLUTION, file_of, truth

NEXT_HINT = "Fill it in, and the next hint"
NEEDED = next(cell for cell in Grid(CLUES).marks() if len(find_solutions(Grid(CLUES).without([cell]))) > 1)

# As Firefox does when it resists fingerprinting.
SCRAMBLE_CANVASES = """
for (const [kind, method] of [[HTMLCanvasElement, "toBlob"], [HTMLCanvasElement, "toDataURL"]]) {
  const honest = kind.prototype[method];
  kind.prototype[method] = function (...values) {
    const noise = new ImageData(this.width, this.height);
    noise.data.forEach((_, at) => (noise.data[at] = at % 4 === 3 ? 255 : (at % 32) * 37 % 256));
    this.getContext("2d").putImageData(noise, 0, 0);
    return honest.apply(this, values);
  };
}"""


def covered(visit, marks, cell):
    """A user whose scan shows these marks, but for one cell under a finger."""
    marks = Grid(marks).without([cell])
    hand = [
        "".join("h" if a != b != "." else "." for a, b in zip(*rows, strict=True))
        for rows in zip(CLUES, marks.rows, strict=True)
    ]
    report = scanner.scan("\n".join(CLUES).encode()).to_dict()
    report["puzzles"][0].update(rows=marks.rows, hand=hand, hidden=[cell], doubtful=[cell])
    user = visit()
    user.page.route("**/api/scan", lambda route: route.fulfill(json=report))
    user.type_grid(CLUES)
    user.settle()
    return user


def tone(user):
    user.settle()
    return user.page.locator("#verdict").get_attribute("data-tone")


def test_hints_leave_a_covered_cell_to_the_user(visit):
    user = covered(visit, Grid(SOLUTION).without([(5, 0), (3, 3)]).rows, (0, 1))
    user.press("Hint")
    for _ in range(2):
        user.whole_hint()
        user.press(NEXT_HINT)
    user.sees("row 1, column 2, which cannot be seen", "#verdict")
    assert (tone(user), user.button(NEXT_HINT).count(), user.cells_called("cannot be seen")) == ("doubt", 0, [[0, 1]])
    user.press("R1C2 is 1")
    user.press("I wrote it")
    user.sees("One entry is wrong", "#verdict")


def test_several_solutions_get_no_green_tick(visit):
    user = covered(visit, Grid(CLUES).replace({(0, 1): "0"}).rows, NEEDED)
    user.press(f"{cell_name(NEEDED)} is empty")
    user.press("Check my work")
    user.sees("several solutions", "#verdict")
    assert tone(user) == "doubt"


def test_a_covered_cell_that_is_filled_in_may_be_a_clue(visit):
    user = covered(visit, Grid(CLUES).replace({(0, 1): "0"}).rows, NEEDED)
    user.press("Solve")
    user.press(f"{cell_name(NEEDED)} is {Grid(CLUES)[NEEDED]}")
    user.sees("printed, or did you write it?", "#verdict")
    user.reload()
    user.audit()
    user.press("It’s printed")
    assert (user.grid(), tone(user), user.cells_called("entry")) == (SOLUTION, "good", [[0, 1]])


def test_a_tap_on_a_sign_changes_the_sign(visit):
    user = visit()
    user.type_grid([". . M=. ", ". . . .", "S . . .", ". . . ."])
    before = user.grid()
    box = user.page.locator("#board .badge").bounding_box()
    for words in ("has ×", "has no sign", "has ="):
        user.page.touchscreen.tap(box["x"] + box["width"] / 2 - 3, box["y"] + box["height"] / 2)
        assert user.grid() == before
        user.sees(f"R1C3–R1C4 {words}", "#last-edit")


def test_a_double_tap_on_a_hint_reaches_no_other_control(visit):
    user, waiting = visit(), []
    user.type_grid(CLUES)
    user.press("Hint")
    user.whole_hint()
    box = user.button(NEXT_HINT).bounding_box()
    user.page.route("**/api/hint", lambda route: waiting.append(route))  # a slow line
    user.page.evaluate(
        "window.reached = []; document.body.addEventListener('click', (tap) => reached.push(tap.target.innerText))"
    )
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    user.page.mouse.dblclick(*middle)
    assert user.page.evaluate("reached") == [NEXT_HINT]
    user.page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("mend", ["a row", "a column"])
def test_wrong_size_keeps_the_symbols_and_the_entries(visit, mend):
    lacking = [*CLUES[:2], *CLUES[3:]] if mend == "a row" else [row[:1] + row[2:] for row in CLUES]
    user = visit()
    user.type_grid([row.translate(str.maketrans("01", "OX")) for row in lacking])
    user.press("Check my work")
    user.write(len(lacking) - 1, len(lacking[0]) - 3, "x")
    user.press("Wrong size or wrong grid?")
    box = user.page.get_by_label("One row a line")
    assert set(box.input_value()) == set("OX.\n")
    whole = Grid(CLUES).replace({(5, 3): "1"}).rows
    box.fill("\n".join(whole).translate(str.maketrans("01", "OX")))
    user.page.reload()
    user.press("Use this grid")
    user.sees("6×6", "#puzzle-title")
    assert (user.grid(), user.cells_called("X, entry")) == (list(whole), [[5, 3]])


def test_a_browser_that_scrambles_canvases_sends_and_keeps_the_original(visit):
    photo = io.BytesIO()
    Image.open(SAMPLES / "digits.jpg").save(photo, "JPEG", quality=90)
    user = visit(script=SCRAMBLE_CANVASES)
    user.upload(file_of("large.jpg", photo.getvalue() + bytes(3_000_000), "image/jpeg"))
    assert user.grid() == truth("digits.jpg")[0]["rows"]
    user.sees("Kept on this device", "#keeping")
    user.press("Scan another puzzle")
    user.sees("large.jpg", "#recent")
    expect(user.page.locator("#recent img")).to_have_count(0)
    user.press("Point the camera")
    user.sees("privacy settings", "#camera-trouble")


def test_the_browser_is_asked_not_to_evict_scans(visit):
    user = visit()
    user.page.evaluate("() => { window.asked = 0; navigator.storage.persist = async () => (asked += 1) > 0 }")
    user.type_grid(CLUES)
    user.cell(0, 1).tap()
    user.sees("Kept on this device", "#keeping")
    assert user.page.evaluate("asked") == 1
