"""Copies of one puzzle vote on its clues, so that one bad photo cannot change the puzzle.

Only clues are voted on: a pupil's entries, and every doubt about them, stay as they were read. Whatever the vote
changes is recorded in `outvoted`, and what it cannot settle becomes doubtful in every copy. What the user has
confirmed in a copy stands in that copy, and counts as one vote like any other.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from scanner.marking.grouping import Copy
from scanner.pipeline.assessment import assess
from scanner.pipeline.corrections import changed, is_wall
from scanner.puzzle.grid import BLANK, Grid
from scanner.puzzle.rules import Rules
from scanner.puzzle.signs import pairs_of
from scanner.report import Puzzle
from scanner.transcript import Transcript

Place = Any  # a cell, or the two cells beside a wall
_DOUBTFUL_VOTE = 0.25
_CLEAR_LEAD = 2  # times the votes of the next reading


def voted(pile: Sequence[Puzzle], copies: Sequence[Copy], rules: Rules) -> Iterator[Puzzle]:
    """Each copy with the clues of them all, assessed again where that changes anything."""
    puzzles = [pile[copy.place] for copy in copies]
    if len(puzzles) == 1:
        yield from puzzles
        return
    with_signs = any(puzzle.signs for puzzle in puzzles)
    places = [_places(puzzle, copy, with_signs) for puzzle, copy in zip(puzzles, copies, strict=True)]
    tallies: dict[Place, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    sure: set[tuple[Place, str]] = set()
    for puzzle, copy, shared in zip(puzzles, copies, places, strict=True):
        printed, unsure = _printed(puzzle.clues), {*puzzle.doubtful_marks, *puzzle.corrected, *puzzle.doubtful_walls}
        for place in shared.keys() - puzzle.hidden if copy.voice else ():
            clue = printed.get(place, BLANK)
            tallies[shared[place]][clue] += _DOUBTFUL_VOTE if place in unsure else 1
            if place not in unsure:
                sure.add((shared[place], clue))
    outcome = {place: _winner(place, tally, sure) for place, tally in tallies.items()}
    clues_known = any(puzzle.clues_known for puzzle in puzzles)
    for puzzle, shared in zip(puzzles, places, strict=True):
        own = {place: outcome[at] for place, at in shared.items() if at in outcome and place not in puzzle.confirmed}
        yield _amended(puzzle, own, clues_known, rules) if puzzle.mesh else puzzle


def transcript_of(puzzle: Puzzle, **changes: Any) -> Transcript:
    """The reading that the puzzle was assessed from."""
    read: dict[str, Any] = {field.name: getattr(puzzle, field.name) for field in fields(Transcript)}
    read.update(doubtful=puzzle.doubtful_marks, **changes)
    return Transcript(**read)


def _printed(clues: Grid) -> dict[Place, str]:
    return {**clues.marks(), **dict(clues.signs)}


def _places(puzzle: Puzzle, copy: Copy, with_signs: bool) -> dict[Place, Place]:
    """Where each of its cells and walls lies in the group's first copy."""
    moved: dict[Place, Place] = {c: copy.turn.move(c, puzzle.height, puzzle.width) for c in puzzle.grid.cells()}
    walls = pairs_of(puzzle.height, puzzle.width) if with_signs else ()
    return moved | {wall: tuple(sorted(moved[cell] for cell in wall)) for wall in walls}


def _winner(place: Place, tally: dict[str, float], sure: set[tuple[Place, str]]) -> str | None:
    """None where the vote is close, or where no copy is sure of the likeliest clue."""
    first, *others = sorted(tally, key=lambda clue: -tally[clue])
    is_clear = all(tally[first] >= _CLEAR_LEAD * tally[other] for other in others)
    return first if is_clear and (place, first) in sure else None


def _amended(puzzle: Puzzle, outcome: dict[Place, str | None], clues_known: bool, rules: Rules) -> Puzzle:
    read, printed = transcript_of(puzzle), _printed(puzzle.clues)
    settled = {place: clue for place, clue in outcome.items() if clue}
    overruled = {place: clue for place, clue in settled.items() if clue != printed.get(place, BLANK)}
    # What looked like print where the others have none is taken for the pupil's.
    written = {place for place, clue in overruled.items() if clue == BLANK and not is_wall(place)}
    given = [place for place, clue in settled.items() if clue != BLANK or is_wall(place)]
    disputed = outcome.keys() - settled.keys()
    walls = set(filter(is_wall, overruled))
    sure = read.vouched_for(given)
    amended = sure.amended(
        changed(read.grid, {place: clue for place, clue in overruled.items() if place not in written}),
        {*read.entries, *written}.difference(given),
        outvoted=overruled.keys() - walls | set(read.corrected).intersection(given),
        doubtful=(*sure.doubtful, *(place for place in disputed if not is_wall(place))),
        doubtful_walls=(*sure.doubtful_walls, *walls, *filter(is_wall, disputed)),
        corrected_walls=(*sure.corrected_walls, *walls),
        copied=None if written else read.copied,
        clues_known=clues_known,
    )
    if amended == read:
        return puzzle
    assessed = assess(amended, rules)
    if smudges := written.intersection(assessed.mistakes):  # nobody is blamed for what may be a blot
        return assess(amended.amended(amended.grid, amended.entries, doubtful={*amended.doubtful, *smudges}), rules)
    return assessed
