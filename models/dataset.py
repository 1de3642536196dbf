"""Labelled cell crops from simulated pages: `python -m models.dataset crops.npz`."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.camera import Shot, compress, crop_to_grid, photocopy, photograph, rescale
from models.simulator.fonts import find_families
from models.simulator.look import Look, random_print, random_screen
from models.simulator.page import CANDIDATES, SCRIBBLE, Entry, Picture, draw_page
from models.simulator.pen import Specimens, Writer
from scanner.vision.cells.network import Shape
from scanner.vision.crops import CROP, cut, pitch, straighten

SIDE = 6  # small grids give more pages, and so more looks, for the same time
UNKNOWN = -1
_SHAPES = {
    **dict.fromkeys(["", "■", "□"], Shape.BLANK),  # tiles are read by colour, not by the model
    **dict.fromkeys("0O○", Shape.RING),
    **dict.fromkeys([SCRIBBLE, CANDIDATES], Shape.MUDDLE),
    **{"1": Shape.ONE, "X": Shape.CROSS, "●": Shape.DARK_DISC, "·": Shape.DOT},
}
_OTHERS = [*"23456789" * 5, *"ABCEFGHKMNPRSTUWZ☾☾☾★★", *map(str, range(10, 32)), "10", "11"]


def random_entries(rng: Generator, by_hand: float, look: Look, specimens: Specimens) -> list[list[Entry]]:
    """Symbols of any style side by side, so that the model learns nothing from a cell's neighbours."""
    blank = rng.uniform(0.1, 0.45)
    printed = [*"000011111OXX", *_pieces(look)]
    written = [*"0000011111OXXX●○", SCRIBBLE, CANDIDATES]

    def entry() -> Entry:
        if rng.random() < blank:
            return Entry()
        if rng.random() < by_hand:
            other = specimens.paths and rng.random() < 0.06
            return Entry(str(rng.choice([*"2345689"] if other else written)), by_hand=True)
        return Entry(str(rng.choice(_OTHERS if rng.random() < 0.2 else printed)))

    return [[entry() for _ in range(SIDE)] for _ in range(SIDE)]


def _pieces(look: Look) -> str:
    """The symbols besides letters that this look could show."""
    if look.tile:
        return "·" if look.tile_rounding > 0.3 else "■□·"  # a round black tile would be a disc
    return "●●○○·■" if look.specks else "●●●○○○○·■"


def labels_of(entry: Entry, look: Look, signed: bool) -> tuple[int, int, int, int]:
    """Shape; whether it has an upright; whether it is handwritten; whether a side carries a sign."""
    shape = _SHAPES.get(entry.text, Shape.OTHER)
    if entry.text == "○" and not entry.by_hand and sum(look.ground) < 500:
        shape = Shape.LIGHT_DISC
    return shape, entry.text.isdigit(), UNKNOWN if shape == Shape.BLANK else entry.by_hand, signed


def random_page(
    rng: Generator, families: Sequence[Sequence[Path]], specimens: Specimens
) -> tuple[Picture, list[tuple[int, int, int, int]]]:
    on_paper = rng.random() < 0.7
    look = (random_print if on_paper else random_screen)(rng, families)
    look = replace(look, signs=0.15 if rng.random() < (0.03 if on_paper else 0.15) else 0)
    copied = on_paper and not look.tints and rng.random() < 0.06
    entries = random_entries(rng, 0.55 if on_paper and not copied else 0, look, specimens)
    page = draw_page(
        entries, look, rng, Writer.random(rng, specimens), margin=0.5, heading="Binairo" * (rng.random() < 0.2)
    )
    smallest = max(0.36 if on_paper else 0.22, 0.12 / look.symbol_height)
    scale = rng.uniform(min(smallest, 1), 1.1)
    if copied:
        page = photocopy(photograph(page, Shot(scale=scale, blur=scale * rng.uniform(0.5, 1.3), noise=6), rng), rng)
    elif rng.random() < (0.92 if on_paper else 0.1):
        shot = Shot.random(rng, scale)
        page = photograph(page, replace(shot, blur=min(shot.blur, 4 * scale * look.symbol_height)), rng)
    else:
        page = rescale(page, scale)
        page = replace(page, pixels=compress(page.pixels, int(rng.uniform(50, 95)) if rng.random() < 0.4 else 100))
    if rng.random() < 0.1:
        page = crop_to_grid(page, int(rng.uniform(-6, 2) * scale))
    cells = np.ndindex(SIDE, SIDE)
    return page, [labels_of(entries[r][c], look, (r, c) in page.signed) for r, c in cells]


def crops_of(page: Picture, rng: Generator) -> np.ndarray:
    """Cut as the scanner would, from a lattice that is a little off."""
    grey = cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)
    error = rng.normal(0, rng.uniform(0, 0.045), page.mesh.shape) + rng.normal(0, 0.025, 2)
    return cut(straighten(grey, page.mesh + error * pitch(page.mesh))).reshape(-1, CROP, CROP)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--pages", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--handwriting", type=Path, help="an .npz of scanned `images` and their `labels`")
    parser.add_argument("--pendigits", type=Path, help="UCI Pendigits, comma separated")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng(args.seed)
    families, specimens = find_families(args.fonts), Specimens.load(args.handwriting, args.pendigits)
    crops, labels = [], []
    for _ in range(args.pages):
        page, truth = random_page(rng, families, specimens)
        crops.append(crops_of(page, rng))
        labels += truth
    np.savez(args.output, crops=np.concatenate(crops), labels=np.array(labels, np.int8))


if __name__ == "__main__":
    main()
