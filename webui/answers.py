"""From a given grid to an assessed puzzle, and from a puzzle to what Solve, Check or Hint may tell of it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, SkipValidation

from scanner.errors import NoPuzzleError, UsageError
from scanner.formats.writing import FORMATS
from scanner.geometry import SIDES, Mesh
from scanner.inputs.words import tidy_words
from scanner.limits import FARTHEST_PIXEL, MAX_SIDE
from scanner.messages import joined, say
from scanner.model import Copied, Puzzle, Reading
from scanner.output.answer import Answer, Mode, hint_mode
from scanner.pipeline.assessment import assess
from scanner.pipeline.corrections import with_clues
from scanner.puzzle.doubts import Doubt, Kind, doubts_at
from scanner.puzzle.grid import Cell, Grid, hand_cells
from scanner.puzzle.moves import Step
from scanner.puzzle.signs import checked_pair
from scanner.puzzle.verdict import USE_ALLOW_DUPLICATES, Note
from scanner.record import Record
from webui import replies
from webui.allowance import MOST_PUZZLES
from webui.fields import (
    Cells,
    Flag,
    Laws,
    Model,
    PageNumber,
    Rows,
    Signs,
    StyleName,
    Text,
    Walls,
    at_most,
    cell_in,
    one_of,
)

MODES = ("solve", "check", "hint")
_FOR_PAGE = {
    USE_ALLOW_DUPLICATES.id: say("allow-repeats-option", "If this puzzle allows repeated lines, turn that option on.")
}


_Pixels = Annotated[float, Field(ge=1, lt=FARTHEST_PIXEL)]
ModeName = Annotated[Mode, one_of(MODES)]


class Saving(Model):
    format: Annotated[str, one_of(FORMATS)] = "rows"


class GivenDoubt(Model):
    kind: Annotated[Kind, one_of(get_args(Kind))]
    cells: Annotated[tuple[Any, ...], at_most(MAX_SIDE**2, list[Cell])] = ()


class GivenGrid(Laws):
    """A typed grid, or a report's puzzle that comes back corrected."""

    rows: Rows
    signs: Signs = ()
    hand: Annotated[tuple[Any, ...], at_most(MAX_SIDE, list[str])] = ()
    style: StyleName = "digits"
    doubts: Annotated[tuple[GivenDoubt, ...], at_most(3 * MAX_SIDE**2)] = ()
    doubtful: Cells | None = None
    doubtful_marks: Cells | None = None
    hidden: Cells = ()
    corrected: Cells = ()
    outvoted: Cells = ()
    unlike: Cells = ()
    doubtful_walls: Walls = ()
    corrected_walls: Walls = ()
    size_unsure: Flag = False
    open_sides: Annotated[tuple[Any, ...], at_most(len(SIDES), list[str])] = ()
    mirrored: Flag = False
    zero_shape: Annotated[Literal["dash", "dot"], one_of(("dash", "dot"))] | None = None
    copied: Annotated[Copied, one_of(get_args(Copied))] | None = None
    caption: Text | None = None
    page: PageNumber = 1
    fingerprint: Text | None = None
    clues_known: Flag = False
    last: SkipValidation[Cell | None] = None
    mesh: Mesh | None = None
    picture_size: tuple[_Pixels, _Pixels] | None = None  # which alone says that it was read from a picture

    @classmethod
    def carried(cls, values: Mapping[str, Any]) -> Collection[str]:
        return (replies.Puzzle if "status" in values else replies.Generated).__annotations__

    def reading(self) -> Reading:
        grid = self.rows.with_signs(self.signs)
        return Reading.of(
            grid,
            _hand(list(self.hand), grid),
            self._doubts(),
            open_sides=tuple(side for side in SIDES if side in self.open_sides),
            caption=tidy_words(self.caption or ""),
            fingerprint=tidy_words(self.fingerprint or ""),
            last_move=None if self.last is None else cell_in(self.last, grid, "last"),
            **self.model_dump(include={"style", "mirrored", "zero_shape", "copied", "page", "clues_known"}),
            mesh=None if self.mesh is None else _fitting(self.mesh, grid, *self.picture_size or (0, 0)),
            picture_size=self.picture_size,
        )

    def _doubts(self) -> list[Doubt]:
        """From the keys that a client edits as its user answers. Only without `doubtful` do its `doubts` count."""
        cells = set(self.doubtful or ())
        if self.doubtful_walls and self.doubtful_marks is not None:
            cells &= set(self.doubtful_marks)
        doubts = doubts_at(
            unclear=[*cells, *self.doubtful_walls],
            corrected=[*self.corrected, *self.corrected_walls],
            hidden=self.hidden,
            outvoted=self.outvoted,
            unlike=self.unlike,
        )
        for each in self.doubts if self.doubtful is None else ():
            place = tuple(cell_in(cell, self.rows, "cells") for cell in each.cells)
            doubts.append(
                Doubt(each.kind, checked_pair(place, self.rows.height, self.rows.width) if place[1:] else place)
            )
        return doubts + [Doubt("size")] * self.size_unsure


