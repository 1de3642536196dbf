"""Every command, in a language that has no Latin letters."""

import json
import shutil
import subprocess
import sys

import pypdfium2
import pytest

from tests.messages.pseudo import english_in
from tests.webui.serving import CLUES, SAMPLES

GRIDS = {
    "a.txt": CLUES,
    "wrong.txt": ["1110..", *CLUES[1:]],
    "open.txt": ["1.....", *["......"] * 4],
    "ragged.txt": ["1.....", "0..", *CLUES[2:]],
}
COMMANDS = [
    "generate --size 8 --difficulty expert --seed 1 -o expert.txt",
    "generate --signs --difficulty expert --seed 1 -o tango.txt",
    "generate --size 6 --blanks 35",
    "hint expert.txt tango.txt wrong.txt open.txt --all",
    "solve a.txt wrong.txt open.txt ragged.txt tango.txt missing.jpg discs.jpg -o out/ -j 1",
    "check half-solved.jpg wrong.txt a.txt -o out/ --table out/class.csv -j 1",
    "check a.txt a.txt a.txt wrong.txt wrong.txt -j 1",
    "digitise a.txt a.txt wrong.txt open.txt ragged.txt -o out/all --no-ocr -j 1",
    "transform a.txt --rotate 90 --swap",
    "sheet a.txt tango.txt -o sheet.pdf --reference --name-line",
]


@pytest.fixture(scope="module")
def run(pseudo_product):
    shutil.copytree(SAMPLES, pseudo_product, dirs_exist_ok=True)
    for name, rows in GRIDS.items():
        (pseudo_product / name).write_text("\n".join(rows))

    def run(command):
        line = [sys.executable, "-X", "utf8", "-m", "scanner", *command.split(), "--lang", "de"]
        return subprocess.run(line, cwd=pseudo_product, capture_output=True, encoding="utf-8")

    return run


def sentences_in(value):
    if isinstance(value, dict):
        yield from (value[key] or "" for key in ("text", "message", "title", "ending", "reason") if key in value)
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from sentences_in(item)


def test_no_command_says_anything_in_english(run, pseudo_product):
    for command in COMMANDS:
        ran = run(command)
        assert not (ran.stdout + ran.stderr).isascii()
        assert english_in(ran.stdout + ran.stderr) - {"out"} == set(), ran
    pages = pypdfium2.PdfDocument(pseudo_product / "sheet.pdf")
    assert english_in(" ".join(page.get_textpage().get_text_range() for page in pages)) == set()


@pytest.mark.parametrize("command", ["solve", "check", "hint --all"])
def test_no_sentence_in_json_is_english(run, command):
    reports = [json.loads(line) for line in run(f"{command} {' '.join(GRIDS)} --json -j 1").stdout.splitlines()]
    assert len(said := list(sentences_in(reports))) > 1
    assert english_in(" ".join(said)) == set()
