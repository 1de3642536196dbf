"""How the live view does on simulated clips: `python -m benchmarks.live [--clips N] [--first SEED] [-v]`.

Each clip has shake and blur; half have moving glare, and half a hand. A third of the puzzles are half solved in pen,
and a sixth have signs. The outcomes are those of `benchmarks.accuracy`; a clip that is never captured is missed.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile, islice
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import scanner
from benchmarks.accuracy import OUTCOMES, Label, misread, outcomes
from models.simulator.canvas import Canvas
from models.simulator.clips import Take, film, is_whole
from models.simulator.fonts import find_families
from models.simulator.look import Families, random_print
from models.simulator.page import Picture, draw_board, draw_handwriting, draw_symbols, entries_of, surround
from models.simulator.pen import Writer
from models.simulator.scenes import Position
from models.simulator.signs import draw_signs, random_signs
from scanner.pipeline.live import Watch, step
from scanner.vision.lattice.search import find_lattices
from scanner.vision.live import frames

_LONGEST = 25  # frames, or about five seconds


def clip(seed: int, families: Families) -> tuple[Iterator[Picture], Label]:
    rng = np.random.default_rng([seed, 3])  # no stream of training's
    is_written, is_signed = seed % 3 == 1, seed % 6 == 2
    size = 2 * int(rng.integers(3, 5 if is_signed else 8))
    position = Position.new(size, int(rng.integers(2**31)), is_written * rng.uniform(0.3, 1), int(rng.integers(3)))
    style, look = str(rng.choice(["digits", "digits", "xo", "discs"])), random_print(rng, families)
    look = replace(look, symbol_height=max(0.35, look.symbol_height))
    solution = np.array([[*map(int, row)] for row in position.solution.rows])
    entries, signs = entries_of(position.rows, style, position.hand), random_signs(solution, 0.15 * is_signed, rng)
    canvas = Canvas((size, size), 64, 1.7, look.ground)
    draw_board(canvas, entries, look, rng)
    draw_symbols(canvas, entries, look, rng)
    draw_signs(canvas, signs, look, rng)
    draw_handwriting(canvas, entries, Writer.random(rng), rng)
    surround(canvas, "Binairo", look)
    labelled_signs = [
        {"cells": [[int(r), int(c)], [int(r + 0.5), int(c + 0.5)]], "kind": "same" if sign == "=" else "differ"}
        for (r, c), sign in signs.items()
    ]
    return film(Picture.of(canvas), Take.random(rng), rng), {**position.label(), "signs": labelled_signs}


def watched(clip: Iterable[Picture]) -> tuple[list[scanner.Puzzle], list[Picture], Watch]:
    """What was captured, and the frames that it took, from the first with the whole grid in view."""
    watch, shown, captured = Watch(), [], []
    for number, frame in enumerate(islice(clip, _LONGEST)):
        shown.append(frame)
        taken = step(watch, frame.pixels, number)
        watch = taken.watch
        if taken.is_captured:
            captured.append(watch.puzzle())
            break
    return captured, list(dropwhile(lambda frame: not is_whole(frame), shown)), watch


def cell_counts(label: Label, puzzles: list[scanner.Puzzle]) -> Counter[str]:
    """Of the readings that have the right size: the cells that are sure or doubtful, and how many of each are wrong."""
    counts: Counter[str] = Counter()
    for puzzle in puzzles:
        if puzzle.height == puzzle.width == len(label["rows"]):
            wrong, unsure = misread(label, puzzle), set(puzzle.unsure)
            counts.update({"sure": puzzle.height**2 - len(unsure), "sure, wrong": len(wrong - unsure)})
            counts.update({"doubtful": len(unsure), "doubtful, wrong": len(wrong & unsure)})
    return counts


def costs(watch: Watch, pixels: np.ndarray) -> dict[str, float]:
    """Milliseconds of processor time on a frame that can be followed."""

    def timed(work: Callable[..., Any], *arguments: Any) -> float:
        start = time.process_time()
        work(pixels, *arguments)
        return 1000 * (time.process_time() - start)

    if not (watch.landmark and frames.follow(pixels, watch.landmark)):
        return {}
    return {
        "finding the grid by search": timed(find_lattices),
        "finding it from the last mesh": timed(watch.landmark.follow),
        "finding and reading it by search": timed(frames.search),
        "finding and reading it from the last mesh": timed(frames.follow, watch.landmark),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clips", type=int, default=50)
    parser.add_argument("--first", type=int, default=0, help="their first seed")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("-v", "--verbose", action="store_true", help="name each fault")
    args = parser.parse_args()
    families = find_families(args.fonts)
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    times: dict[str, list[float]] = defaultdict(list)
    lengths = []
    for seed in range(args.first, args.first + args.clips):
        filmed, label = clip(seed, families)
        captured, shown, watch = watched(filmed)
        lengths.append(len(shown))
        alone = list(scanner.scan(shown[0].pixels).puzzles)
        for way, puzzles in (("first whole frame", alone), ("live view", captured)):
            results = list(outcomes([label], list(puzzles)))
            tallies[way].update(results, **cell_counts(label, puzzles))
        if args.verbose and results != ["right"]:
            print(f"  seed {seed}: {' '.join(results)} after {len(shown)} frames", flush=True)
        for work, cost in costs(watch, shown[-1].pixels).items():
            times[work].append(cost)

    for title, columns in (("Grids", OUTCOMES), ("Cells", ("sure", "sure, wrong", "doubtful", "doubtful, wrong"))):
        print(f"{title:18}" + "".join(f"  {column:>6}" for column in columns))
        for way, tally in tallies.items():
            print(f"{way:18}" + "".join(f"  {tally[column]:{max(6, len(column))}}" for column in columns))
    print(f"Frames to a capture, from the first whole one: median {median(lengths):g}, most {max(lengths)}")
    for work, spent in times.items():
        print(f"Median time for {work}: {median(spent):.0f} ms")


if __name__ == "__main__":
    main()
