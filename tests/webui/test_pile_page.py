"""A teacher at the page, with many pictures."""

import csv
import io
from dataclasses import replace

import pypdfium2
from playwright.sync_api import expect

from scanner.formats.puzzle_files import read_puzzles
from scanner.puzzle.grid import OTHER, cell_name
from tests.classroom import PUZZLES, attempt, blanks_of, counts_of, photo_of, work_of

SAVING = "Save the table, a sheet or the puzzles"


def file_of(name, data, kind="image/jpeg"):
    return {"name": name, "mimeType": kind, "buffer": data}


def typed(name, rows):
    return file_of(name, "\n".join(rows).encode(), "text/plain")


def marked(user, files):
    """The names in the list, once all is read."""
    expect(user.page.locator("#pile-title")).to_have_text(f"{files} file{'s' * (files > 1)}", timeout=300_000)
    expect(user.page.locator("#pile")).to_have_attribute("aria-busy", "false", timeout=600_000)
    return user.page.locator("#pile-list h2").all_inner_texts()


def test_a_class_is_marked_with_every_count_right(visit, class_photos):
    user, truth = visit(), dict(list(class_photos.truth.items())[:10])  # the command's tests mark all thirty
    user.upload([class_photos.folder / name for name in sorted(truth)])
    expect(user.page.locator("#pile-state")).to_contain_text("Reading", timeout=300_000)
    user.expects_refusal("ERR_ABORTED")
    user.page.reload()  # in the middle of it
    assert sorted(marked(user, 10)) == sorted(truth)
    in_doubt = user.page.locator("#pile-list > li").evaluate_all("all => all.map(item => item.matches('.look'))")
    assert in_doubt == sorted(in_doubt, reverse=True)
    assert user.page.locator("#pile-list img").count() == 10

    user.page.get_by_text(SAVING).click()
    user.page.get_by_label("A row for each grid").select_option("csv")
    rows = csv.DictReader(io.StringIO(user.download("Class table")[1].decode()))
    assert [(row["source"], *(int(row[key]) for key in ("puzzle", "filled", "empty", "wrong"))) for row in rows] == [
        (name, place + 1, *counts_of(work[place])) for place in range(4) for name, work in truth.items()
    ]
    assert [record.clues for record in read_puzzles(user.download("Puzzle file")[1])] == [p.clues for p in PUZZLES]
    assert "No. 4" in pypdfium2.PdfDocument(user.download("Sheet to print")[1])[0].get_textpage().get_text_range()


def test_photos_from_the_camera_make_one_list_that_can_be_corrected(visit, class_photos):
    work, cell = work_of(6), next(iter(PUZZLES[0].clues.marks()))
    smudged, stream = work[0].clues.replace({cell: OTHER[work[0].clues[cell]]}), io.BytesIO()
    photo_of([replace(work[0], clues=smudged), *work[1:]], 6).save(stream, "JPEG", quality=90)
    photos = [(class_photos.folder / f"pupil{pupil}.jpg").read_bytes() for pupil in (2, 3)]
    user = visit()
    user.press("Mark a class, or scan many pictures")
    user.sees("one after another from the camera")
    for photo in (*photos, stream.getvalue()):
        user.upload(file_of("image.jpg", photo), "#camera-input")
    assert "image.jpg (3)" in marked(user, 3)
    sheet = user.page.locator("#pile-list > li", has_text="image.jpg (3)")
    expect(sheet).to_contain_text(f"differs from the other copies at {cell_name(cell)}")
    user.audit()

    sheet.locator(".results button").first.dblclick()
    assert list(cell) in user.cells_called("please check")
    user.write(*cell, work[0].clues[cell])
    user.reload()
    user.settle()
    user.page.go_back()
    marked(user, 3)
    expect(sheet).not_to_contain_text("differs")
    expect(sheet).to_contain_text("1: 1 wrong")

    user.press("Back to the start")
    user.sees("A list of 3 files", "#recent")
    user.press("Delete image.jpg")
    user.press("Delete")
    expect(user.page.locator("#recent")).to_be_hidden()


def test_a_bad_file_and_a_dead_line_cost_no_other_file(visit):
    user = visit()
    for reason in ("ERR_FAILED", 415):
        user.expects_refusal(reason)
    user.page.route("**/api/scan", lambda route: route.abort())
    user.upload([typed("a.txt", PUZZLES[0].rows), file_of("<b>cut.jpg", b"\xff\xd8\xff\xe0" + bytes(20))])
    user.sees("could not be reached", "#pile-list")
    user.page.unroute("**/api/scan")
    user.press("Try again")
    assert marked(user, 2)[0] == "<b>cut.jpg"
    user.page.reload()
    assert marked(user, 2) == ["<b>cut.jpg", "a.txt"]
    user.press("Remove <b>cut.jpg")
    assert marked(user, 1) == ["a.txt"]


def test_the_original_serves_a_whole_list(visit):
    user = visit()
    user.upload([typed(f"{wrong}.txt", attempt(PUZZLES[0], 36, range(wrong)).rows) for wrong in (0, 2)])
    marked(user, 2)
    user.upload(typed("original.txt", PUZZLES[0].rows), "#pile-clues-input")
    user.sees("Leave the original out")
    user.page.reload()
    marked(user, 2)
    assert user.page.locator("#pile-list .results").all_text_contents() == ["1: finished", "1: 2 wrong"]


def test_the_original_tells_clues_from_entries_in_one_grid(visit):
    user, work = visit(), attempt(PUZZLES[0], 12, wrong=[2])
    user.expects_refusal(422)
    user.type_grid(work.rows)
    user.settle()
    user.upload(typed("other.txt", PUZZLES[3].rows), "#clues-input")
    user.sees("belong to another puzzle", "#toast")
    user.upload(typed("original.txt", PUZZLES[0].rows), "#clues-input")
    user.sees("as in the original", "#last-edit")
    user.reload()
    user.press("Check my work")
    user.press("Show me where")
    assert user.cells_called("wrong") == [list(blanks_of(PUZZLES[0])[2])]
    user.press("Undo")
    assert user.cells_called("entry") == []
