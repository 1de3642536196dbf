"""Real workers on real pictures, and what happens when they are stopped."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import write_puzzles
from scanner.output.drawing import draw_grid
from scanner.record import Record

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals and limits of POSIX")
COMMAND = ["digitise", "pile", "-o", "out", "--no-ocr", "--jobs", "1"]


def pile(puzzles):
    Path("pile").mkdir()
    for number, puzzle in enumerate(puzzles):
        draw_grid(puzzle.clues, cell=50).image.save(f"pile/{number}.png")
    return {f"{number}.txt": puzzle.clues for number, puzzle in enumerate(puzzles)}


def written(folder="out"):
    return {path.name: read_puzzles(path.read_bytes())[0].clues for path in Path(folder).glob("*.txt")}


def test_a_folder_of_pictures_and_documents(binairo, made):
    expected = pile(made[:1])
    Path("pile/deep").mkdir()
    Path("pile/deep/book.pdf").write_bytes(write_puzzles([Record(puzzle.clues) for puzzle in made[1:3]], "pdf"))
    first, second = (draw_grid(puzzle.clues, "xo", cell=50).image for puzzle in made[3:5])
    first.save("pile/deep/scan", "TIFF", save_all=True, append_images=[first.point(lambda _: 255), second])
    Path("pile/notes.txt").write_text("no picture")
    Path("pile/cut.jpg").write_bytes(b"")
    run = binairo("digitise", "pile", "-o", "pile/out", "--no-ocr")
    names = ["book-1.txt", "book-2.txt", "scan-p001.txt", "scan-p003.txt"]
    assert written("pile/out") == expected | {name: puzzle.clues for name, puzzle in zip(names, made[1:], strict=False)}
    assert run.code == 3 and "Failed (1)" in run.err and "cut.jpg: The file is empty" in run.err
    assert "Skipped 1 file that is not a picture or PDF" in run.err
    for _ in range(2):  # the pictures that it writes inside the input are not read in turn
        assert (
            "5 puzzles from 3 inputs"
            in binairo("digitise", "pile", "-o", "pile/out", "--no-ocr", "--format", "png").err
        )


def test_without_tesseract_one_line_says_how_to_get_captions(binairo, made, monkeypatch):
    monkeypatch.setenv("PATH", "")
    expected = pile(made[:2])
    run = binairo("digitise", "pile", "-o", "out")
    assert (run.code, run.err.count("Tesseract"), written()) == (0, 1, expected)


@pytest.mark.parametrize("kills", [1, 2])
def test_a_killed_worker_loses_nothing(binairo, made, kills):
    expected, finished = pile(made[:2]), threading.Event()

    def kill_workers():
        killed = set()
        while len(killed) < kills and not finished.wait(0.02):
            for worker in set(multiprocessing.active_children()) - killed:
                worker.kill()
                killed.add(worker)

    killer = threading.Thread(target=kill_workers)
    killer.start()
    run = binairo(*COMMAND)
    finished.set()
    killer.join()
    assert "0.png was killed; trying it once more" in run.err
    if kills == 2:
        assert (run.code, list(written())) == (3, ["1.txt"]) and "killed twice" in run.err
        run = binairo(*COMMAND)
    assert (run.code, written()) == (0, expected)


@posix_only
def test_ctrl_c_keeps_what_is_done_and_the_same_command_carries_on(binairo, made):
    import pty
    import termios

    expected = pile(made)
    terminal, far_end = pty.openpty()
    termios.tcsetwinsize(far_end, (24, 80))
    process = subprocess.Popen(
        [sys.executable, "-m", "scanner", *COMMAND],
        stderr=far_end,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    )
    os.close(far_end)
    shown = b""
    with os.fdopen(terminal, "rb", buffering=0) as screen:
        while b"1/6" not in shown:
            shown += screen.read(1000)
        os.killpg(process.pid, signal.SIGINT)
        while b"carry on" not in shown:
            shown += screen.read(1000)
        assert process.wait(60) == 130
    assert b"Traceback" not in shown
    done = len(written())
    assert 1 <= done < 6
    assert f"Already read: {done} of 6 pages" in binairo(*COMMAND).err
    assert written() == expected and not Path("out/review-2.html").exists()


@posix_only
def test_a_full_disk_is_named_and_the_same_command_carries_on(binairo, made):
    import resource

    expected = pile(made[:3])
    binairo("digitise", "pile", "-o", "roomy", "--no-ocr", "--jobs", "1")
    room = Path("roomy/.binairo-progress").stat().st_size * 4 // 5  # for two of the three pages
    stopped = subprocess.run(
        [sys.executable, "-B", "-m", "scanner", *COMMAND],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert stopped.returncode == 3 and "disk is full" in stopped.stderr and "Traceback" not in stopped.stderr
    assert "Already read" in binairo(*COMMAND).err
    assert written() == expected
