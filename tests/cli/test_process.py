"""The command as a process of its own: what it imports, and streams that misbehave."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[2] / "samples"
BINAIRO = [sys.executable, "-m", "scanner"]


def run(*arguments, stdout=subprocess.PIPE, input=None, **environment):
    command = [*BINAIRO, *arguments]
    return subprocess.run(
        command, cwd=SAMPLES, input=input, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment
    )


@pytest.mark.parametrize("arguments", ["--help", "solve puzzle.txt", "check puzzle.txt", "hint puzzle.txt"])
def test_help_and_text_import_no_heavy_library(arguments):
    ran = run(*arguments.split(), PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in ran.stderr.decode().splitlines()}
    assert ran.returncode == 0
    assert "scanner.errors" in imported
    assert not imported & {"cv2", "flask", "numpy", "PIL", "pysat", "reportlab", "openpyxl", "pypdfium2"}


def test_discs_are_letters_on_a_terminal_without_them():
    puzzle = "Größe 4\n●○○●\n○●●○\n●●○○\n....\n".encode()
    ran = run("solve", "-", "puzzle.txt", input=puzzle, PYTHONIOENCODING="ascii")
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"[B][W][W][B]" in ran.stdout
    assert b"B black disc   W white disc" in ran.stdout
    assert rb"Gr\xf6\xdfe 4" in ran.stdout


def test_a_file_name_cannot_drive_the_terminal():
    ran = run("solve", "\x1b[2Jabsent.txt")
    assert b"\x1b" not in ran.stderr
    assert rb"\x1b[2Jabsent.txt" in ran.stderr


@pytest.mark.parametrize("arguments", ["solve puzzle.txt", "--help"])
def test_a_closed_pipe_gets_one_line(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    ran = run(*arguments.split(), stdout=writing, PYTHONUNBUFFERED="")
    os.close(writing)
    assert ran.returncode == 3
    assert len(ran.stderr.splitlines()) == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("wb") as full:
        ran = run("solve", "puzzle.txt", stdout=full)
    assert ran.returncode == 3
    assert ran.stderr.startswith(b"binairo: The result could not be written")
    assert len(ran.stderr.splitlines()) == 1
