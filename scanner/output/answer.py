"""What solve, check or hint may tell of a puzzle. The terminal, the overlay and the page all show one `Answer`."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from scanner.errors import UsageError
from scanner.messages import Message, id_of
from scanner.model import KEYS_NAMING_CELLS, Puzzle, plain
from scanner.output.notes import check_notes, hint_notes, solve_notes, verdict_on
from scanner.puzzle.doubts import Doubt
from scanner.puzzle.hints import advice_from, check_step
from scanner.puzzle.moves import Hint, Nudge, Step
from scanner.puzzle.verdict import Note, Verdict

# `count` is a check that names no cell, since that gives the cell's value away; `hints` walks to the end,
# and `where` and `how` are the first steps of a hint.
Mode = Literal["solve", "check", "count", "hint", "hints", "where", "how"]
_STEPS: dict[Mode, Step] = {"hint": "what", "hints": "what", "where": "where", "how": "how"}


def hint_mode(step: Step, all: bool = False) -> Mode:
    check_step(step, all)
    return "hints" if all else "hint" if step == "what" else step


@dataclass(frozen=True)
class Answer:
    """`verdict` is on the player's grid, and None for `solve`. `deciding` are the doubts that the answer hangs on."""

    puzzle: Puzzle
    mode: Mode
    notes: tuple[Note, ...]
    certain: bool
    deciding: tuple[Doubt, ...]
    verdict: Verdict | None = None
    hints: tuple[Hint | Nudge, ...] = ()
    ending: Message | None = None

    @classmethod
    def of(cls, puzzle: Puzzle, mode: Mode) -> "Answer":
        match mode:
            case "solve":
                return cls(puzzle, mode, solve_notes(puzzle), puzzle.certain, puzzle.deciding)
            case "check" | "count":
                verdict = verdict_on(puzzle)
                notes = check_notes(puzzle, verdict)
                counts = tuple(note for note in notes if note.kind in ("verdict", "progress"))
                return cls(puzzle, mode, counts if mode == "count" else notes, verdict.certain, puzzle.doubts, verdict)
            case _ if mode in _STEPS:
                how: dict[str, Any] = dict(all=mode == "hints", step=_STEPS[mode], last=puzzle.last_move)
                advice = advice_from(verdict_on(puzzle), puzzle.rules, puzzle.symbols, **how)
                told = tuple(hint_notes(puzzle, advice)), advice.certain, advice.deciding
                return cls(puzzle, mode, *told, advice.verdict, advice.hints, advice.ending)
        raise UsageError("mode-unknown", "There is no mode {mode!r}; choose solve, check, hint or hints.", mode=mode)

    @property
    def ok(self) -> bool:
        """The puzzle has one solution or, for a check or a hint, nothing is wrong."""
        return self.verdict.ok if self.verdict else self.puzzle.status == "solved"

    def to_dict(self) -> dict[str, Any]:
        """The report's puzzle, with what this mode adds and without what it must not give away."""
        told = self.puzzle.to_dict() | {
            key: plain(getattr(self, key)) for key in ("ok", "certain", "deciding", "notes")
        }
        if verdict := self.verdict:
            told |= {"solution": None, "finished": verdict.finished, "wrong": len(verdict.mistakes or verdict.removals)}
            told["origins"] = plain(verdict.origins)
        if self.mode == "count":
            told |= dict.fromkeys((*KEYS_NAMING_CELLS, "origins"))
        if self.mode in _STEPS:
            hints = [asdict(move) | {"id": move.message.id, "title": move.title} for move in self.hints]
            told |= {"hints": hints, "ending": self.ending, "ending_id": id_of(self.ending)}
        return told
