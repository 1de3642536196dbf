"""What solve, check or hint may tell of a puzzle. The terminal, the overlay and the page all show one `Answer`."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from scanner.errors import UsageError
from scanner.messages import Message, id_of, say
from scanner.model import Puzzle
from scanner.output.notes import check_notes, hint_notes, solve_notes, verdict_on
from scanner.puzzle.hints import advice_from
from scanner.puzzle.techniques import Hint
from scanner.puzzle.verdict import Note, Verdict

# `count` is a check that names no cell, since that gives the cell's value away; `hints` walks to the end.
Mode = Literal["solve", "check", "count", "hint", "hints"]

_KEYS_NAMING_CELLS = (
    "violations",
    "mistakes",
    "doubtful",
    "corrected",
    "outvoted",
    "hidden",
    "open",
    "conflict",
    "doubtful_marks",
    "doubtful_walls",
    "corrected_walls",
)


@dataclass(frozen=True)
class Answer:
    """`verdict` is on the player's grid, and None for `solve`. `ending` says why the hints stop."""

    puzzle: Puzzle
    mode: Mode
    notes: tuple[Note, ...]
    verdict: Verdict | None = None
    hints: tuple[Hint, ...] = ()
    ending: Message | None = None

    @classmethod
    def of(cls, puzzle: Puzzle, mode: Mode) -> "Answer":
        match mode:
            case "solve":
                return cls(puzzle, mode, solve_notes(puzzle))
            case "check" | "count":
                verdict = verdict_on(puzzle)
                verdict = replace(verdict, unclear=tuple(sorted({*verdict.unclear, *puzzle.outvoted})))
                notes = check_notes(puzzle, verdict)
                counts = tuple(note for note in notes if note.kind in ("verdict", "progress"))
                return cls(puzzle, mode, counts if mode == "count" else notes, verdict)
            case "hint" | "hints":
                advice = advice_from(verdict_on(puzzle), puzzle.style, all=mode == "hints")
                return cls(puzzle, mode, hint_notes(puzzle, advice), advice.verdict, advice.hints, advice.ending)
        raise UsageError(
            say("mode-unknown", "There is no mode {mode!r}; choose solve, check, hint or hints.", mode=mode)
        )

    @property
    def ok(self) -> bool:
        """The puzzle has one solution or, for a check or a hint, nothing is wrong."""
        return self.verdict.ok if self.verdict else self.puzzle.status == "solved"

    def to_dict(self) -> dict[str, Any]:
        """The report's puzzle, with what this mode adds and without what it must not give away."""
        told = {**self.puzzle.to_dict(), "ok": self.ok, "notes": [note.to_dict() for note in self.notes]}
        if verdict := self.verdict:
            told |= {"solution": None, "finished": verdict.finished, "wrong": len(verdict.mistakes or verdict.removals)}
        if self.mode == "count":
            told |= dict.fromkeys(_KEYS_NAMING_CELLS)
        if self.mode in ("hint", "hints"):
            hints = [asdict(move) | {"id": move.message.id, "title": move.title} for move in self.hints]
            told |= {"hints": hints, "ending": self.ending, "ending_id": id_of(self.ending)}
        return told
