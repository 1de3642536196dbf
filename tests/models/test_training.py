import hashlib
import json
import subprocess
import sys

import numpy as np
import pytest

from models.simulator.look import Look
from models.simulator.page import draw_page, entries_of
from models.simulator.scenes import Position
from scanner.vision.cells.network import RECORD, WEIGHTS, opinion_on
from scanner.vision.cells.vocabulary import Content
from scanner.vision.crops import straighten


def hashes(folder):
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.glob("*.onnx")}


def test_the_shipped_weights_are_those_of_the_recorded_run():
    record = json.loads(RECORD.read_bytes())
    assert record["weights"] == hashes(WEIGHTS.parent)
    assert "dirty" not in record["commit"]
    assert sum(path.stat().st_size for path in WEIGHTS.parent.glob("*.onnx")) < 8_000_000


@pytest.mark.timeout(600)
def test_a_short_run_makes_a_reader_that_tells_marks_from_blanks(tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="PyTorch is not installed (the train extra has it)")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # other tests have the other cores
    sizes = "--steps 120 --small-steps 4 --shards 3 --shard-size 30 --fonts"
    command = [sys.executable, "-m", "models.train", tmp_path / "work", "--out", tmp_path, *sizes.split(), tmp_path]
    subprocess.run(command, check=True, capture_output=True)
    puzzle = Position.new(8, 31)
    page = draw_page(entries_of(puzzle.rows), Look(), np.random.default_rng(0))
    empty = opinion_on(straighten(page.pixels, page.mesh), tmp_path / WEIGHTS.name).chance_of(Content.EMPTY)
    is_blank = np.array([list(row) for row in puzzle.rows]) == "."
    assert empty[is_blank].min() > empty[~is_blank].max()
    assert json.loads((tmp_path / RECORD.name).read_bytes())["weights"] == hashes(tmp_path)

    other = subprocess.run([*command, "--seed", "1"], capture_output=True, text=True)
    assert other.returncode == 2 and "holds a run of other code, data or settings" in other.stderr
