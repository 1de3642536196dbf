import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from scanner.cli import main

SAMPLES = Path(__file__).parents[2] / "samples"


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def reports(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def puzzle(self):
        ((puzzle,),) = (report["puzzles"] for report in self.reports)
        return puzzle


@pytest.fixture
def binairo(tmp_path, monkeypatch, capsys):
    """Run the command in a scratch folder that holds the samples."""
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def typed(tmp_path):
    """Save rows, with spaces between them, as a puzzle file."""

    def save(rows, name="typed.txt"):
        (tmp_path / name).write_text(rows.replace(" ", "\n") + "\n", encoding="utf-8")
        return name

    return save


@pytest.fixture(scope="session")
def truth():
    """The puzzles of each sample, by its file name."""
    labels = map(json.loads, (SAMPLES / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return {label["file"]: label["puzzles"] for label in labels}
