"""How many grids are read whole: `python -m benchmarks.accuracy [FOLDER] [--pages N] [--alter HOW]`.

Without a folder the pictures are simulated. A folder holds pictures and a `labels.jsonl`, like `samples/`: one line a
file, with `file` and `puzzles`, each having `rows` and perhaps `hand`, `signs`, `solution`, `hidden` and `page`.
A `?` in `rows` accepts anything.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import scanner
from models import trials
from models.sheets import Stock
from models.simulator.camera import compress
from models.simulator.causes import Causes
from models.simulator.fonts import find_families
from scanner.inputs.documents import load_pages
from scanner.puzzle.grid import Cell
from scanner.vision.cells import network

Label = dict[str, Any]
OUTCOMES = ("right", "warned", "blamed", "missed", "extra", "silent", "alarms", "certain", "misled")
_SWAP = str.maketrans("01", "10")


def _turned(pixels: np.ndarray, degrees: float = 14) -> np.ndarray:
    rim = max(pixels.shape) // 8
    padded = cv2.copyMakeBorder(pixels, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=(200, 200, 200))
    height, width = padded.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return cv2.warpAffine(padded, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _rescaled(pixels: np.ndarray) -> np.ndarray:
    scale, method = (0.62, cv2.INTER_AREA) if max(pixels.shape) > 600 else (1.7, cv2.INTER_CUBIC)
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=method)


ALTERATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "rescaled": _rescaled,
    "turned": _turned,
    "recompressed": lambda pixels: compress(pixels, 40),
    "darkened": lambda pixels: (pixels * 0.45).astype(np.uint8),
}


def simulated(kind: str, seeds: range, stock: Stock) -> Iterator[tuple[str, np.ndarray, list[Label]]]:
    for seed in seeds:
        trial = trials.trial(kind, seed, stock)
        yield f"seed {seed}", trial.pixels, trial.puzzles


def labelled(folder: Path) -> Iterator[tuple[str, np.ndarray, list[Label]]]:
    for label in map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
        if not label["file"].endswith(".txt"):
            numbers = {puzzle.get("page", 1) for puzzle in label["puzzles"]} or {1}
            for page in load_pages(folder / label["file"], pages=numbers):
                yield label["file"], page.pixels, [p for p in label["puzzles"] if p.get("page", 1) == page.number]


def _is_unordered(label: Label, puzzle: scanner.Puzzle) -> bool:
    """Two colours may be equally dark, and two shapes have no order, so such a grid is also right swapped."""
    return label.get("style", puzzle.style) in ("squares", "symbols")


def misread(label: Label, puzzle: scanner.Puzzle) -> set[Cell]:
    want, hand = label["rows"], label.get("hand", puzzle.hand)
    swapped = [tuple(row.translate(_SWAP) for row in puzzle.rows)] * (_is_unordered(label, puzzle))
    judged = [(r, c) for r, c in puzzle.grid.cells() if want[r][c] != "?"]
    faults = (
        {(r, c) for r, c in judged if (want[r][c], hand[r][c]) != (rows[r][c], puzzle.hand[r][c])}
        for rows in (puzzle.rows, *swapped)
    )
    labelled_signs, read_signs = (
        {(*map(tuple, sign["cells"]), sign["kind"]) for sign in each.get("signs", ())}
        for each in (label, puzzle.to_dict())
    )
    unnoticed = {(r, c) for r, c in label.get("hidden", ())} - set(puzzle.unsure)
    return min(faults, key=len) | unnoticed | {cell for *cells, _ in labelled_signs ^ read_signs for cell in cells}


def outcomes(labels: list[Label], puzzles: list[scanner.Puzzle]) -> Iterator[str]:
    """One outcome for each labelled grid and each invented one. A picture without puzzles is right if none is found.

    Besides, an answer that is given as certain counts as "certain", or as "misled" if it is wrong.
    """
    if not labels and not puzzles:
        yield "right"
    for label in labels:
        size = len(label["rows"]), len(label["rows"][0])
        alike = [(misread(label, p), p) for p in puzzles if (p.grid.height, p.grid.width) == size]
        if not alike:
            yield "missed"
            continue
        wrong, puzzle = min(alike, key=lambda pair: len(pair[0]))
        puzzles.remove(puzzle)
        if puzzle.certain and "solution" in label:
            swapped = [row.translate(_SWAP) for row in label["solution"]] if _is_unordered(label, puzzle) else None
            yield "certain" if list(puzzle.solution or ()) in (label["solution"], swapped) else "misled"
        if not wrong:
            yield from ["right"] + ["alarms"] * any(label["rows"][r][c] != "?" for r, c in puzzle.unsure)
        elif wrong <= set(puzzle.unsure):
            yield "warned"
        else:
            yield "silent" if puzzle.status == "solved" else "blamed"
    for puzzle in puzzles:
        yield "silent" if puzzle.certain else "extra"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--pages", type=int, default=100, help="simulated pictures of each kind")
    parser.add_argument("--first", type=int, default=0, help="their first seed")
    parser.add_argument("--kinds", nargs="+", choices=trials.KINDS, default=list(trials.KINDS))
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument(
        "--families", nargs="+", help="instead of the kinds: ordinary pages, but for one family of causes"
    )
    parser.add_argument("--weights", type=Path, help="another reader, such as a training run's trial.onnx")
    parser.add_argument("--alter", choices=ALTERATIONS, help="change every picture first")
    parser.add_argument("-v", "--verbose", action="store_true", help="name each fault")
    args = parser.parse_args()
    seeds, stock = range(args.first, args.first + args.pages), Stock(find_families(args.fonts))
    sets = {folder.name: labelled(folder) for folder in args.folders} or {
        kind: simulated(kind, seeds, stock) for kind in args.kinds
    }
    if args.families:
        stocks = {family: replace(stock, causes=Causes(always=family, rate=0)) for family in args.families}
        starts = {family: args.first + index * args.pages for index, family in enumerate(stocks)}
        sets = {name: simulated("surprises", range(at, at + args.pages), stocks[name]) for name, at in starts.items()}
    network.WEIGHTS = args.weights or network.WEIGHTS
    print(" " * 16 + "".join(f"{outcome:>8}" for outcome in OUTCOMES))
    for title, cases in sets.items():
        tally: Counter[str] = Counter()
        for name, pixels, labels in cases:
            report = scanner.scan(ALTERATIONS[args.alter](pixels) if args.alter else pixels)
            results = list(outcomes(labels, list(report.puzzles)))
            tally.update(results)
            if args.verbose and set(results) - {"right", "certain"}:
                print(f"  {name}: {' '.join(results)}")
        print(f"{title:16}" + "".join(f"{tally[outcome]:8}" for outcome in OUTCOMES), flush=True)


if __name__ == "__main__":
    main()
