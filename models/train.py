"""Make every learnt number of the reader. The model card, `README.md`, has the command."""

import argparse
import copy
import hashlib
import json
import multiprocessing
import subprocess
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from models.calibration import calibrate, cell_readings, figures, fitted_thresholds, puzzles_among, reliability
from models.dataset import LEFT_OUT, Dataset, read
from models.example import Example
from models.fitting import Learner, Plan, fit
from models.insides import fit_insides, random_pages
from models.simulator.fonts import find_families
from models.walls import calibrate_walls, fit_walls, random_walls, wall_readings
from scanner.vision.cells.network import RECORD, WEIGHTS
from scanner.vision.cells.planes import PLANES
from scanner.vision.cells.walls import CROP, WALL_WEIGHTS
from scanner.vision.crops import CELL, MARGIN
from scanner.vision.lattice.walls import INSIDE_WEIGHTS

_FILES = WEIGHTS.name, WALL_WEIGHTS.name, INSIDE_WEIGHTS.name


def export(net: torch.nn.Module, shape: tuple[int, ...], path: Path, free_axes: dict[int, str]) -> None:
    names = {"input_names": ["planes"], "output_names": ["outputs"], "dynamic_axes": {"planes": free_axes}}
    torch.onnx.export(net, (torch.zeros(shape),), path, opset_version=17, dynamo=False, **names)


def export_reader(learner: Learner, dataset: Dataset, path: Path) -> None:
    net = copy.deepcopy(learner.average.module).eval()
    calibrate(net, dataset.held_out(0))
    export(net, (1, 3 * CELL + MARGIN, 4 * CELL + MARGIN, PLANES), path, {1: "height", 2: "width"})


def train_walls(dataset: Dataset, steps: int) -> dict[str, str]:
    path, rng = dataset.folder / "walls.json", np.random.default_rng(dataset.seed)
    if not path.exists():
        net = fit_walls(random_walls(dataset.stock(held_out=False), 2 * steps, rng), steps, dataset.seed)
        fitting, judging = (random_walls(dataset.stock(held_out=True), dataset.shard_size, rng) for _ in range(2))
        calibrate_walls(net, fitting)
        export(net, (2, 3, CROP, CROP), dataset.folder / WALL_WEIGHTS.name, {0: "walls"})
        path.write_text(json.dumps(reliability(*wall_readings(net, judging))), encoding="utf-8")
    return json.loads(path.read_bytes())


def train_insides(dataset: Dataset, steps: int) -> None:
    if not (path := dataset.folder / INSIDE_WEIGHTS.name).exists():
        pages = random_pages(dataset.stock(held_out=False), steps, np.random.default_rng(dataset.seed))
        export(fit_insides(pages, steps, dataset.seed), (1, 64, 96, PLANES), path, {1: "height", 2: "width"})


def train(dataset: Dataset, plan: Plan, small_steps: int) -> dict[str, Any]:
    """Leaves the weights in the dataset's folder, and returns what was fitted and measured."""
    cores = torch.get_num_threads()
    _use_one_core()
    dataset.stock(held_out=False)  # straightens the photos before two processes want them
    learner, trial = Learner(dataset.folder / "checkpoint.pt", dataset.seed), dataset.folder / "trial.onnx"
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _use_one_core) as helper:

        def start(numbers: range) -> list[Any]:
            return [helper.submit(dataset.training, n, plan.is_early(n), plan.is_in_trial(n)) for n in numbers]

        # The two small networks are trained between batches of shards, while the reader has enough to learn from.
        shards = start(range(first := plan.shards * 3 // 5))
        insides = helper.submit(train_insides, dataset, small_steps)
        shards += start(range(first, most := plan.shards * 3 // 4))
        walls = helper.submit(train_walls, dataset, small_steps)
        shards += start(range(most, plan.shards))
        left_out = [helper.submit(dataset.left_out, number) for number in range(3)]

        def shard(number: int) -> list[Example]:
            torch.set_num_threads(cores if left_out[-1].done() else max(1, cores - 1))  # one is the helper's
            return read(shards[number].result())

        fit(learner, plan, plan.trial_steps, shard, dataset.seed)
        if learner.step == plan.trial_steps:
            export_reader(learner, dataset, trial)
        fit(learner, plan, plan.steps, shard, dataset.seed)
    insides.result()
    export_reader(learner, dataset, weights := dataset.folder / WEIGHTS.name)

    thresholds = fitted_thresholds(cell_readings(trial, puzzles_among(left_out[0].result() + left_out[1].result())))
    unseen = puzzles_among(dataset.held_out(1))
    judged = {
        "left out of the trial": cell_readings(trial, puzzles_among(left_out[2].result())),
        "real": cell_readings(weights, dataset.held_out_photos()),
        **{
            way: cell_readings(weights, [e for e in unseen if e.source == way]) for way in ("staged", "paper", "screen")
        },
    }
    measured = {name: figures(cells, thresholds) for name, cells in judged.items()}
    return {"thresholds": thresholds, "left out": LEFT_OUT, "figures": measured | {"walls": walls.result()}}


def origins(dataset: Dataset) -> dict[str, Any]:
    """The code and the data that a run starts from."""
    fonts = [font for family in find_families(dataset.fonts) for font in family]
    photos = [path for folder in dataset.photo_folders for path in sorted(folder.iterdir())]
    data: dict[str, list[Any]] = {
        "photos": photos,
        "handwriting": [dataset.handwriting],
        "pendigits": [dataset.pendigits],
        "fonts": fonts,
    }
    describe = "git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"
    commit = subprocess.run(describe, cwd=Path(__file__).parent, capture_output=True, text=True).stdout.strip()
    return {"commit": commit, "torch": torch.__version__, "data": {name: _hash(paths) for name, paths in data.items()}}


def _hash(paths: list[Any]) -> str:
    """SHA-256 of the files, one after the other."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths if path)).hexdigest()


def _use_one_core() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the examples and the checkpoint; a run resumes from it")
    parser.add_argument("--photos", type=Path, nargs="+", default=[], help="folders of labelled sudoku photos")
    parser.add_argument("--handwriting", type=Path, help="an .npz of `images`, `labels` and `writers`")
    parser.add_argument("--pendigits", type=Path, help="UCI Pendigits, comma separated")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument(
        "--out", type=Path, default=WEIGHTS.parent, help="where the weights go; by default, the scanner"
    )
    for name, default in {"seed": 0, "steps": 52_000, "small-steps": 9000, "shards": 80, "shard-size": 1000}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    if bool(args.handwriting) != bool(args.pendigits):
        parser.error("give --handwriting and --pendigits together")
    dataset = Dataset(args.work, args.photos, args.handwriting, args.pendigits, args.fonts, args.seed, args.shard_size)
    record = origins(dataset) | {
        name: vars(args)[name] for name in ("seed", "steps", "small_steps", "shards", "shard_size")
    }
    args.work.mkdir(parents=True, exist_ok=True)
    if (begun := args.work / "begun.json").exists() and json.loads(begun.read_bytes()) != record:
        parser.error(f"{args.work} holds a run of other code, data or settings; choose an empty folder")
    begun.write_text(json.dumps(record), encoding="utf-8")

    record |= train(dataset, Plan(args.steps, args.shards), args.small_steps)
    args.out.mkdir(parents=True, exist_ok=True)
    for name in _FILES:
        (args.out / name).write_bytes((args.work / name).read_bytes())
    record["weights"] = {name: _hash([args.out / name]) for name in _FILES}
    (args.out / RECORD.name).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
