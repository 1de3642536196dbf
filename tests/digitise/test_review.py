"""The review sheet in a real browser."""

import json
import shutil
from pathlib import Path

import pytest

from scanner import generate
from scanner.formats.puzzle_files import read_puzzles
from scanner.output.drawing import draw_grid

HOSTILE = '<img src=x onerror="document.title=1">{cards}'
HERE = Path(__file__).resolve().parent


def test_corrections_made_on_the_sheet_move_a_puzzle_out_of_needs_review(binairo, made, browser):
    page = browser.new_page(viewport={"width": 390, "height": 844})
    right = made[0].clues
    row, column = cell = next(cell for cell in right.cells() if right[cell] == "1")
    misread = {"clues": right.replace({cell: "0"}).rows, "doubts": [cell], "caption": HOSTILE}
    Path("unsure.json").write_text(json.dumps(misread))
    Path("stray.txt").write_text(str(made[2].clues))
    draw_grid(made[1].clues, cell=50).image.save("photo.png")
    command = ["digitise", "photo.png", "stray.txt", "unsure.json", "-o", "out", "--no-ocr"]
    binairo(*command)
    assert Path("out/needs-review/unsure.txt").exists()

    faults, requests = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("out/review.html").resolve().as_uri())
    cards = page.locator(".card")
    assert cards.locator("h2").all_inner_texts() == ["unsure.json", "photo.png", "stray.txt"]
    assert HOSTILE in cards.first.inner_text()
    cards.first.get_by_label(f"Row {row + 1}, column {column + 1}: 0, clue, please check").click()
    page.keyboard.press("h")
    assert cards.first.get_by_label("1, entry").count() == 1
    page.keyboard.press("h")
    cards.last.get_by_label("Not a puzzle").check()
    page.reload()
    cards.nth(1).scroll_into_view_if_needed()
    assert page.locator(".photo image").bounding_box()["width"] > 300
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 390
    with page.expect_download() as download:
        page.get_by_role("button", name="Save corrections (2)").click()
    download.value.save_as(Path("corrections.json").resolve())
    assert not faults and all(url.startswith(("file:", "data:", "blob:")) for url in requests)

    for extra in (["--corrections", "corrections.json"], []):  # they are remembered
        assert binairo(*command, *extra).code == 0
        assert sorted(path.name for path in Path("out").glob("[!.]*")) == ["photo.txt", "review.html", "unsure.txt"]
        assert read_puzzles(Path("out/unsure.txt").read_bytes())[0].clues == right


@pytest.mark.parametrize("doubts", ["[]", "[[4, 4]]"], ids=["read alike", "read otherwise"])
def test_edits_stored_by_the_first_release_still_open(binairo, browser, doubts):
    released = json.loads((HERE / "released/review-sheet.json").read_text(encoding="utf-8"))
    stored = {
        key: text.replace('"doubts\\": []', f'"doubts\\": {doubts}') for key, text in released["localStorage"].items()
    }
    assert (stored == released["localStorage"]) == (doubts == "[]")
    for name in ("digits.jpg", "puzzle.txt"):
        shutil.copy(HERE.parents[1] / "samples" / name, name)
    Path("unsure.json").write_text(released["files"]["unsure.json"])
    command = ["digitise", "digits.jpg", "puzzle.txt", "unsure.json", "-o", "out", "--no-ocr"]
    binairo(*command)

    page = browser.new_page()
    page.goto(Path("out/review.html").resolve().as_uri())
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    page.locator(".card", has_text="unsure.json").get_by_label("Row 1, column 1: 1, clue, please check").wait_for()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save corrections (3)").click()
    assert json.loads(download.value.path().read_text()) == released["saved"]

    binairo(*command, "--corrections", download.value.path())
    page.reload()
    assert page.locator("#save").is_disabled()


def test_signs_are_corrected_on_the_sheet(binairo, browser):
    right = generate(6, "easy", signs=True, seed=1).clues
    (row, column), (below, _) = next(cells for cells, kind in right.signs if kind == "differ")
    flipped = [
        (cells, "same" if cells[0] == (row, column) and cells[1][0] == below else kind) for cells, kind in right.signs
    ]
    Path("tango.txt").write_text(str(right.with_signs([*flipped, (((5, 4), (5, 5)), "differ")])))
    binairo("digitise", "tango.txt", "-o", "out")
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.goto(Path("out/review.html").resolve().as_uri())
    page.get_by_label(f"Row {row + 1}, column {column + 1}:").click(click_count=3)
    page.keyboard.press("d" if below > row else "r")
    page.get_by_label("A click changes").select_option("sign")
    page.locator(".wall .target").last.click()
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save corrections (1)").click()
    assert json.loads(download.value.path().read_text())["schema"] == 2
    assert binairo("digitise", "tango.txt", "-o", "out", "--corrections", download.value.path()).code == 0
    assert read_puzzles(Path("out/tango.txt").read_bytes())[0].clues == right
