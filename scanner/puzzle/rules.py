"""Which laws a puzzle is played by. Laws 1 and 2 always hold; publishers differ over law 3."""

from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.puzzle.grid import Grid


@dataclass(frozen=True)
class Rules:
    """`allow_duplicates` drops law 3 and `strict` keeps it. With neither, `solver` settles it."""

    strict: bool = False
    allow_duplicates: bool = False

    def __post_init__(self) -> None:
        if self.strict and self.allow_duplicates:
            raise UsageError("rules-clash", "Strict forbids equal lines and allow-duplicates allows them; choose one.")

    @property
    def line_tier(self) -> int:
        """The highest tier for `Board.deduce`: tier 3 rests on law 3."""
        return 2 if self.allow_duplicates else 3

    def for_grid(self, grid: Grid) -> "Rules":
        """With signs, law 3 is off unless it was asked for."""
        return REPEATS if grid.signs and not self.strict else self

    @classmethod
    def settled(cls, duplicates_allowed: bool) -> "Rules":
        """The rules that a result was reached under."""
        return cls(not duplicates_allowed, duplicates_allowed)


USUAL, STRICT, REPEATS = Rules(), Rules(strict=True), Rules(allow_duplicates=True)
