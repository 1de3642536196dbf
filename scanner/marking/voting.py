"""Copies of one puzzle settle the clues that a picture leaves open. What it shows clearly is never changed.

A witness is any grid that agrees with the copy wherever both are sure. A place is settled if the witnesses that are
sure of it all show the same, so it stays open where two versions of the puzzle differ. Only clues are settled: doubts
about a pupil's entries remain. Whatever changes is recorded in `outvoted`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from scanner.marking.grouping import LEAST_LIKENESS, Place, Print
from scanner.pipeline.assessment import assess
from scanner.pipeline.corrections import changed, is_wall
from scanner.puzzle.grid import BLANK
from scanner.puzzle.rules import Rules
from scanner.report import Puzzle
from scanner.transcript import Transcript


def voted(pile: Sequence[Puzzle], rules: Rules) -> Iterator[Puzzle]:
    """Each grid with what its witnesses settle, assessed again where that changes anything."""
    readings = {(Print.of(puzzle), puzzle.clues_known) for puzzle in pile}
    views = [(view, is_known) for shown, is_known in readings for view in shown.views()]
    for puzzle in pile:
        own = Print.of(puzzle)
        # Between two screenshots, nothing says that a mark is a clue and not a pupil's mistake.
        asked = [view for view, is_known in views if is_known or puzzle.clues_known]
        if not puzzle.mesh or (puzzle.clues_known and not own.open):
            asked = []
        witnesses = [view for view in asked if own.likeness(view) > LEAST_LIKENESS and not own.differences(view)]
        votes = {
            place: {dict(view.clues).get(place, BLANK) for view in witnesses if place not in view.open}
            for place in own.open - puzzle.confirmed
        }
        settled = {place: clues.pop() for place, clues in votes.items() if len(clues) == 1}
        yield _amended(puzzle, settled, rules) if witnesses else puzzle


def transcript_of(puzzle: Puzzle, **changes: Any) -> Transcript:
    """The reading that the puzzle was assessed from."""
    read: dict[str, Any] = {field.name: getattr(puzzle, field.name) for field in fields(Transcript)}
    read.update(doubtful=puzzle.doubtful_marks, **changes)
    return Transcript(**read)


def _amended(puzzle: Puzzle, settled: dict[Place, str], rules: Rules) -> Puzzle:
    read, printed = transcript_of(puzzle), dict(Print.of(puzzle).clues)
    overruled = {place: clue for place, clue in settled.items() if clue != printed.get(place, BLANK)}
    # What may be print where the others have none is taken for the pupil's, and stays in doubt: it may be a blot.
    written = {place for place, clue in overruled.items() if clue == BLANK and not is_wall(place)}
    given = [place for place, clue in settled.items() if clue != BLANK or is_wall(place)]
    walls = set(filter(is_wall, overruled))
    sure = read.vouched_for(given)
    amended = sure.amended(
        changed(read.grid, {place: clue for place, clue in overruled.items() if place not in written}),
        {*read.entries, *written}.difference(given),
        outvoted=overruled.keys() - walls | set(read.corrected).intersection(given),
        doubtful_walls=(*sure.doubtful_walls, *walls),
        corrected_walls=(*sure.corrected_walls, *walls),
        clues_known=True,
    )
    return puzzle if amended == read else assess(amended, rules)
