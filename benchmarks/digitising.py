"""Does `binairo digitise` scale? Ten times the photos, two cores against one, and against decoding.

Run as `python -m benchmarks.digitising`. The photos are the project's samples, with a phone's pixels and grain.
For the figure on 100 photos, add `--photos 10 --no-ocr`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import cv2
import psutil

from benchmarks.scanning import as_from_a_phone

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
PHOTOS = ("digits.jpg", "xo.jpg", "discs.jpg", "half-solved.jpg")


class Run(NamedTuple):
    seconds: float
    megabytes: float


def make_photos(folder: Path, count: int, side: int) -> None:
    """Each differs in its last bytes, or all but the first of a kind would be known already and not be read."""
    folder.mkdir()
    for kind, name in enumerate(PHOTOS):
        model = as_from_a_phone(cv2.imread(str(SAMPLES / name)), (side, side * 3 // 4))
        for number in range(kind, count, len(PHOTOS)):
            (folder / f"{number}.jpg").write_bytes(model + str(number).encode())


def measure(photos: Path, jobs: int, options: list[str]) -> Run:
    """Wall time, and the peak memory of the command and its workers together."""
    with tempfile.TemporaryDirectory() as output:
        command = [sys.executable, "-m", "scanner", "digitise", str(photos), "-o", output, "--jobs", str(jobs)]
        started, peak = time.perf_counter(), 0
        process = psutil.Popen([*command, *options], stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):  # a process ended between two questions
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(True))))
            time.sleep(0.1)
        seconds = time.perf_counter() - started
        expected, written = len(list(photos.iterdir())), len(list(Path(output).rglob("*.txt")))
        if written != expected:
            sys.exit(f"Only {written} of {expected} photos became files, so the timing means nothing.")
    return Run(seconds, peak / 1e6)


def decoding_seconds(photos: Path) -> float:
    """The yardstick: `cv2.imread` of every photo, on two cores."""
    started = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        for _ in pool.map(lambda path: cv2.imread(str(path)).shape, photos.iterdir()):
            pass
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=50, help="the small batch (default: %(default)s)")
    parser.add_argument("--side", type=int, default=4000, help="a photo's longer side (default: %(default)s)")
    parser.add_argument("--no-ocr", action="store_true", help="leave out the reading of captions")
    arguments = parser.parse_args()
    few, options = arguments.photos, ["--no-ocr"] * arguments.no_ocr
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        # As in an installed copy, the processes start from compiled modules; a run on one photo writes them.
        os.environ.update(PYTHONPYCACHEPREFIX=str(Path(scratch, "compiled")), PYTHONDONTWRITEBYTECODE="")
        make_photos(Path(scratch, "first"), 1, arguments.side)
        measure(Path(scratch, "first"), 1, options)
        make_photos(small, few, arguments.side)
        make_photos(large, 10 * few, arguments.side)
        one, two, many = measure(small, 1, options), measure(small, 2, options), measure(large, 2, options)
        decoding = decoding_seconds(large)
    print(f"{'photos':>6} {'cores':>5} {'seconds':>8} {'peak MB':>8}")
    for count, cores, run in ((few, 1, one), (few, 2, two), (10 * few, 2, many)):
        print(f"{count:6} {cores:5} {run.seconds:8.1f} {run.megabytes:8.0f}")
    print(f"Ten times the photos: {many.seconds / two.seconds:.1f} times the time (target: about 10)")
    print(f"Ten times the photos: {many.megabytes / two.megabytes:.2f} times the memory (target: about 1)")
    print(f"Two cores against one: {one.seconds / two.seconds:.2f} times as fast (target: at least 1.6)")
    print(f"Against decoding alone, {decoding:.1f} s: {many.seconds / decoding:.2f} times the time (target: 1.3)")


if __name__ == "__main__":
    main()
