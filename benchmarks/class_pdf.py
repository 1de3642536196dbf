"""Does `binairo check` use two cores on a class that was scanned into one PDF? Needs Linux.

Run as `python -m benchmarks.class_pdf`. Each page is a simulated scan of four 6×6 puzzles, as a pupil left them. The
command writes the table, the marked pictures and the overview, held to one core and then to two.
"""

import argparse
import csv
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.processes import BINAIRO, Run, measure
from models.simulator.look import Look
from models.simulator.pen import Writer
from models.simulator.scenes import Position

_A4 = 1654, 2339  # at 200 dots an inch
_PLACES = [(left, top) for top in (450, 1300) for left in (100, 850)]


def sheet_of(pupil: int) -> Image.Image:
    rng, sheet = np.random.default_rng(pupil), Image.new("RGB", _A4, "white")
    writer = Writer.random(rng)
    for seed, place in enumerate(_PLACES):
        position = Position.new(6, seed, filled=rng.uniform(0.3, 1), mistakes=pupil % 3)
        sheet.paste(Image.fromarray(position.draw("digits", Look(), rng, writer, cell=88).pixels), place)
    return sheet


def write_class(path: Path, pupils: int) -> None:
    first, *others = map(sheet_of, range(pupils))
    first.save(path, save_all=True, append_images=others, resolution=200)


def mark_on(cores: list[int], document: Path, pupils: int) -> Run:
    os.sched_setaffinity(0, cores)  # which the command inherits
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "class.csv")
        run = measure([*BINAIRO, "check", document, "--table", table, "-o", Path(scratch, "marked")])
        marked = sum(bool(row["puzzle"]) for row in csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    if marked != pupils * len(_PLACES):
        sys.exit(f"Only {marked} of {pupils * len(_PLACES)} grids were marked, so the timing means nothing.")
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=30, help="the pages (default: %(default)s)")
    parser.add_argument("--repeats", type=int, default=2, help="the best run counts (default: %(default)s)")
    arguments, cores = parser.parse_args(), sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as scratch:
        # As in an installed copy, the processes start from compiled modules; the first run writes them.
        os.environ.update(PYTHONPYCACHEPREFIX=str(Path(scratch, "compiled")), PYTHONDONTWRITEBYTECODE="")
        write_class(document := Path(scratch, "class.pdf"), arguments.pupils)
        runs = [[mark_on(cores[:n], document, arguments.pupils) for n in (1, 2)] for _ in range(arguments.repeats)]
    one, two = (min(run.seconds for run in alike) for alike in zip(*runs, strict=True))
    print(f"{arguments.pupils} pages: {one:.1f} s on one core, {two:.1f} s on two: {two / one:.2f} (target: 0.6)")


if __name__ == "__main__":
    main()
