"""Solving and proving uniqueness, beside OR-Tools CP-SAT on one thread. Needs the `benchmark` extra.

    python -m benchmarks.solving [LABELS.jsonl ...]

Without a labels file it makes its own puzzles: ordinary ones, and damaged ones such as a misread produces. With one,
it also checks the solutions, the hints and the ratings against the labels. Times are CPU time. Ours is the whole of
`solve`, from an empty cache; CP-SAT's includes stating the model, and it is told whether law 3 holds.
"""

import argparse
import json
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks import cpsat
from scanner.puzzle import lines
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import BLANK, OTHER, Grid
from scanner.puzzle.hints import walk
from scanner.puzzle.rating import DIFFICULTIES, rate
from scanner.puzzle.rules import Rules
from scanner.puzzle.solver import solve

_SIDES = (14, 20)
_STATUS_OF_COUNT = {0: "contradictory", 1: "solved", 2: "ambiguous", None: "unknown"}


class Timing(NamedTuple):
    clues: Grid
    status: str
    ours: float
    theirs: float
    their_status: str


def ordinary_puzzles() -> Iterator[Grid]:
    return (generate(side, level, seed=seed).clues for side in _SIDES for level in DIFFICULTIES for seed in range(5))


def damaged_puzzles() -> Iterator[Grid]:
    for side in _SIDES:
        for seed in range(4):
            clues = generate(side, "expert", seed=seed).clues
            cells = list(clues.marks())
            yield clues.replace({cell: OTHER[clues[cell]] for cell in cells[seed::40]})
            yield clues.replace(dict.fromkeys(cells[seed::10], BLANK))
    yield from (Grid([BLANK * side] * side) for side in (*_SIDES, 30))


def race(clues: Grid) -> Timing:
    lines.complete.cache_clear()
    start = time.process_time()
    outcome = solve(clues)
    middle = time.process_time()
    count = cpsat.count_solutions(clues, allow_duplicates=outcome.duplicates_allowed)
    return Timing(clues, outcome.status, middle - start, time.process_time() - middle, _STATUS_OF_COUNT[count])


def report_speed(puzzles: list[Grid]) -> None:
    timings = [race(clues) for clues in puzzles]
    for side in _SIDES:
        if group := [t for t in timings if t.status == "solved" and t.clues.height == t.clues.width == side]:
            ours, theirs = median(t.ours for t in group), median(t.theirs for t in group)
            print(
                f"  median of {len(group)} proper {side}x{side}: {1000 * ours:.2f} ms, CP-SAT {1000 * theirs:.0f} ms: "
                f"{theirs / ours:.0f} times as fast (target 20)"
            )
    answered = [t for t in timings if t.their_status != "unknown"]
    print(
        f"  worst of {len(timings)}: {max(t.ours for t in timings):.2f} s, "
        f"CP-SAT {max((t.theirs for t in answered), default=0):.2f} s (target: no slower), "
        f"leaving out {len(timings) - len(answered)} on which it gave up after {cpsat.TIME_LIMIT:.0f} s"
    )
    print(f"  same status as CP-SAT: {sum(t.status == t.their_status for t in answered)} of {len(answered)}")


def report_agreement(labelled: list[dict[str, Any]]) -> None:
    right = proper = finished = rated = same_tier = 0
    for label in labelled:
        clues = Grid(label["rows"])
        outcome = solve(clues)
        found = {"status": outcome.status, "solution": outcome.solution and list(outcome.solution.rows)}
        right += all(label.get(key, value) == value for key, value in found.items())
        if outcome.solution:
            proper += 1
            moves = walk(clues, Rules.settled(outcome.duplicates_allowed))
            finished += clues.replace({move.cell: move.value for move in moves}) == outcome.solution
        if label["tier"]:
            rated += 1
            rating = rate(clues, Rules.settled(outcome.duplicates_allowed))
            same_tier += rating.difficulty == DIFFICULTIES[label["tier"] - 1]
    print(f"  status and solution as labelled: {right} of {len(labelled)}")
    print(f"  finished by hints alone: {finished} of {proper}; tier as labelled: {same_tier} of {rated}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", nargs="*", type=Path, help='JSON Lines, each with "puzzles": [{"rows": [...]}]')
    paths = parser.parse_args().labels
    if not find_spec("ortools"):
        parser.error("OR-Tools is missing: pip install ortools")
    race(Grid([BLANK * 4] * 4))  # so that no import is timed
    for path in paths:
        print(path.parent.name or path.name)
        records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        labelled = [{"tier": record.get("tier"), **puzzle} for record in records for puzzle in record["puzzles"]]
        report_speed([Grid(label["rows"]) for label in labelled])
        report_agreement(labelled)
    if not paths:
        for name, puzzles in (("generated", ordinary_puzzles()), ("damaged and empty", damaged_puzzles())):
            print(name)
            report_speed(list(puzzles))


if __name__ == "__main__":
    main()
