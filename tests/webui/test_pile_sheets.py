"""Every sheet that was handed in has one place in the page's list, and in its table."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from playwright.sync_api import expect

import scanner
from models.simulator.look import Look
from models.simulator.page import draw_page, entries_of
from models.simulator.pen import Writer
from scanner.output.sheet import make_sheet
from scanner.puzzle.grid import OTHER, Grid, cell_name
from scanner.record import Record
from tests.assessing import assessed, seen_grid
from tests.classroom import PUZZLES, attempt, blanks_of
from tests.webui.serving import SAMPLES
from tests.webui.test_installing import installed, share
from tests.webui.test_pile_page import SAVING, file_of, marked, typed
from tests.webui.test_scan_keeping import in_store
from tests.webui.touring import png

PUZZLE = PUZZLES[0]
CLUE = next(iter(PUZZLE.clues.marks()))


def sheet_of(filled, wrong=()):
    work, rng = attempt(PUZZLE, filled, wrong), np.random.default_rng([1, 18])
    marks = entries_of(work.rows, "digits", work.hand)
    return Image.fromarray(draw_page(marks, Look(), rng, Writer.random(rng), cell=56, margin=1.5).pixels)


def pdf_of(first, *others):
    stream = io.BytesIO()
    first.save(stream, "PDF", save_all=True, append_images=others, resolution=100, quality=92)
    return file_of("class.pdf", stream.getvalue(), "application/pdf")


def listing(visit, *files):
    user = visit()
    user.expects_refusal(422)
    user.press("Mark a class, or scan many pictures")
    user.sees("one after another")
    user.upload(list(files))
    return user


def table(user, *columns):
    if not user.button("Class table").is_visible():
        user.page.get_by_text(SAVING).click()
    user.page.get_by_label("A row for each grid").select_option("csv")
    rows = csv.DictReader(io.StringIO(user.download("Class table")[1].decode("utf-8-sig")))
    return [tuple(row[column] for column in columns) for row in rows]


def read_as(visit, *reports):
    """A list whose files are read as these reports, whatever the model makes of a picture today."""
    user, waiting = visit(), list(reports)
    empty = {"source": "a", "error": None, "skipped": [], "unread": []}
    user.page.route("**/api/scan", lambda route: route.fulfill(json=empty | waiting.pop(0)))
    user.upload([typed(f"{number}.jpg", ["any"]) for number in range(len(reports))])
    marked(user, len(reports))
    return user


def pictured(position, changes=None, **doubts):
    grid = Grid(position.rows).replace(changes or {})
    return assessed(grid, position.entries, mesh=seen_grid(grid).mesh, picture_size=(600, 600), **doubts).to_dict()


def test_each_page_of_a_pdf_has_a_row_a_name_and_its_own_remove(visit):
    blurred = sheet_of(20).filter(ImageFilter.GaussianBlur(22))
    user = listing(visit, pdf_of(sheet_of(36), blurred, sheet_of(36, [2])))
    assert marked(user, 1) == [f"class.pdf, page {page}" for page in (2, 1, 3)]
    user.sees("Please look at 1 sheet", "#pile-state")
    user.page.get_by_label("Pupil’s name for class.pdf, page 1").fill("山田\u3000花子")
    user.page.get_by_label("Pupil’s name for class.pdf, page 2").press_sequentially("=Zoë B")
    whole = [("山田 花子", "1", "finished"), ("class.pdf", "3", "wrong"), ("'=Zoë B", "2", "unread")]
    assert table(user, "source", "page", "state") == whole

    user.button("Remove class.pdf, page 3").dblclick()
    user.sees("Removed class.pdf, page 3", "#pile-removed")
    user.audit()
    user.page.reload()
    assert marked(user, 1) == ["class.pdf, page 2", "class.pdf, page 1"]
    assert table(user, "page") == [("1",), ("2",)]
    user.press("Remove all its pages")
    user.sees("Many pictures", "#pile-title")
    user.press("Undo")
    user.press("Undo: put back class.pdf, page 3")
    expect(user.page.locator("#pile-list > li")).to_have_count(3)
    assert table(user, "source", "page", "state") == whole

    user.press("Open")
    user.sees("Where is the grid?")
    user.press("Cancel")
    assert len(marked(user, 1)) == 3


def test_a_reload_while_the_files_are_still_being_read_drops_none(visit):
    user = visit()
    user.expects_refusal("ERR_ABORTED")
    user.page.evaluate("() => { HTMLImageElement.prototype.decode = () => new Promise(() => {}) }")  # a slow phone
    large = png(sheet_of(12))["buffer"] + bytes(1_000_000)
    user.upload([typed("a.txt", PUZZLE.rows), file_of("b.png", large, "image/png"), typed("c.txt", PUZZLES[1].rows)])
    user.sees("2 of 3", "#pile-state")
    user.page.reload()
    assert sorted(marked(user, 3)) == ["a.txt", "b.png", "c.txt"]
    assert user.page.locator("#pile-list [data-state]").count() == 3


def test_a_file_that_was_not_stored_in_time_is_named_until_it_is_added_again(visit):
    files = [typed("a.txt", PUZZLE.rows), typed("b.txt", PUZZLES[1].rows)]
    user = visit()
    user.page.evaluate(
        """() => {
          const open = IDBDatabase.prototype.transaction;
          let writes = 0;
          IDBDatabase.prototype.transaction = function (stores, mode) {
            if (mode === "readwrite" && (writes += 1) > 1) throw new Error("The page is gone");
            return open.call(this, stores, mode);
          };
        }"""
    )
    user.upload(files)
    marked(user, 2)
    user.page.once("dialog", lambda warning: warning.accept())
    user.page.reload()
    marked(user, 2)
    user.sees("2 files were not read", "#pile-state")
    user.sees("Please add it again", "#pile-list")
    user.upload(files)
    user.sees("All read", "#pile-state")
    assert marked(user, 2) == ["a.txt", "b.txt"]


def test_files_that_are_shared_together_become_a_list(visit):
    user = installed(visit)
    share(user, [typed(f"{number}.txt", PUZZLES[number].rows) for number in range(3)])
    assert marked(user, 3) == ["0.txt", "1.txt", "2.txt"]
    assert user.page.evaluate("caches.open('binairo.shared').then((shelf) => shelf.keys())") == []


def test_a_file_that_keeps_failing_is_named_and_holds_up_no_other(visit):
    user, turns = visit(), iter([False, True, True, False])
    user.expects_refusal(502)
    user.page.route("**/api/scan", lambda route: route.continue_() if next(turns, True) else route.fulfill(status=502))
    user.upload([typed(f"{number}.txt", PUZZLES[number].rows) for number in range(3)])
    for _ in range(2):
        marked(user, 3)
        expect(user.page.locator("#pile-state")).to_have_text("1 file was not read0.txt")
        assert table(user, "source", "state")[2:] == [("0.txt", "unread")]
        user.press("Try again")
    user.sees("All read", "#pile-state")


def test_the_same_photo_twice_is_one_pupil(visit):
    twice = png(sheet_of(36, [2]), "image.png")
    user = listing(visit, twice, png(sheet_of(36), "other.png"), twice)
    marked(user, 3)
    user.sees("the same picture as image.png (1)", "#pile-list")
    expect(user.page.locator("#pile-summary")).to_have_text("Puzzle 1. Of 2: 1 finished, 1 with mistakes.")


def test_a_neighbour_is_no_trouble_and_a_grid_that_may_be_one_can_be_cleared(visit):
    sudoku = scanner.scan(SAMPLES / "sudoku.jpg").skipped[0].to_dict()
    beside = {"corners": [[900, 0], [1200, 0], [1200, 300], [900, 300]]}
    cut = sudoku | {"id": "cut-off", "reason": "It runs out of the picture."}
    puzzles = [pictured(attempt(PUZZLE, 36))]
    marked_since = cut | {"corners": puzzles[0]["corners"]}
    user = read_as(
        visit, *({"puzzles": puzzles, "skipped": [grid]} for grid in (sudoku | beside, marked_since, cut | beside))
    )
    assert user.page.locator("#pile-list .look h2").all_inner_texts() == ["2.jpg"]
    user.press("No puzzle is missing here")
    user.sees("All read", "#pile-state")
    assert table(user, "state") == [("finished",)] * 3


def test_a_photo_that_was_mended_by_its_corners_has_one_row(visit, server):
    photo = png(sheet_of(36))
    _, report = server.scan("a.png", photo["buffer"], pictures="1")
    failure = {"error": {"code": "no-puzzle", "message": "None."}, "unread": [{"page": 1, "reason": "None."}]}
    replies = iter([(422, report | failure | {"puzzles": []}), (200, report)])
    user = listing(visit)
    user.page.route(
        "**/api/scan", lambda route: route.fulfill(**dict(zip(("status", "json"), next(replies), strict=True)))
    )
    user.upload(photo)
    marked(user, 1)
    user.page.get_by_label("Pupil’s name").fill("Anna")
    for name in ("Open", "Mark the corners", "Read this grid", "Scan another puzzle"):
        user.press(name)
    user.sees("All read", "#pile-state")
    assert table(user, "source", "state") == [("Anna", "finished")]


def test_opening_a_result_stores_no_vote_and_every_grid_agrees_with_the_list(visit):
    works = [attempt(PUZZLES[1], 36), attempt(PUZZLE, 36, [2])]
    misread = pictured(works[1], {CLUE: OTHER[PUZZLE.clues[CLUE]]}, doubtful=[CLUE])
    clear = {"puzzles": [pictured(work) for work in works]}
    user = read_as(visit, {"puzzles": [pictured(works[0]), misread]}, clear, clear)
    sheet = user.page.locator("#pile-list > li", has_text="0.jpg")

    def back_to_the_list():
        user.sees("Kept on this device", "#keeping")
        user.page.go_back()
        expect(sheet).to_be_visible()
        marked(user, 3)

    sheet.get_by_role("button", name="1 wrong").click()
    assert user.grid() == works[1].rows
    user.sees("Kept on this device", "#keeping")
    assert [each["edits"] for record in in_store(user, "scans", "getAll") for each in record["puzzles"]] == [[]] * 6
    back_to_the_list()

    sheet.get_by_role("button", name="finished").click()
    user.press("Next puzzle")
    user.reload()
    user.sees("One entry is wrong", "#verdict")
    assert (user.cells_called("wrong"), user.cells_called("please check")) == (
        [list(blanks_of(PUZZLE)[2])],
        [list(CLUE)],
    )

    user.press(f"{cell_name(CLUE)} is {OTHER[PUZZLE.clues[CLUE]]}")  # the teacher's word stands
    back_to_the_list()
    expect(sheet).not_to_contain_text("overruled")
    sheet.locator(".results button").last.click()
    assert user.grid() == misread["rows"]
    user.press("Undo")
    assert user.grid() == works[1].rows


def test_a_long_pdf_is_read_in_steps_and_has_a_list_to_jump_in(visit):
    made = [scanner.generate(6, "easy", seed=seed) for seed in range(3)]
    document = pypdfium2.PdfDocument(make_sheet([Record.generated(puzzle, None) for puzzle in made], per_page=1))
    while len(document) < 32:
        document.new_page(200, 30, index=2)
    document.save(book := io.BytesIO())
    user, turns = visit(), iter([True, False])
    for reason in ("ERR_FAILED", 422):
        user.expects_refusal(reason)
    user.page.route("**/api/scan", lambda route: route.continue_() if next(turns, True) else route.abort())
    user.upload(file_of("book.pdf", book.getvalue(), "application/pdf"))
    user.button("Try again").click(timeout=200_000)
    expect(user.page.locator("#position option")).to_have_count(3, timeout=400_000)  # and none of their answers
    assert sum(url.endswith("api/scan") for url in user.requests) == 4  # three steps, and one of them again
    user.page.get_by_label("Go to a puzzle").select_option(index=2)
    user.press("Solve")
    assert user.grid() == list(made[2].solution.rows)
    user.audit()


def test_a_stored_error_follows_the_language(visit):
    user = visit()
    user.expects_refusal(422)
    user.upload(png(Image.new("RGB", (600, 400), "white")))
    user.sees("No grid was found", "#trouble")
    expect(user.page.locator("#keeping")).to_have_text("Kept on this device.")
    user.page.get_by_role("link", name="Deutsch").click()
    user.sees("Gitter", "#trouble")


def test_a_list_and_a_tango_that_the_release_stored_open_whole(visit):
    stored = json.loads((Path(__file__).parent / "released/scan-records-2-3.json").read_text(encoding="utf-8"))
    records = {record["name"]: record for record in stored["scans"].values()}
    assert sorted(record["version"] for record in records.values()) == [1, 1, 2, 3]
    user = visit()
    user.page.evaluate(
        """async (stored) => {
          const bytesOf = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;
          const revived = (key, value) => (key === "bytes" && value ? bytesOf(value) : value);
          const { scans, uploads } = JSON.parse(stored, revived);
          const { replace } = await import("/static/js/scan/storage.js");
          for (const id in scans) await replace(undefined, scans[id], uploads[id]);
        }""",
        json.dumps(stored),
    )
    user.go(f"#scan={records['Typed grid']['id']}")
    user.sees("R1C1–R2C1 has =", "#last-edit")
    assert user.grid() == PUZZLES[1].rows

    user.go(f"#pile={records['anna.png']['pile']['id']}")
    assert marked(user, 3) == ["wall.png", "anna.png", "ben.txt"]
    assert table(user, "source", "state") == [("anna.png", "wrong"), ("ben.txt", "finished"), ("wall.png", "unread")]
    user.page.get_by_role("button", name="2 wrong").click()
    assert user.cells_called("wrong") == [list(cell) for cell in blanks_of(PUZZLE)[:2]]
    assert user.page.locator("#board image").count() == 1
