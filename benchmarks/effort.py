"""How often effort puts two puzzles of one publisher and size in that publisher's order. A tie counts as wrong.

python -m benchmarks.effort FOLDER

FOLDER/labels.jsonl has a line for each puzzle, with "publisher", the publisher's "difficulty" or null, and "puzzles":
[{"rows": [...], "duplicates_allowed": false}]. Also prints the weights and the tenths for scanner/puzzle/effort.py.
"""

import argparse
import json
import time
from collections import defaultdict
from itertools import combinations, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scanner.puzzle.effort import WEIGHTS, Work, work_of
from scanner.puzzle.grid import Grid
from scanner.puzzle.rules import Rules

_GRADES = ("trivial", "easy", "medium", "normal", "hard", "very hard", *(f"niveau{n}" for n in range(10)))
_CANDIDATES = [(1, *middle, WEIGHTS[-1]) for middle in combinations((2, 3, 5, 10, 20, 30, 50), 3)]
_AS_GOOD = 0.001
_PAIRS_TO_FIT, _PUZZLES_FOR_TENTHS = 1000, 50


class Published(NamedTuple):
    publisher: str
    size: tuple[int, int]
    grade: int | None
    work: list[int]


def read(folder: Path) -> list[Published]:
    found = []
    for label in map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
        puzzle, grade = label["puzzles"][0], label.get("difficulty")
        grid = Grid(puzzle["rows"])
        if work := work_of(grid, Rules.settled(puzzle.get("duplicates_allowed", False))):
            rank = _GRADES.index(grade) if grade in _GRADES else None
            found.append(Published(label["publisher"], (grid.height, grid.width), rank, [work[kind] for kind in Work]))
    return found


def pairs_of(puzzles: list[Published]) -> dict[str, np.ndarray]:
    """By publisher, the work of each pair of unlike grade: the easier, then the harder."""
    groups = defaultdict(list)
    pairs: dict[str, list[tuple[list[int], list[int]]]] = defaultdict(list)
    for puzzle in puzzles:
        if puzzle.grade is not None:
            groups[puzzle.publisher, puzzle.size].append((puzzle.grade, puzzle.work))
    for (publisher, _), group in groups.items():
        pairs[publisher] += [(one[1], other[1]) for one, other in permutations(group, 2) if one[0] < other[0]]
    return {publisher: np.array(found) for publisher, found in pairs.items() if found}


def in_order(pairs: np.ndarray, weights: tuple[int, ...]) -> float:
    easier, harder = (pairs @ weights).T
    return float((easier < harder).mean())


def fitted(pairs: np.ndarray) -> tuple[int, ...]:
    """The lightest weights that are as good as any."""
    shares = {weights: in_order(pairs, weights) for weights in _CANDIDATES}
    return min((weights for weights in shares if shares[weights] >= max(shares.values()) - _AS_GOOD), key=sum)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    start = time.process_time()
    puzzles = read(parser.parse_args().folder)
    print(f"{len(puzzles)} puzzles rated, {1000 * (time.process_time() - start) / len(puzzles):.1f} ms each")

    pairs = pairs_of(puzzles)
    every = np.concatenate([*pairs.values()])
    print(f"With the weights in use, {WEIGHTS}:")
    for publisher, own in {**pairs, "all": every}.items():
        print(f"  {publisher}: {in_order(own, WEIGHTS):.1%} of {len(own):,} pairs")
    tiers = np.maximum(1, ((every > 0) * list(Work)).max(axis=2))
    print(f"  all, by the four names alone: {(tiers[:, 0] < tiers[:, 1]).mean():.1%}")

    for publisher, own in pairs.items():
        others = [found for other, found in pairs.items() if other != publisher]
        if len(own) >= _PAIRS_TO_FIT and others:
            rest = np.concatenate(others)
            weights = fitted(own)
            print(f"Fitted on {publisher} alone, {weights}: {in_order(rest, weights):.1%} of the others' pairs")
            weights = fitted(rest)
            print(f"Fitted without {publisher}, {weights}: {in_order(own, weights):.1%} of its pairs")

    print("Tenths:")
    for side in sorted({puzzle.size[0] for puzzle in puzzles}):
        efforts = [np.dot(puzzle.work, WEIGHTS) for puzzle in puzzles if puzzle.size == (side, side)]
        if len(efforts) >= _PUZZLES_FOR_TENTHS:
            tenths = np.percentile(efforts, range(10, 100, 10), method="inverted_cdf")
            print(f"    {side}: {tuple(map(int, tenths))},  # of {len(efforts)}")


if __name__ == "__main__":
    main()
