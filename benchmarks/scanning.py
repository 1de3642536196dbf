"""How fast a photo is read, beside yardsticks in the same run: `python -m benchmarks.scanning [FOLDER...]`.

The photo is a simulated 14×14 at 12 and at 108 megapixels. Rivals take turns and the best time of each counts, which
is the figure that a busy machine disturbs least. The slowest picture of any folders is held against their median.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import cv2
import numpy as np

import scanner
from benchmarks import oddities
from benchmarks.processes import BINAIRO, measure
from models.simulator.camera import Shot, photograph
from models.simulator.look import Look
from models.simulator.pen import Writer
from models.simulator.scenes import Position
from scanner.batch.listing import list_inputs
from scanner.model import Puzzle

TWELVE, HUNDRED_AND_EIGHT = (4000, 3000), (12000, 9000)
_PAPER_SIZE = 2400, 1800
_GRAIN = 3.5  # grey levels; brings the file to the 3 MB of a phone's, on which the decoding time depends


def write_photos(position: Position, ordinary: Path, huge: Path) -> None:
    rng = np.random.default_rng(1)
    page = position.draw("digits", Look(ground=(244, 239, 226)), rng, Writer.random(rng), cell=80)
    pixels = photograph(page, Shot(tilt=0.04, curl=0.006, border=0.05, shadow=0.2), rng).pixels
    for path, size in ((ordinary, TWELVE), (huge, HUNDRED_AND_EIGHT)):
        path.write_bytes(as_from_a_phone(pixels[..., ::-1], size))


def as_from_a_phone(bgr: np.ndarray, size: tuple[int, int]) -> bytes:
    """A JPEG of four by three."""
    rng, spare = np.random.default_rng(1), max(0, bgr.shape[0] * 4 // 3 - bgr.shape[1]) // 2
    wide = cv2.copyMakeBorder(bgr, 0, 0, spare, spare, cv2.BORDER_REPLICATE)
    photo = cv2.resize(wide, size, interpolation=cv2.INTER_CUBIC)
    for band in np.array_split(photo, 30):
        band[:] = (band + _GRAIN * rng.standard_normal((*band.shape[:2], 1), np.float32)).clip(0, 255)
    return cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


def best_seconds(rivals: list[Callable[[], object]], repeats: int) -> list[float]:
    """The best time of each, after one round to warm up."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(repeats + 1):
        for rival, taken in zip(rivals, times, strict=True):
            started = time.perf_counter()
            rival()
            taken.append(time.perf_counter() - started)
    return [min(taken[1:]) for taken in times]


def tesseract_seconds(photo: Path, puzzle: Puzzle) -> float:
    """The usual recipe's reading step alone: it is handed the inked cells, already cut out."""
    import pytesseract

    assert puzzle.mesh
    grey, mesh = cv2.imread(str(photo), cv2.IMREAD_GRAYSCALE), np.array(puzzle.mesh, np.float32)
    square = np.array([(-6, -6), (54, -6), (54, 54), (-6, 54)], np.float32)  # leaves the lines outside the crop
    crops = [
        cv2.warpPerspective(
            grey, cv2.getPerspectiveTransform(mesh[[r, r, r + 1, r + 1], [c, c + 1, c + 1, c]], square), (48, 48)
        )
        for r, c in puzzle.grid.marks()
    ]
    started = time.perf_counter()
    for crop in crops:
        pytesseract.image_to_string(crop, config="--psm 10 -c tessedit_char_whitelist=01")
    return time.perf_counter() - started


def show(work: str, ours: str, yardstick: str, result: str, target: str, is_met: bool) -> bool:
    print(f"{work:30}{ours:>10}  {yardstick:34}{result:>8}  {target:16}{'met' if is_met else 'MISSED'}", flush=True)
    return is_met


def compare(work: str, ours: float, yardstick: str, theirs: float, most: float) -> bool:
    ratio = ours / theirs
    beside = f"{yardstick} {theirs * 1000:.0f} ms"
    return show(work, f"{ours * 1000:.0f} ms", beside, f"{ratio:.2f}x", f"at most {most}x", ratio <= most)


