"""A teacher with a folder of photos."""

import base64
import csv
import io
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from openpyxl import load_workbook
from PIL import Image, ImageFilter

from scanner.output.drawing import draw_grid
from tests.classroom import PUZZLES, blanks_of, counts_of, photo_of, work_of


def rows_of(name):
    return list(csv.DictReader(io.StringIO(Path(name).read_text("utf-8-sig"))))


def some_of(photos, count):
    Path("class").mkdir()
    for name in list(photos.truth)[:count]:
        shutil.copy(photos.folder / name, "class")


def test_a_class_of_thirty_is_marked_with_every_count_right(binairo, class_photos):
    ran = binairo("check", class_photos.folder, "--table", "class.csv", "-o", "marked", "--jobs", "2")
    rows = [
        (int(row["puzzle"]), Path(row["source"]).name, *(int(row[key]) for key in ("filled", "empty", "wrong")))
        for row in rows_of("class.csv")
    ]
    truth = class_photos.truth
    assert rows == [(place + 1, name, *counts_of(work[place])) for place in range(4) for name, work in truth.items()]
    assert [row["state"] for row in rows_of("class.csv")].count("untouched") == 30
    assert ran.code == 1 and len(ran.out.splitlines()) < 50
    row, column = blanks_of(PUZZLES[0])[2]
    assert re.search(rf"Puzzle 1\. Of 30:.*Most often wrong: R{row + 1}C{column + 1} \(8\)", ran.out)

    page = Path("marked/overview.html").read_text("utf-8")
    assert re.findall(r'href="(.*?)"', page) == [name.replace(".jpg", "-checked.jpg") for name in truth]
    assert len(list(Path("marked").glob("*.jpg"))) == 30
    headings = re.findall(r"base64,(.*?)\"", page)
    assert len(headings) == 30
    for heading in headings[:2]:  # the first sheet lies upside down; the name is in blue, on the left
        pixels = np.array(Image.open(io.BytesIO(base64.b64decode(heading)))).astype(int)
        columns = np.nonzero(pixels[..., 2] - pixels[..., 0] > 50)[1]
        assert len(columns) > 200 and np.median(columns) < pixels.shape[1] / 2


def test_a_clue_that_one_photo_clearly_shows_otherwise_is_kept_and_named(binairo, class_photos):
    some_of(class_photos, 2)
    work, cell = work_of(6), next(iter(PUZZLES[0].clues.marks()))
    smudged = replace(work[0], clues=work[0].clues.replace({cell: "10"[int(work[0].clues[cell])]}))
    photo_of([smudged, *work[1:]], 6).save("class/pupil6.jpg")
    ran = binairo("check", "class", "--table", "class.xlsx")
    header, *rows = load_workbook("class.xlsx").active.values
    row = dict(zip(header, rows[2], strict=True))
    assert (row["overruled"], row["certain"]) == (None, "no")
    assert f"differs from the other copies at R{cell[0] + 1}C{cell[1] + 1}" in row["remarks"]
    assert "the other copies of this puzzle differ there" in ran.out


def drawn(puzzle):
    return draw_grid(puzzle.clues, cell=50).image


def blurred_page():
    return drawn(PUZZLES[0]).filter(ImageFilter.GaussianBlur(12))


def test_every_page_of_a_pdf_has_a_row_and_a_blurred_one_is_a_failure(binairo):
    first = drawn(PUZZLES[0])
    rest = [blurred_page(), Image.new("RGB", first.size, "white"), first, drawn(PUZZLES[1])]
    first.save("class.pdf", save_all=True, append_images=rest, quality=95)
    ran = binairo("check", "class.pdf", "--table", "class.csv")
    states = {"1": "unwritten", "2": "unread", "3": "unread", "4": "duplicate", "5": "unwritten"}
    assert sorted((row["page"], row["state"]) for row in rows_of("class.csv")) == sorted(states.items())
    assert ran.code == 3 and "class.pdf page 2: The picture is too blurred" in ran.err
    binairo("check", "class.pdf", "--table", "class.csv", "--force", "--allow-no-grid", "--pages", "1-3")
    assert [row["page"] for row in rows_of("class.csv")] == ["1", "2"]
    ran = binairo("digitise", "class.pdf", "--no-ocr", "--pages", "1-3")
    assert ran.code == 3 and "page 2: The picture is too blurred" in ran.err and "class.pdf page 3\n" in ran.err


def test_the_pages_of_one_pdf_are_shared_among_workers_and_come_back_as_one_report(binairo, monkeypatch):
    drawn(PUZZLES[0]).save("class.pdf", save_all=True, append_images=[blurred_page(), drawn(PUZZLES[1])], quality=95)
    alone = binairo("solve", "class.pdf", "--json", "--jobs", "1")
    monkeypatch.setattr("scanner.vision.read_page.read_page", None)  # in this process only
    assert binairo("solve", "class.pdf", "--json", "--jobs", "2") == alone
    assert [(each["page"], each["number"]) for each in alone.reports[0]["puzzles"]] == [(1, 1), (3, 2)]


def test_a_page_that_the_original_does_not_fit_keeps_its_row(binairo, typed):
    drawn(PUZZLES[0]).save("class.pdf", save_all=True, append_images=[drawn(PUZZLES[3])], quality=95)
    binairo("check", "class.pdf", "--clues", typed(" ".join(PUZZLES[0].rows)), "--table", "class.csv")
    assert [(row["page"], row["state"]) for row in rows_of("class.csv")] == [("1", "untouched"), ("2", "unread")]


