"""Feed the picture path damaged and odd inputs: `python -m benchmarks.damaged [--count N] [--first SEED]`.

Each must end in a report or a clear error, in good time and memory, with nothing printed and no wrong answer given as
certain. Then a file past each limit must be refused in time under a 2 GB memory cap. `benchmarks.oddities.make(seed)`
gives back any input that failed.
"""

import argparse
import json
import multiprocessing
import os
import resource
import sys
import tempfile
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import psutil

import scanner
from benchmarks import oddities
from benchmarks.processes import BINAIRO, measure
from scanner import limits
from scanner.puzzle.symmetry import canonical

OUTCOMES = ("puzzle", "no-puzzle", "unreadable", "too-large")
HANG_SECONDS = 60
MEMORY_CAP = 2_000_000_000
QUICK_CPU_SECONDS = 2
MOST_BYTES = limits.MAX_DECODING_BYTES + 300_000_000  # the rest is the program, and the reading of a page


def outcome_of(data: bytes) -> str:
    """One of OUTCOMES, or a description of a fault."""
    try:
        report = scanner.scan(data)
        json.dumps(report.to_dict(), allow_nan=False)
        if report.puzzles:
            scanner.overlay(data, report)
    except scanner.ScannerError as error:
        return error.code
    except Exception:
        return traceback.format_exc(limit=-2)
    for puzzle in report.puzzles:
        if puzzle.solution and not puzzle.unsure and canonical(scanner.Grid(puzzle.solution)) != _true_solution():
            return f"a wrong answer given as certain, for {' '.join(puzzle.rows)}"
    return "puzzle" if report.puzzles or not report.error else report.error.code


@cache
def _true_solution() -> scanner.Grid:
    labels = map(json.loads, oddities.SAMPLE.with_name("labels.jsonl").read_text(encoding="utf-8").splitlines())
    label = next(label for label in labels if label["file"] == oddities.SAMPLE.name)
    return canonical(scanner.Grid(label["puzzles"][0]["solution"]))


def _cpu_seconds() -> float:
    """Ours, and that of the processes which draw PDFs, whether they run or have ended."""
    return sum(os.times()[:4]) + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def _peak_bytes() -> int:
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peak * (1 if sys.platform == "darwin" else 1024)


def _attempt(seed: int) -> tuple[str, float]:
    """Runs in the worker, whose streams go to a file, so that what a C library prints is caught too."""
    data = oddities.make(seed)[1]
    with tempfile.TemporaryFile() as printed:
        for descriptor in (1, 2):
            os.dup2(printed.fileno(), descriptor)
        started, peak = _cpu_seconds(), _peak_bytes()
        outcome = outcome_of(data)
        seconds = _cpu_seconds() - started
        printed.seek(0)
        noise = printed.read(200)
    if _peak_bytes() > max(peak, MOST_BYTES):
        return f"took {_peak_bytes() // 1_000_000} MB", seconds
    return f"printed {noise!r}" if noise and outcome in OUTCOMES else outcome, seconds


def attempts(seeds: range) -> Iterator[tuple[int, str, float]]:
    """Each seed with its outcome and CPU seconds. A worker that hangs or dies is replaced."""
    waiting = iter(seeds)
    while True:
        with multiprocessing.get_context("spawn").Pool(1) as worker:
            for seed in waiting:
                try:
                    yield seed, *worker.apply_async(_attempt, (seed,)).get(HANG_SECONDS)
                except multiprocessing.TimeoutError:
                    yield seed, "hung or crashed", HANG_SECONDS
                    break
            else:
                return


def feed(seeds: range) -> int:
    """Print each fault, then a table by kind of input. Returns the number of faults."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    slowest: dict[str, tuple[float, int]] = defaultdict(lambda: (0, 0))
    for seed, outcome, seconds in attempts(seeds):
        kind = oddities.MAKERS[seed % len(oddities.MAKERS)].__name__
        if outcome not in OUTCOMES:
            print(f"seed {seed} ({kind}): {outcome}", flush=True)
        for row in (kind, "all"):
            tallies[row][outcome if outcome in OUTCOMES else "fault"] += 1
            slowest[row] = max(slowest[row], (seconds, seed))
    columns = (*OUTCOMES, "fault")
    print(f"{'input':14}{''.join(f'{column:>12}' for column in columns)}  slowest, CPU")
    for row in sorted(tallies, key=lambda row: row == "all"):
        counts = "".join(f"{tallies[row][column]:12}" for column in columns)
        print(f"{row:14}{counts}  {slowest[row][0]:.2f} s (seed {slowest[row][1]})")
    return tallies["all"]["fault"]


def refuse_oversized() -> int:
    """Print how each limit is met. Returns the number of faults."""
    faults = 0
    yardstick = measure([*BINAIRO, "solve", oddities.SAMPLE], memory_cap=MEMORY_CAP)
    print(f"\n{'under 2 GB':14}{'CPU':>8}{'memory':>10}")
    print(f"{'a good photo':14}{yardstick.cpu_seconds:6.2f} s{yardstick.megabytes:7.0f} MB  exit {yardstick.exit_code}")
    with tempfile.TemporaryDirectory() as scratch:
        costly = oddities.write_costly(Path(scratch))
        for path, words in (oddities.write_oversized(Path(scratch)) | costly).items():
            seconds = QUICK_CPU_SECONDS + limits.MAX_PDF_PAGE_SECONDS * (path in costly)
            run = measure([*BINAIRO, "solve", path], memory_cap=MEMORY_CAP)
            is_right = run.exit_code == 3 and words in run.stderr and run.cpu_seconds < seconds
            is_right &= run.megabytes * 1e6 < MOST_BYTES
            verdict = f"refused, naming {words}" if is_right else f"FAULT: exit {run.exit_code}, {run.stderr!r}"
            print(f"{path.name:14}{run.cpu_seconds:6.2f} s{run.megabytes:7.0f} MB  {verdict}")
            faults += not is_right
    return faults + bool(yardstick.exit_code)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2040)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    arguments = parser.parse_args()
    faults = feed(range(arguments.first, arguments.first + arguments.count)) + refuse_oversized()
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
