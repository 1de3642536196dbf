"""Make every learnt number of the reader. The model card, `README.md`, has the command."""

import argparse
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from models.calibration import calibrate, cell_readings, reliability
from models.dataset import Dataset
from models.fitting import fit
from models.walls import calibrate_walls, fit_walls, random_walls, wall_readings
from scanner.vision.cells.network import WEIGHTS
from scanner.vision.cells.planes import PLANES
from scanner.vision.cells.walls import CROP, WALL_WEIGHTS
from scanner.vision.crops import CELL, MARGIN

report = partial(print, flush=True)


def export(net: torch.nn.Module, shape: tuple[int, ...], path: Path, free_axes: dict[int, str]) -> None:
    names = {"input_names": ["planes"], "output_names": ["outputs"], "dynamic_axes": {"planes": free_axes}}
    torch.onnx.export(net, (torch.zeros(shape),), path, opset_version=17, dynamo=False, **names)


def train_reader(dataset: Dataset, steps: int, shards: int) -> None:
    net = fit(dataset, steps, shards, dataset.folder / "checkpoint.pt", report)
    calibrate(net, dataset.held_out(0))
    export(net, (1, PLANES, 6 * CELL + 2 * MARGIN, 8 * CELL + 2 * MARGIN), WEIGHTS, {2: "height", 3: "width"})
    unseen = dataset.held_out(1)
    sets = {source: [e for e in unseen if e.source == source] for source in ("staged", "paper", "screen")}
    for name, examples in {"real": dataset.held_out_photos(), **sets}.items():
        report(f"\n{name}: {len(examples)} grids", *reliability(*cell_readings(net, examples)), sep="\n")


def train_walls(dataset: Dataset, steps: int, pages: int) -> None:
    rng = np.random.default_rng(0)
    net = fit_walls(random_walls(dataset.stock(held_out=False), pages, rng), steps, report)
    calibrate_walls(net, random_walls(dataset.stock(held_out=True), 1000, rng))
    export(net, (2, 3, CROP, CROP), WALL_WEIGHTS, {0: "walls"})
    unseen = random_walls(dataset.stock(held_out=True), 1000, rng)
    report("\nwalls", *reliability(*wall_readings(net, unseen)), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the examples and the checkpoint; a run resumes from it")
    parser.add_argument("--photos", type=Path, nargs="+", required=True, help="folders of labelled sudoku photos")
    parser.add_argument("--handwriting", type=Path, required=True, help="an .npz of `images`, `labels` and `writers`")
    parser.add_argument("--pendigits", type=Path, required=True, help="UCI Pendigits, comma separated")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--steps", type=int, default=42_000)
    parser.add_argument("--shards", type=int, default=59, help="thousands of grids")
    parser.add_argument("--only", choices=("reader", "walls"), help="train one of the two networks")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    dataset = Dataset(args.work, args.photos, args.handwriting, args.pendigits, args.fonts)
    if args.only != "walls":
        train_reader(dataset, args.steps, args.shards)
    if args.only != "reader":
        train_walls(dataset, steps=12_000, pages=18_000)


if __name__ == "__main__":
    main()
