"""What can happen at an arena's table. `at` is the table's clock in milliseconds, and `player` counts from 0."""

from dataclasses import dataclass

from scanner.game.solo import Shield
from scanner.puzzle.grid import Grid


@dataclass(frozen=True)
class Start:
    at: int


@dataclass(frozen=True)
class End:
    at: int


@dataclass(frozen=True)
class PlayerEvent:
    at: int
    player: int


@dataclass(frozen=True)
class Done(PlayerEvent):
    """The player stops their time."""


@dataclass(frozen=True)
class Resume(PlayerEvent):
    """The player goes back to solving."""


@dataclass(frozen=True)
class Help(PlayerEvent):
    """A shield is spent on the grid that the paper shows."""

    shield: Shield
    grid: Grid


@dataclass(frozen=True)
class Sheet(PlayerEvent):
    """A grid is handed in. `photo` tells a second reading of one photograph from a new photograph."""

    grid: Grid
    photo: str


@dataclass(frozen=True)
class Tally:
    """What is counted of a player, besides the time."""

    shields_spent: int = 0
    illegal_placements: int = 0
    law_3_deductions: int = 0


@dataclass(frozen=True)
class Code(PlayerEvent):
    """A device vouches for a right grid, which took `seconds` on its own clock."""

    digits: str
    seconds: int
    tally: Tally


@dataclass(frozen=True)
class CarriedOver(PlayerEvent):
    """Where a player stood in a version 1 record, which kept totals and no events."""

    seconds: int | None
    verified: bool
    tally: Tally


Event = Start | End | PlayerEvent
