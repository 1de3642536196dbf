"""The Binary Resonance score of a solved grid."""

from dataclasses import dataclass
from typing import Any

SHIELDS = 3
_BASE_BY_SIDE = {6: 250, 8: 500, 10: 1_000, 12: 2_000, 14: 4_000, 16: 8_000}
_SECONDS_A_CELL = 6
_TIME_STEP_SECONDS, _TIME_STEP_POINTS = 30, 10
_FLAWLESS_POINTS = 500
_SHIELD_POINTS = 100


@dataclass(frozen=True)
class Score:
    """The four parts of a score."""

    base: int
    time: int
    flawless: int
    shields: int

    @property
    def total(self) -> int:
        return self.base + self.time + self.flawless + self.shields

    def to_dict(self) -> dict[str, Any]:
        return {"total": self.total, "breakdown": list(vars(self).items())}


def base_points(height: int, width: int) -> int:
    """That of the usual square nearest in number of cells; of the smaller, where two are as near."""
    return _BASE_BY_SIDE[min(_BASE_BY_SIDE, key=lambda side: abs(side * side - height * width))]


def target_seconds(height: int, width: int) -> int:
    return _SECONDS_A_CELL * height * width


def score(height: int, width: int, seconds: float, shields_spent: int = 0, illegal_placements: int = 0) -> Score:
    """The score for solving a grid of this size in this time."""
    spare = max(0, target_seconds(height, width) - seconds)
    return Score(
        base=base_points(height, width),
        time=_TIME_STEP_POINTS * int(spare // _TIME_STEP_SECONDS),
        flawless=0 if shields_spent or illegal_placements else _FLAWLESS_POINTS,
        shields=_SHIELD_POINTS * (SHIELDS - shields_spent),
    )
