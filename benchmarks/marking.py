"""Does `binairo check FOLDER` scale? Ten times the photos against a small class, with the table and the pictures.

Run as `python -m benchmarks.marking`. It compares processor time, which other work on the machine disturbs less than
the clock, and the peak memory of one process that does everything.
"""

import argparse
import csv
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.processes import BINAIRO, Run, measure
from models.simulator.camera import Shot, photograph
from models.simulator.look import Look
from models.simulator.pen import Writer
from models.simulator.scenes import Position

PUPILS = 25  # different photos; a larger class repeats them


def make_photos(folder: Path, photos: int) -> None:
    folder.mkdir()
    for pupil in range(PUPILS):
        rng = np.random.default_rng(pupil)
        position = Position.new(6, 1, filled=rng.uniform(0.3, 1), mistakes=pupil % 3)
        page = position.draw("digits", Look(), rng, Writer.random(rng), cell=48)
        photo = Image.fromarray(photograph(page, Shot(), rng).pixels)
        for number in range(pupil, photos, PUPILS):
            photo.save(folder / f"{number}.jpg", quality=88)


def mark_class(scratch: Path, photos: int) -> Run:
    folder, table = scratch / str(photos), scratch / f"{photos}.csv"
    make_photos(folder, photos)
    run = measure([*BINAIRO, "check", folder, "--table", table, "-o", scratch / f"{photos}-marked", "--jobs", 1])
    with table.open(encoding="utf-8-sig") as stream:
        marked = sum(row["puzzle"] == "1" for row in csv.DictReader(stream))
    if marked != photos:
        sys.exit(f"Only {marked} of {photos} photos were marked as one puzzle, so the timing means nothing.")
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=50, help="the small class (default: %(default)s)")
    few = parser.parse_args().photos
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (mark_class(Path(scratch), photos) for photos in (few, 10 * few))
    print(f"{'photos':>6} {'CPU s':>8} {'clock s':>8} {'peak MB':>8}")
    for photos, run in ((few, small), (10 * few, large)):
        print(f"{photos:6} {run.cpu_seconds:8.1f} {run.seconds:8.1f} {run.megabytes:8.0f}")
    print(f"Ten times the photos: {large.cpu_seconds / small.cpu_seconds:.1f} times the time (target: about 10)")
    print(f"Ten times the photos: {large.megabytes / small.megabytes:.2f} times the memory (target: about 1)")


if __name__ == "__main__":
    main()
