"""Whether an independent SAT check finds just one solution to each Tango, and whether hints alone reach it.

    python -m benchmarks.tangos [LABELS.jsonl]

Without a labels file it makes its own.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path

from benchmarks.independent import up_to_two_solutions
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import Grid
from scanner.puzzle.hints import walk
from scanner.puzzle.request import Size

_SIZES: tuple[Size, ...] = (6, (4, 6), 6, 7, 6, 8, 6, (10, 8), 6, 14)
_LEVELS = ("easy", "medium", "expert")
_MADE = 200


def generated() -> Iterator[Grid]:
    requests = islice(cycle(product(_SIZES, _LEVELS)), _MADE)
    return (generate(size, level, seed=seed, signs=True).clues for seed, (size, level) in enumerate(requests))


def labelled(path: Path) -> Iterator[Grid]:
    for line in path.read_text(encoding="utf-8").splitlines():
        yield from (Grid(puzzle["rows"], puzzle["signs"]) for puzzle in json.loads(line)["puzzles"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", nargs="?", type=Path, help='JSON Lines, each with "puzzles" that have signs')
    path = parser.parse_args().labels
    puzzles, proper, finished = list(labelled(path) if path else generated()), 0, 0
    for clues in puzzles:
        if len(solutions := up_to_two_solutions(clues.rows, clues.signs, law_3=False)) == 1:
            proper += 1
            finished += clues.replace({move.cell: move.value for move in walk(clues)}).rows == solutions[0]
    print(f"one solution by an independent SAT check: {proper} of {len(puzzles)}; finished by hints alone: {finished}")
    sys.exit(finished != (proper if path else _MADE))


if __name__ == "__main__":
    main()
