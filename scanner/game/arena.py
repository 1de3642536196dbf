"""Arena: two to four players race on the same clues."""

from collections.abc import Sequence
from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.game.playable import Playable
from scanner.game.scoring import Score, score
from scanner.messages import say
from scanner.puzzle.grid import Grid

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4


@dataclass(frozen=True)
class HandIn:
    """A player's grid (None if they handed nothing in) and the seconds since the clues appeared."""

    player: str
    grid: Grid | None = None
    seconds: float = 0
    shields_spent: int = 0
    illegal_placements: int = 0
    law_3_deductions: int = 0


@dataclass(frozen=True)
class Verification:
    """How far a grid is from the solution, in counts that give nothing away."""

    wrong: int
    empty: int

    @property
    def accepted(self) -> bool:
        return not (self.wrong or self.empty)


@dataclass(frozen=True)
class Standing:
    """A line of the result. `score` is None for a player with no right grid in time.

    The first right grid `wins_match`. The highest score `is_master`: Master of the Binary Matrix.
    """

    place: int
    hand_in: HandIn
    score: Score | None
    wins_match: bool = False
    is_master: bool = False


def require_players(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise UsageError(
            say(
                "arena-players",
                "The arena takes {fewest_players} to {most_players} players, not {count}.",
                fewest_players=FEWEST_PLAYERS,
                most_players=MOST_PLAYERS,
                count=count,
            )
        )


def verify(puzzle: Playable, grid: Grid) -> Verification:
    return Verification(len(puzzle.wrong_cells(grid)), grid.height * grid.width - len(grid.marks()))


def rank(puzzle: Playable, hand_ins: Sequence[HandIn], *, countdown: float | None = None) -> tuple[Standing, ...]:
    """The first right grid, then the other right ones by score, then the rest. Full ties share a place.

    Equal scores go to the faster time, then to fewer shields spent, then to more law-3 deductions. A grid handed in
    after the `countdown`, in seconds, does not count.
    """
    require_players(len(hand_ins))
    scores = {hand_in: _score(puzzle, hand_in, countdown) for hand_in in hand_ins}
    # Lower is better.
    merits = {
        hand_in: (-points.total, hand_in.seconds, hand_in.shields_spent, -hand_in.law_3_deductions)
        for hand_in, points in scores.items()
        if points
    }
    first = min(((hand_in.seconds, merit) for hand_in, merit in merits.items()), default=None)

    def order(hand_in: HandIn) -> tuple[float, ...]:
        if hand_in not in merits:
            return (2,)
        return (0,) if (hand_in.seconds, merits[hand_in]) == first else (1, *merits[hand_in])

    return tuple(
        Standing(
            place=1 + sum(order(other) < order(hand_in) for other in hand_ins),
            hand_in=hand_in,
            score=scores[hand_in],
            wins_match=order(hand_in) == (0,),
            is_master=hand_in in merits and merits[hand_in] == min(merits.values()),
        )
        for hand_in in sorted(hand_ins, key=order)
    )


def _score(puzzle: Playable, hand_in: HandIn, countdown: float | None) -> Score | None:
    if hand_in.grid != puzzle.solution or (countdown is not None and hand_in.seconds > countdown):
        return None
    return score(
        puzzle.clues.height,
        puzzle.clues.width,
        hand_in.seconds,
        shields_spent=hand_in.shields_spent,
        illegal_placements=hand_in.illegal_placements,
    )
