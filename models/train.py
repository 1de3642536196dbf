"""Make every learnt number of the reader. The model card, `README.md`, has the command."""

import argparse
from functools import partial
from pathlib import Path

import cv2
import torch

from models.calibration import calibrate, reliability
from models.dataset import Dataset
from models.fitting import fit
from models.network import Reader
from scanner.vision.cells.network import WEIGHTS
from scanner.vision.cells.planes import PLANES
from scanner.vision.crops import CELL, MARGIN


def export(net: Reader, path: Path) -> None:
    example = torch.zeros(1, PLANES, 6 * CELL + 2 * MARGIN, 8 * CELL + 2 * MARGIN)
    axes = {"planes": {2: "height", 3: "width"}, "outputs": {1: "rows", 2: "columns"}}
    names = {"input_names": ["planes"], "output_names": ["outputs"]}
    torch.onnx.export(net, (example,), path, dynamic_axes=axes, opset_version=17, dynamo=False, **names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the examples and the checkpoint; a run resumes from it")
    parser.add_argument("--photos", type=Path, nargs="+", required=True, help="folders of labelled sudoku photos")
    parser.add_argument("--handwriting", type=Path, required=True, help="an .npz of `images`, `labels` and `writers`")
    parser.add_argument("--pendigits", type=Path, required=True, help="UCI Pendigits, comma separated")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--steps", type=int, default=42_000)
    parser.add_argument("--shards", type=int, default=54, help="thousands of grids")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    dataset = Dataset(args.work, args.photos, args.handwriting, args.pendigits, args.fonts)
    net = fit(dataset, args.steps, args.shards, args.work / "checkpoint.pt", partial(print, flush=True))
    calibrate(net, dataset.held_out(0))
    export(net, args.output)
    unseen = dataset.held_out(1)
    sets = {source: [e for e in unseen if e.source == source] for source in ("staged", "paper", "screen")}
    for name, examples in {"real": dataset.held_out_photos(), **sets}.items():
        print(f"\n{name}: {len(examples)} grids", *reliability(net, examples), sep="\n")


if __name__ == "__main__":
    main()
