"""What `binairo digitise` makes of a batch. Typed inputs take the same way as pictures once read, and are quicker."""

import hashlib
import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scanner.digitise.ledger import Ledger, PageResult
from scanner.digitise.run import read_page, reader_digest
from scanner.formats.puzzle_files import read_puzzles
from scanner.puzzle.grid import Grid
from scanner.puzzle.symmetry import SYMMETRIES, Symmetry

AMBIGUOUS = Grid(["0.....", *["......"] * 5])


def put(name, *grids):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("".join(f"{grid}\n\n" for grid in grids))
    return name


def files(folder="out"):
    paths = (path for path in Path(folder).rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def records(name):
    return read_puzzles(Path(name).read_bytes())


def test_a_file_per_puzzle_with_the_unsure_and_lone_answers_apart(binairo, made):
    put("book.txt", made[0].clues, AMBIGUOUS.replace({(0, 0): "10"[int(made[1].solution[0, 0])]}), made[1].solution)
    run = binairo("digitize", "book.txt", "-o", "out")
    assert run.code == 0
    assert files() == ["answers/book-3.txt", "book-1.txt", "needs-review/book-2.txt", "review.html"]
    assert Path("out/book-1.txt").read_text() == f"{made[0].clues}\n"
    assert "2 puzzles from 1 input; 1 ready in out." in run.err
    assert "book.txt grid 2: it has several solutions" in run.err


def test_one_collection_in_the_format_of_its_name(binairo, made):
    put("a.txt", made[0].clues, AMBIGUOUS, made[1].clues)
    assert binairo("digitise", "a.txt", "-o", "out/all.json").code == 0
    assert files() == ["all-review.html", "all.json", "needs-review/all.json"]
    assert [(r.clues, r.solution, r.difficulty, r.source) for r in records("out/all.json")] == [
        (puzzle.clues, puzzle.solution, "easy", "a.txt") for puzzle in made[:2]
    ]


def test_without_a_path_it_prints_and_leaves_nothing(binairo, made):
    run = binairo("digitise", put("a.txt", made[0].clues), "--format", "unruly")
    assert read_puzzles(run.out)[0].clues == made[0].clues
    assert [path.name for path in Path().iterdir()] == ["a.txt"]


def test_a_bad_input_stops_no_other(binairo, made):
    Path("cut.pdf").write_bytes(b"%PDF-1.4\n")
    Path("nothing").mkdir()
    run = binairo("digitise", "missing.jpg", "cut.pdf", "nothing", put("a.txt", made[0].clues), "-o", "out")
    assert (run.code, files()) == (3, ["a.txt", "review.html"])
    for line in ("missing.jpg: There is no such file", "cut.pdf: The PDF is damaged", "nothing: The folder holds no"):
        assert line in run.err


def test_a_puzzle_that_the_format_cannot_hold_stops_no_other(binairo, made):
    put("a.txt", made[0].clues, Grid(".1.0 ..0. .0.. 11.0"))
    run = binairo("digitise", "a.txt", "-o", "all.unruly")
    assert (run.code, len(records("all.unruly"))) == (3, 1)
    assert "a.txt grid 2: Unruly takes only even sides from 6" in run.err


def test_names_do_not_collide_within_a_run_or_between_runs(binairo, made):
    put("x/a.txt", made[0].clues, made[1].clues)
    binairo("digitise", "x/a.txt", put("y/a-1.txt", made[2].clues), put("z/A.txt", made[3].clues), "-o", "out")
    assert binairo("digitise", put("w/a.txt", made[4].clues), "-o", "out").code == 0
    written = [name for name in files() if name.endswith(".txt")]
    assert len({name.lower() for name in written}) == 5
    assert {records(f"out/{name}")[0].clues for name in written} == {puzzle.clues for puzzle in made[:5]}
    assert {"review.html", "review-2.html"} < set(files())


def test_a_changed_file_is_kept_until_forced(binairo, made):
    command = ["digitise", put("a.txt", made[0].clues, made[1].clues), "-o", "out"]
    binairo(*command)
    again = binairo(*command)
    assert (again.code, "Already read: 1 of 1" in again.err) == (0, True)
    Path("out/a-1.txt").write_text("my notes")
    Path("out/a-2.txt").unlink()
    refused = binairo(*command)
    assert (refused.code, Path("out/a-1.txt").read_text()) == (3, "my notes")
    assert "--force" in refused.err and Path("out/a-2.txt").exists()
    assert binairo(*command, "--force").code == 0
    assert records("out/a-1.txt")[0].clues == made[0].clues


def test_a_collection_may_grow_but_is_not_replaced_by_another(binairo, made):
    binairo("digitise", put("a.txt", made[0].clues), "-o", "all.jsonl")
    assert binairo("digitise", "a.txt", put("b.txt", made[1].clues), "-o", "all.jsonl").code == 0
    refused = binairo("digitise", "b.txt", "-o", "all.jsonl")
    assert (refused.code, len(records("all.jsonl"))) == (3, 2)


def test_other_options_and_selections_take_nothing_away(binairo, made):
    put("a.txt", made[0].clues, made[1].clues)
    for extra in ([], ["--format", "csv"], ["--puzzle", "1"], ["--puzzle", "2"]):
        assert binairo("digitise", "a.txt", "-o", "out", *extra).code == 0
    puzzles = [name for name in files() if not name.startswith("review")]
    assert puzzles == ["a-1.csv", "a-1.txt", "a-2.csv", "a-2.txt", "a-puzzle1.txt", "a-puzzle2.txt"]


@pytest.mark.parametrize(("output", "code"), [("a.txt", 2), (".", 3)])
def test_an_input_is_never_overwritten(binairo, made, output, code):
    Path("a.txt").write_text(text := f"A title\n{made[0].clues}")
    assert binairo("digitise", "a.txt", "-o", output, "--force").code == code
    assert Path("a.txt").read_text() == text


@pytest.mark.parametrize("turn", [0, 180])
def test_an_answer_anywhere_in_the_batch_goes_to_its_puzzle(binairo, made, turn):
    put("answers.txt", Symmetry.of(rotate=turn).apply(made[0].solution))
    run = binairo("digitise", "answers.txt", put("a.txt", made[1].clues, made[0].clues), "-o", "out/all.json")
    assert [record.answer_from for record in records("out/all.json")] == [None, "answers.txt"]
    assert files() == ["all-review.html", "all.json"] and "1 printed answer matched" in run.err


def test_every_symmetric_copy_is_labelled_with_how_to_make_it(binairo, made):
    put("copies.txt", *(symmetry.apply(made[0].clues) for symmetry in SYMMETRIES))
    inputs = [put("a.txt", made[0].clues, made[1].clues), "copies.txt"]
    found = read_puzzles(binairo("digitise", *inputs, "--format", "jsonl").out)
    assert [record.copy_of for record in found] == [None, None, *(f"a.txt grid 1, {s.name}" for s in SYMMETRIES)]
    assert len(read_puzzles(binairo("digitise", *inputs, "--skip-repeats").out)) == 2


def test_entries_are_kept_only_when_asked(binairo):
    report = {"rows": ["01.0", "..0.", ".0..", "11.0"], "hand": ["h...", "....", "....", "...."]}
    Path("a.json").write_text(json.dumps(report))
    assert binairo("digitise", "a.json").out.startswith(b".1.0")
    assert binairo("digitise", "a.json", "--with-entries").out.startswith(b"01.0")


@pytest.mark.parametrize("command", ["digitise", "transform"])
def test_entries_go_into_a_format_that_cannot_hold_them_only_with_a_warning(binairo, command):
    Path("a.json").write_text(json.dumps({"rows": ["01.0", "..0.", ".0..", "11.0"], "hand": ["h...", *["...."] * 3]}))
    extras = (["--with-entries"], ["--with-entries", "--format", "json"], [])
    assert ["read back as clues" in binairo(command, "a.json", *extra).err for extra in extras] == [True, False, False]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"schema": 3, "corrections": []}', "Upgrade"),
        ('{"puzzles": []}', "not a file of corrections"),
        ('{"corrections": [{"key": "k", "rows": ["01"], "hand": ["."]}]}', "one shape"),
        ('{"corrections": [{"key": "k", "rows": ["01"], "hand": [".."]}]}', "1 correction fit no puzzle"),
    ],
)
def test_unusable_corrections_are_named(binairo, made, content, message):
    Path("fix.json").write_text(content)
    run = binairo("digitise", put("a.txt", made[0].clues), "--corrections", "fix.json")
    assert run.code == 3 and message in run.err


