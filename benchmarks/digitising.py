"""Does `binairo digitise` scale? Ten times the photos against the small batch, and two cores against one.

Run as `python -m benchmarks.digitising`. The photos are the project's samples, enlarged to a phone's size.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from PIL import Image

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
PHOTOS = ("digits.jpg", "xo.jpg", "discs.jpg", "half-solved.jpg")


class Run(NamedTuple):
    seconds: float
    megabytes: float


def make_photos(folder: Path, count: int, side: int) -> None:
    """Each differs in its last bytes, or all but the first of a kind would be known already and not be read."""
    folder.mkdir()
    for kind, name in enumerate(PHOTOS):
        with Image.open(SAMPLES / name) as sample:
            scale = side / max(sample.size)
            large = sample.resize((round(sample.width * scale), round(sample.height * scale)))
        large.save(folder / "model", "JPEG", quality=90)
        for number in range(kind, count, len(PHOTOS)):
            (folder / f"{number}.jpg").write_bytes((folder / "model").read_bytes() + str(number).encode())
    (folder / "model").unlink()


def measure(photos: Path, jobs: int, options: list[str]) -> Run:
    """Wall time, and the peak memory of the command and its workers together."""
    with tempfile.TemporaryDirectory() as output:
        command = [sys.executable, "-m", "scanner", "digitise", str(photos), "-o", output, "--jobs", str(jobs)]
        started, peak = time.perf_counter(), 0
        process = psutil.Popen([*command, *options], stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):  # a process ended between two questions
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children())))
            time.sleep(0.1)
        seconds = time.perf_counter() - started
        expected, written = len(list(photos.iterdir())), len(list(Path(output).rglob("*.txt")))
        if written != expected:
            sys.exit(f"Only {written} of {expected} photos became files, so the timing means nothing.")
    return Run(seconds, peak / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=50, help="the small batch (default: %(default)s)")
    parser.add_argument("--side", type=int, default=4000, help="a photo's longer side (default: %(default)s)")
    parser.add_argument("--no-ocr", action="store_true", help="leave out the reading of captions")
    arguments = parser.parse_args()
    few, options = arguments.photos, ["--no-ocr"] * arguments.no_ocr
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        make_photos(small, few, arguments.side)
        make_photos(large, 10 * few, arguments.side)
        one, two, many = measure(small, 1, options), measure(small, 2, options), measure(large, 2, options)
    print(f"{'photos':>6} {'cores':>5} {'seconds':>8} {'peak MB':>8}")
    for count, cores, run in ((few, 1, one), (few, 2, two), (10 * few, 2, many)):
        print(f"{count:6} {cores:5} {run.seconds:8.1f} {run.megabytes:8.0f}")
    print(f"Ten times the photos: {many.seconds / two.seconds:.1f} times the time (target: about 10)")
    print(f"Ten times the photos: {many.megabytes / two.megabytes:.2f} times the memory (target: about 1)")
    print(f"Two cores against one: {one.seconds / two.seconds:.2f} times as fast (target: at least 1.6)")


if __name__ == "__main__":
    main()
