"""Turn a puzzle into an exercise for one technique."""

from typing import NamedTuple

from scanner.errors import UsageError
from scanner.puzzle.grid import Grid
from scanner.puzzle.hints import walk
from scanner.puzzle.moves import TECHNIQUES
from scanner.puzzle.rules import Rules

NEEDS_SIGNS = ("Sign", "Equal pair", "Opposite pair")
_OFTEN = 3
_ENOUGH_BLANKS = 0.4


class Exercise(NamedTuple):
    """Of two, the greater is the better. `uses` are counted up to what is often enough."""

    uses: int
    blank_share: float

    @property
    def is_good(self) -> bool:
        return self.uses == _OFTEN and self.blank_share >= _ENOUGH_BLANKS


def technique_named(name: str) -> str:
    """A hint's `technique`, in any case and with hyphens or spaces."""
    technique = str(name).replace("-", " ").strip().capitalize()
    if technique not in TECHNIQUES:
        raise UsageError(
            "technique-unknown",
            "There is no technique {technique!r}; choose from {choices:comma}.",
            technique=name,
            choices=[known.lower().replace(" ", "-") for known in TECHNIQUES],
        )
    return technique


def exercise(clues: Grid, technique: str, rules: Rules) -> tuple[Exercise, Grid]:
    """The puzzle with the moves before the technique's first use filled in, and how good an exercise that is."""
    before, uses = {}, 0
    for move in walk(clues, rules):
        uses += move.technique == technique
        if not uses:
            before[move.cell] = move.value
        elif uses == _OFTEN:
            break
    clues = clues.replace(before)
    return Exercise(uses, 1 - len(clues.marks()) / (clues.height * clues.width)), clues