def test_progress_that_is_newer_damaged_or_in_use_is_refused(binairo, made):
    command, ledger = ["digitise", put("a.txt", made[0].clues), "-o", "out"], Path("out/.binairo-progress")
    with closing(Ledger(ledger)):
        assert "Another run" in binairo(*command).err
    with closing(sqlite3.connect(ledger)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer version" in binairo(*command).err
    ledger.write_bytes(b"rubbish" * 100)
    assert "damaged. Delete it" in binairo(*command).err


@pytest.mark.parametrize("version", [1, 2])
def test_a_ledger_of_the_first_release_keeps_its_corrections_and_knows_its_files(binairo, made, version):
    put("a.txt", AMBIGUOUS)
    content, old = hashlib.sha256(Path("a.txt").read_bytes()).hexdigest()[:32], b"as it was read then"
    origin = hashlib.sha256(ascii((str(Path("../a.txt")), content, 0, [])).encode()).hexdigest()[:32]
    page = {"puzzles": [], "troubles": [], "failure": None, "gridless": False, "messages": [[], None]}
    correction = {"rows": made[0].clues.rows, "hand": ["......"] * 6, "discard": False}
    file = '"a.txt"', hashlib.sha256(old).hexdigest(), json.dumps([origin, "rows None False False"])
    Path("out").mkdir()
    Path("out/a.txt").write_bytes(old)
    with closing(sqlite3.connect("out/.binairo-progress")) as database, database:
        database.execute(f"PRAGMA user_version = {version}")
        for table, row in [
            ("pages (key TEXT PRIMARY KEY, result TEXT)", ("0" * 32, json.dumps(page))),
            ("corrections (key TEXT PRIMARY KEY, correction TEXT)", (f"{content}/1/1", json.dumps(correction))),
            ("files (name TEXT, digest TEXT, origins TEXT, PRIMARY KEY (name, digest))", file),
        ]:
            database.execute(f"CREATE TABLE {table}")
            database.execute(f"INSERT INTO {table.split()[0]} VALUES ({', '.join('?' * len(row))})", row)
    assert binairo("digitise", "a.txt", "-o", "out").code == 0
    assert records("out/a.txt")[0].clues == made[0].clues


def test_an_output_name_too_long_for_the_system(binairo, made):
    run = binairo("digitise", put("a.txt", made[0].clues), "-o", "a" * 300 + ".json")
    assert run.code == 3 and "Cannot" in run.err


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="permissions do not bind this user")
def test_a_read_only_folder(binairo, made):
    Path("out").mkdir(mode=0o555)
    run = binairo("digitise", put("a.txt", made[0].clues), "-o", "out")
    assert run.code == 3 and "read-only" in run.err


