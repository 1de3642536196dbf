"""Make every learnt number of the reader. The model card, `README.md`, has the command."""

import argparse
import copy
import hashlib
import json
import multiprocessing
import os
import shutil
import subprocess
from collections.abc import Callable
from multiprocessing.pool import AsyncResult
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from models.batches import Batch, planes_of_all
from models.calibration import calibrate, cell_readings, figures, fitted_thresholds, puzzles_among, reliability
from models.dataset import LEFT_OUT, Dataset, read
from models.example import Example
from models.fitting import Learner, Plan, fit
from models.inheritance import inherit
from models.insides import fit_insides, random_pages
from models.optimising import DEVICE
from models.simulator.fonts import find_families
from models.walls import calibrate_walls, fit_walls, random_walls, wall_readings
from scanner.vision.cells.network import RECORD, WEIGHTS
from scanner.vision.cells.planes import PLANES
from scanner.vision.cells.walls import CROP, WALL_WEIGHTS
from scanner.vision.crops import CELL, MARGIN
from scanner.vision.lattice.walls import INSIDE_WEIGHTS

_SETTINGS = {"seed": 0, "steps": 52_000, "cells": 470, "small_steps": 9000, "shards": 80, "shard_size": 1000}
_WALL_FIGURES = "walls.json"
_FILES = WEIGHTS.name, WALL_WEIGHTS.name, INSIDE_WEIGHTS.name


def export(net: torch.nn.Module, shape: tuple[int, ...], path: Path, free_axes: dict[int, str]) -> None:
    names = {"input_names": ["planes"], "output_names": ["outputs"], "dynamic_axes": {"planes": free_axes}}
    torch.onnx.export(net, (torch.zeros(shape),), path, opset_version=17, dynamo=False, **names)


def export_reader(learner: Learner, held_out: list[Example], path: Path) -> None:
    net = copy.deepcopy(learner.average.module).eval()
    calibrate(net, held_out)
    export(net.cpu(), (1, 3 * CELL + MARGIN, 4 * CELL + MARGIN, PLANES), path, {1: "height", 2: "width"})


def train_walls(dataset: Dataset, steps: int) -> dict[str, str]:
    path, rng = dataset.folder / _WALL_FIGURES, np.random.default_rng(dataset.seed)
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


def train(dataset: Dataset, plan: Plan, small_steps: int, parent: Path | None) -> dict[str, Any]:
    """Leaves the weights in the dataset's folder, and returns what was fitted and measured."""
    cores = len(os.sched_getaffinity(0))
    _use_one_core()
    dataset.stock(held_out=False)  # straightens the photos before several processes want them
    learner = Learner(dataset.folder / "checkpoint.pt", dataset.seed)
    trial, weights = dataset.folder / "trial.onnx", dataset.folder / WEIGHTS.name
    # Two helpers train the small networks, so a third must make shards meanwhile.
    with multiprocessing.get_context("spawn").Pool(max(1 if parent else 3, cores - 1), _become_a_helper) as helpers:

        def start(job: Callable[..., Any], *arguments: object) -> AsyncResult[Any]:
            return helpers.apply_async(job, arguments)

        insides, walls = start(train_insides, dataset, small_steps), start(train_walls, dataset, small_steps)
        calibrating, to_come = start(dataset.held_out, 0), range(plan.first_needed(learner.step), plan.shards)
        shards = {n: start(dataset.training, n, plan.is_early(n), plan.is_in_trial(n)) for n in to_come}
        unseen, left_out = start(dataset.held_out, 1), [start(dataset.left_out, number) for number in range(3)]

        def shard(number: int) -> list[Batch]:
            torch.set_num_threads(cores if all(job.ready() for job in (insides, walls, *left_out)) else 1)
            if spent := shards.get(number - plan.window):  # a run that goes on makes it again, if need be
                spent.get().unlink()
            return read(shards[number].get())

        if parent and not learner.step:
            inherit(learner.net, parent / WEIGHTS.name, planes_of_all(shard(0)[0]["pixels"].to(DEVICE)))
        for step in fit(learner, plan, shard, dataset.seed):
            if step == plan.trial_steps:
                export_reader(learner, calibrating.get(), trial)
        *fitting, judging = (start(cell_readings, trial, puzzles_among(job.get())) for job in left_out)
        export_reader(learner, calibrating.get(), weights)
        judged = {"left out of the trial": judging, "real": start(cell_readings, weights, dataset.held_out_photos())}
        for way in ("staged", "paper", "screen"):
            judged[way] = start(cell_readings, weights, [e for e in puzzles_among(unseen.get()) if e.source == way])
        thresholds = fitted_thresholds(np.concatenate([job.get() for job in fitting]))
        measured = {name: figures(job.get(), thresholds) for name, job in judged.items()} | {"walls": walls.get()}
        insides.get()
    return {"thresholds": thresholds, "left out": LEFT_OUT, "figures": measured}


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
    hashes = {name: _hash(paths) for name, paths in data.items()}
    return {"commit": commit, "torch": torch.__version__, "device": DEVICE.type, "data": hashes}


def _hash(paths: list[Any]) -> str:
    """SHA-256 of the files, one after the other."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths if path)).hexdigest()


def _use_one_core() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _become_a_helper() -> None:
    _use_one_core()
    os.nice(10)  # the reader's training takes longest, so it goes first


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
    parser.add_argument("--parent", type=Path, help="earlier weights: the reader goes on from them, the others stay")
    for name, default in _SETTINGS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=default)
    args = parser.parse_args()
    if bool(args.handwriting) != bool(args.pendigits):
        parser.error("give --handwriting and --pendigits together")
    dataset = Dataset(args.work, args.photos, args.handwriting, args.pendigits, args.fonts, args.seed, args.shard_size)
    record = origins(dataset) | {name: vars(args)[name] for name in _SETTINGS}
    args.work.mkdir(parents=True, exist_ok=True)
    if args.parent:
        earlier = json.loads((args.parent / RECORD.name).read_bytes())
        record["parent"] = {name: earlier[name] for name in ("commit", "steps", "weights")}
    if (begun := args.work / "begun.json").exists() and json.loads(begun.read_bytes()) != record:
        parser.error(f"{args.work} holds a run of other code, data or settings; choose an empty folder")
    begun.write_text(json.dumps(record), encoding="utf-8")
    if args.parent:  # its small networks stand in the folder as if this run had made them
        (args.work / _WALL_FIGURES).write_text(json.dumps(earlier["figures"]["walls"]), encoding="utf-8")
        for name in _FILES[1:]:
            shutil.copyfile(args.parent / name, args.work / name)

    record |= train(dataset, Plan(args.steps, args.shards, args.cells), args.small_steps, args.parent)
    args.out.mkdir(parents=True, exist_ok=True)
    for name in _FILES:
        shutil.copyfile(args.work / name, args.out / name)
    record["weights"] = {name: _hash([args.out / name]) for name in _FILES}
    (args.out / RECORD.name).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
