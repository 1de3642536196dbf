"""A move as a hint tells it, whole or in steps: where to look, how to go on there, and what goes in which cell."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scanner.messages import Message, joined, noun, say
from scanner.puzzle.grid import Cell
from scanner.puzzle.laws import LineId

Step = Literal["where", "how", "what"]


class Technique(NamedTuple):
    """`name` is for use within a sentence. The `lesson` fits any grid, so it gives no cell or value away."""

    tier: int
    name: Message
    lesson: Message


_SUPPOSE = say("how-suppose", "Suppose a symbol in one of its blanks, and follow it until a law breaks.")
TECHNIQUES = {
    "Sign": Technique(1, noun("technique-sign", "sign"), say("how-sign", "Find a sign beside a filled cell.")),
    "Doublet sandwich": Technique(
        1,
        noun("technique-doublet", "doublet sandwich"),
        say("how-doublet", "Find two equal symbols side by side, or with one blank between them."),
    ),
    "Quota completion": Technique(
        1,
        noun("technique-quota", "quota completion"),
        say("how-quota", "Count both symbols: the line already has enough of one of them."),
    ),
    "Equal pair": Technique(
        1,
        noun("technique-equal-pair", "equal pair"),
        say("how-equal-pair", "Find two blanks joined by =, next to a filled cell."),
    ),
    "Opposite pair": Technique(
        1,
        noun("technique-opposite-pair", "opposite pair"),
        say("how-opposite-pair", "Count both symbols, with one of each for two blanks joined by ×."),
    ),
    "Line completion": Technique(
        2,
        noun("technique-line", "line completion"),
        say("how-line", "Count how many of each symbol are left, and see where they are needed."),
    ),
    "Duplication trap": Technique(
        3,
        noun("technique-duplication", "duplication trap"),
        say("how-duplication", "Compare it with the finished ones: it may not end up the same."),
    ),
    "Triplet avoidance corner": Technique(4, noun("technique-corner", "triplet avoidance corner"), _SUPPOSE),
    "Longer chain": Technique(4, noun("technique-chain", "longer chain"), _SUPPOSE),
}


@dataclass(frozen=True)
class Consequence:
    """One step of a supposition."""

    cell: Cell
    value: str
    technique: str


@dataclass(frozen=True)
class Hint:
    """`cell` must hold `value` ("0" or "1"), by a technique of some tier (1 to 4), `because` of these filled cells.

    `line` is where to look. A count names `stretches` that each need one of the other symbol. A supposition of the
    other symbol leads through `steps` to a law that is `broken` in these cells.
    """

    cell: Cell
    value: str
    technique: str
    because: tuple[Cell, ...]
    message: Message
    tier: int
    line: LineId
    stretches: tuple[tuple[Cell, ...], ...] = ()
    steps: tuple[Consequence, ...] = ()
    broken: tuple[Cell, ...] = ()

    @property
    def name(self) -> Message:
        """The technique within a sentence. `technique` itself is the same in every language."""
        return TECHNIQUES[self.technique].name

    @property
    def title(self) -> Message:
        return say("technique-title", "{technique!c}", technique=self.name)

    @property
    def titled(self) -> Message:
        return _titled(self.name, self.message)

    def up_to(self, step: Step) -> "Hint | Nudge":
        if step == "what":
            return self
        where = say("hint-where", "Look at {line}.", line=self.line.name)
        if step == "where":
            return Nudge(self.line, where)
        how = joined(where, TECHNIQUES[self.technique].lesson)
        return Nudge(self.line, how, self.technique, self.title, self.tier)


@dataclass(frozen=True)
class Nudge:
    """The first step of a hint, or the first two. It has a hint's attributes, and those of later steps are empty."""

    line: LineId
    message: Message
    technique: str | None = None
    title: Message | None = None
    tier: int | None = None
    cell: None = None
    value: None = None
    because: tuple[()] = ()
    stretches: tuple[()] = ()
    steps: tuple[()] = ()
    broken: tuple[()] = ()

    @property
    def titled(self) -> Message:
        return _titled(self.title, self.message) if self.title else self.message


def _titled(technique: Message, hint: Message) -> Message:
    return say("titled-hint", "{technique!c}: {hint}", technique=technique, hint=hint)