def compare_graph_paper(photo: Path) -> bool:
    """The slowest of several rulings, upright and askew, against the photo at the same size."""
    pixels = cv2.resize(cv2.imread(str(photo)), _PAPER_SIZE, interpolation=cv2.INTER_AREA)
    files = [cv2.imencode(".jpg", pixels)[1].tobytes()]
    for step, degrees in product((6, 10, 16, 25, 40), (0, 4)):
        paper = oddities.ruled(_PAPER_SIZE, step, "grey").rotate(degrees, fillcolor="white")
        files.append(oddities.saved(paper, "JPEG"))
    yardstick, *papers = best_seconds([partial(scanner.scan, file) for file in files], 2)
    return compare("Graph paper, the slowest", max(papers), "a photo of its size", yardstick, 10)


def compare_slowest(folders: list[Path]) -> bool:
    listing = list_inputs([str(folder) for folder in folders], lambda _: False)
    paths = [Path(each.name) for each in listing.inputs if each.kind not in ("PDF", None)]
    times = best_seconds([partial(scanner.scan, path) for path in paths], 1)
    seconds, slowest = max(zip(times, paths, strict=True))
    print(f"The slowest of {len(paths)} pictures is {slowest}")
    return compare("The slowest picture", seconds, "the median", float(np.median(times)), 10)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    repeats = arguments.repeats
    position = Position.new(14, 1)
    with tempfile.TemporaryDirectory() as scratch:
        photo, huge = Path(scratch, "12.jpg"), Path(scratch, "108.jpg")
        write_photos(position, photo, huge)
        print(f"Photos of {photo.stat().st_size / 1e6:.1f} and {huge.stat().st_size / 1e6:.1f} MB, best of {repeats}")

        # As in an installed copy, the processes start from compiled modules; the first of each kind writes them.
        os.environ.update(PYTHONPYCACHEPREFIX=str(Path(scratch, "compiled")), PYTHONDONTWRITEBYTECODE="")
        large = measure([*BINAIRO, "solve", "--json", huge])
        puzzles = scanner.scan(photo).puzzles
        readings = [[list(puzzle.rows) for puzzle in puzzles], [p["rows"] for p in json.loads(large.stdout)["puzzles"]]]
        if readings != [[list(position.clues.rows)]] * 2:
            sys.exit("The photos were misread, so their timings would mean nothing.")

        rivals: list[Callable[[], object]] = [
            lambda: scanner.scan(photo).to_dict(),
            partial(cv2.imread, str(photo)),
            lambda: scanner.scan(huge).to_dict(),
        ]
        warm, imread, warm_huge = best_seconds(rivals, repeats)
        bare = [sys.executable, "-c", "import sys, cv2; cv2.imread(sys.argv[1])", photo]
        ours, theirs = zip(*((measure([*BINAIRO, "solve", photo]), measure(bare)) for _ in range(repeats)), strict=True)
        process, bare_process = (min(run.seconds for run in runs) for runs in (ours, theirs))
        memory, bare_memory = (max(run.megabytes for run in runs) for runs in (ours, theirs))

        met = [
            compare("12 MP to its report, warm", warm, "cv2.imread", imread, 1.1),
            compare("12 MP, whole process", process, "import cv2 and imread", bare_process, 1.5),
            show(
                "12 MP, peak memory",
                f"{memory:.0f} MB",
                f"the same {bare_memory:.0f} MB",
                "",
                "under 300 MB",
                memory < 300,
            ),
            compare("108 MP to its report, warm", warm_huge, "12 MP", warm, 9),
            show("108 MP, peak memory", f"{large.megabytes:.0f} MB", "", "", "under 1 GB", large.megabytes < 1000),
        ]
        met.append(compare_graph_paper(photo))
        if arguments.folders:
            met.append(compare_slowest(arguments.folders))
        if shutil.which("tesseract"):
            slow = tesseract_seconds(photo, puzzles[0])
            beside, lead = f"Tesseract on {len(position.clues.marks())} cells {slow * 1000:.0f} ms", slow / warm
            met.append(
                show("12 MP against OCR", f"{warm * 1000:.0f} ms", beside, f"{lead:.0f}x", "20x faster", lead >= 20)
            )
        else:
            print("Tesseract is not installed, so that comparison is left out.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