def _as_puzzles(clues: Any) -> Any:
    """A list of puzzles, or one puzzle, or only its rows."""
    match clues:
        case str() | [str(), *_]:
            return [{"rows": clues}]
    return [clues] if isinstance(clues, dict) else clues


_AS_PUZZLES = BeforeValidator(_as_puzzles, list[GivenGrid] | GivenGrid | list[str] | str)


class WithOriginals(Model):
    clues: Annotated[tuple[GivenGrid, ...], at_most(MOST_PUZZLES), _AS_PUZZLES] = ()

    def originals(self) -> list[Record]:
        return [Record(read.clues, doubts=read.unsure) for read in map(GivenGrid.reading, self.clues)]


class WithStep(Model):
    step: Annotated[Step, one_of(get_args(Step))] = "what"

    def stepped(self, mode: Mode) -> Mode:
        return hint_mode(self.step) if mode == "hint" else mode


class GivenPuzzle(WithOriginals, GivenGrid):
    def assessed(self) -> Puzzle:
        return assess(by_originals(self.reading(), self.originals()), self.rules)


def by_originals(read: Reading, originals: list[Record]) -> Reading:
    if not (fitted := with_clues(read, originals) if originals else read):
        raise NoPuzzleError("clues-of-other-grid", "The clues belong to another puzzle; give those of this one.")
    return fitted


def _hand(rows: list[Any], grid: Grid) -> frozenset[Cell]:
    cells = hand_cells(grid, rows) if rows else frozenset()
    if cells is None:
        raise UsageError(
            "field-hand", "The field 'hand' must have the shape of 'rows', with h for an entry and '.' elsewhere."
        )
    return cells


def _fitting(mesh: Mesh, grid: Grid, width: float, height: float) -> Mesh:
    is_near = all(-width < x < 2 * width and -height < y < 2 * height for line in mesh for x, y in line)
    if not is_near or [len(line) for line in mesh] != [grid.width + 1] * (grid.height + 1):
        raise UsageError("field-mesh", "The 'mesh' does not fit 'rows' and 'picture_size'; copy it from the report.")
    return mesh


def answer_on_page(puzzle: Puzzle, mode: Mode) -> Answer:
    """The command's answer, with the end of the hints among its notes and a word for the page in place of a flag."""
    answer = Answer.of(puzzle, mode)
    notes = (*answer.notes, Note("remark", answer.ending)) if answer.ending else answer.notes
    return replace(answer, notes=tuple(map(_without_flags, notes)))


def tone_of(answer: Answer) -> replies.Tone:
    """How the page colours an answer. Nothing is good that rests on a doubt, or on clues with several solutions."""
    puzzle = answer.puzzle
    if not answer.ok:
        return "doubt" if answer.mode == "solve" and puzzle.solution else "bad"
    may_stay_open = not puzzle.clues_known and (answer.mode == "check" or answer.hints)  # any mark may be a move
    if not answer.certain or (puzzle.status != "solved" and not may_stay_open):
        return "doubt"
    return "info" if answer.hints else "good"


def _without_flags(note: Note) -> Note:
    return replace(note, text=joined(*(_FOR_PAGE.get(sentence.id, sentence) for sentence in note.text.sentences)))