def test_a_stated_solution_that_breaks_a_law_is_not_passed_on(binairo):
    Path("a.json").write_text('{"clues": ["1...", "....", "....", "...."], "solution": "1111 1111 1111 1111"}')
    assert read_puzzles(binairo("digitise", "a.json", "--format", "json").out)[0].solution is None


def test_new_code_or_weights_make_a_new_reader(tmp_path):
    digests = set()
    for name in ("vision/cells/marks.onnx", "vision/cells/walls.onnx", "inputs/pdf.py", "vision/cells/marks.onnx"):
        put(tmp_path / name, len(digests))
        digests.add(reader_digest.__wrapped__(tmp_path))
    put(tmp_path / "inputs/__pycache__/pdf.pyc", "compiled")
    (tmp_path / "vision/cells/marks.onnx").rename(tmp_path / "vision/cells/renamed.onnx")
    assert len(digests) == 4 and reader_digest.__wrapped__(tmp_path) in digests


def test_a_new_reader_reads_again_and_a_correction_follows_its_grid(binairo, made, monkeypatch):
    missed = next(iter(made[0].clues.marks()))
    put("book.txt", made[0].clues.without([missed]), made[1].clues)
    command = ("digitise", "book.txt", "-o", "out")
    binairo(*command)
    key = re.search(r"\w{32}/1/1", Path("out/review.html").read_text("utf-8"))[0]
    saved = {"corrections": [{"key": key, "rows": made[0].clues.rows, "hand": ["......"] * 6}]}
    assert "Already read" in binairo(*command, "--corrections", put("saved.json", json.dumps(saved))).err

    def in_another_order(task):
        return PageResult(read_page(task).items[::-1])

    monkeypatch.setattr("scanner.digitise.run.reader_digest", lambda: "a later reader")
    monkeypatch.setattr("scanner.digitise.run.read_page", in_another_order)
    for is_remembered in (False, True):
        assert ("Already read" in binairo(*command).err) == is_remembered
        assert [records(f"out/book-{n}.txt")[0].clues for n in (1, 2)] == [made[1].clues, made[0].clues]