def test_the_same_photo_twice_makes_up_no_common_mistake(binairo):
    shutil.copy("half-solved.jpg", "again.jpg")
    ran = binairo("check", "half-solved.jpg", "again.jpg", "--table", "class.csv", "--json")
    assert [row["state"] for row in rows_of("class.csv")] == ["wrong", "duplicate"]
    assert [len(report["puzzles"]) for report in ran.reports] == [1, 1] and "same picture as half-solved" in ran.err


@pytest.mark.parametrize("language", ["en", "nl", "fr", "de"])
def test_the_answers_at_the_back_of_a_sheet_are_no_puzzles_no_clues_and_no_pupil(binairo, typed, language):
    binairo("sheet", typed(" ".join(PUZZLES[0].rows)), "-o", "week.pdf", "--lang", language)
    (report,) = binairo("solve", "week.pdf", "--json").reports
    assert ([each["page"] for each in report["puzzles"]], [each["page"] for each in report["answers"]]) == ([1], [2])
    draw_grid(PUZZLES[0].solution, cell=50).image.save("anna.png")
    binairo("check", "anna.png", "week.pdf", "--clues", "week.pdf", "--table", "class.csv")
    rows = [(row["source"], row["state"], int(row["filled"])) for row in rows_of("class.csv")]
    assert rows == [("anna.png", "finished", len(blanks_of(PUZZLES[0]))), ("week.pdf", "untouched", 0)]


def test_answers_printed_apart_are_left_out_of_the_class_aloud(binairo, typed):
    binairo("sheet", typed(" ".join(PUZZLES[0].rows)), "-o", "week.pdf", "--answers", "apart")
    ran = binairo("check", "week.pdf", "week-answers.pdf", "--table", "class.csv")
    assert [row["source"] for row in rows_of("class.csv")] == ["week.pdf"]
    assert "week-answers.pdf: left out the printed answers on page 1" in ran.err


def test_untouched_puzzles_are_named_and_a_count_says_how_far(binairo, class_photos):
    sheet = class_photos.folder / "pupil2.jpg"
    ran = binairo("check", sheet, "--count")
    assert re.search(r"Untouched puzzles in .*: 2\.", ran.out) and "10 of " in ran.out
    assert json.loads(binairo("check", sheet, "--json").out)["untouched"] == [{"page": 1, "number": 2}]
    assert "No handwriting was found." in binairo("check", "digits.jpg", "--count").out


def test_a_second_run_reads_none_of_its_own_pictures_and_loses_no_file(binairo, class_photos):
    some_of(class_photos, 2)
    Path("class/marked").mkdir()
    Path("class/marked/overview.html").write_text("mine")
    command = ["check", "class", "-o", "class/marked", "--table", "class.csv"]
    binairo(*command)
    refused = binairo(*command)
    assert (refused.code, refused.out, "already exists" in refused.err) == (3, "", True)
    binairo(*command, "--force")
    assert len(rows_of("class.csv")) == 8 and len(binairo("check", "class", "--json").reports) == 2
    assert Path("class/marked/overview.html").read_text() == "mine"
    assert sorted(path.name for path in Path("class/marked").glob("*.html")) == ["overview-2.html", "overview.html"]


def test_a_class_scanned_into_one_pdf_has_a_sheet_for_each_page(binairo, class_photos):
    first, *rest = (Image.open(class_photos.folder / f"pupil{pupil}.jpg") for pupil in (2, 3))
    first.save("class.pdf", save_all=True, append_images=rest, quality=95)
    binairo("check", "class.pdf", "--table", "class.csv", "-o", "marked")
    assert [(row["puzzle"], row["page"]) for row in rows_of("class.csv")] == [(n, p) for n in "1234" for p in "12"]
    assert Path("marked/overview.html").read_text("utf-8").count("base64,") == 2


def test_a_folder_is_solved_in_natural_order_past_its_bad_files(binairo):
    Path("pile").mkdir()
    for number in (10, 2):
        shutil.copy("digits.jpg", f"pile/{number}.jpg")
    Image.new("RGB", (400, 500), "white").save("pile/1.png")
    ran = binairo("solve", "pile", "--json", "--jobs", "2")
    assert [(Path(r["source"]).name, len(r["puzzles"])) for r in ran.reports] == [
        ("1.png", 0),
        ("2.jpg", 1),
        ("10.jpg", 1),
    ]
    assert (ran.code, binairo("solve", "pile", "--allow-no-grid").code) == (3, 0)
    Path("pile/3.jpg").write_bytes(b"")
    assert binairo("check", "pile", "--allow-no-grid", "--table", "t.csv").code == 3
    assert [Path(row["source"]).name for row in rows_of("t.csv") if row["state"] == "unread"] == ["3.jpg"]


@pytest.mark.parametrize("name", ["class.pdf", "folder.csv/", "grid.csv"])
def test_a_table_that_cannot_be_is_refused_first(binairo, typed, name):
    ran = binairo("check", typed("11.. ..0. .... .1..", "grid.csv"), "--table", name, "--force")
    assert (ran.code, ran.out) == (2, "")


def test_wildcards_that_no_shell_expanded(binairo, typed):
    names = [typed("11.. ..0. .... .1..", name) for name in ("[a]2.grid", "[a]10.grid")]
    assert [report["source"] for report in binairo("solve", "[a]*.grid", "--json").reports] == names
    assert "*.none: There is no such file" in binairo("solve", "*.none").err
