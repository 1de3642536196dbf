"""Battle: two players share one grid and place one symbol a turn."""

from collections.abc import Iterable
from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.game.playable import Playable
from scanner.puzzle.grid import BLANK, Cell, Grid, cell_name

_SYMBOL_POINTS, _LINE_POINTS, _ILLEGAL_POINTS = 10, 100, -150


@dataclass(frozen=True)
class Move:
    """An event in a battle's record. `turn` is how many turns the player's screen showed as taken.

    A move `carried_over` from a version 1 record keeps its cost, even where it repeats a wrong symbol.
    """

    turn: int
    cell: Cell
    value: str
    carried_over: bool = False


@dataclass(frozen=True)
class Turn:
    """What a move came to. An illegal symbol, one unlike the solution, is not placed."""

    player: int
    cell: Cell
    value: str
    legal: bool
    lines_completed: int
    points: int


@dataclass(frozen=True)
class Battle:
    """A battle in progress, between players 0 and 1. Every move returns a new state."""

    puzzle: Playable
    grid: Grid
    turns: tuple[Turn, ...] = ()

    @property
    def to_play(self) -> int:
        return len(self.turns) % 2

    @property
    def scores(self) -> tuple[int, int]:
        return sum(turn.points for turn in self.turns[0::2]), sum(turn.points for turn in self.turns[1::2])

    @property
    def over(self) -> bool:
        return self.grid.is_full

    @property
    def winner(self) -> int | None:
        """None until the grid is full, and for a draw."""
        first, second = self.scores
        return None if not self.over or first == second else int(second > first)

    def play(self, cell: Cell, value: str) -> "Battle":
        """Place a symbol for the player whose turn it is. Legal or not, the turn passes."""
        self.puzzle.require_move(cell, value)
        if value == BLANK or self.grid[cell] != BLANK:
            raise UsageError(
                "turn-cell", "A turn puts a symbol in an empty cell; choose again for {cell}.", cell=cell_name(cell)
            )
        if value != self.puzzle.solution[cell]:
            grid, turn = self.grid, Turn(self.to_play, cell, value, False, 0, _ILLEGAL_POINTS)
        else:
            grid = self.grid.replace({cell: value})
            lines = (BLANK not in grid.rows[cell[0]]) + (BLANK not in grid.columns[cell[1]])
            turn = Turn(self.to_play, cell, value, True, lines, _SYMBOL_POINTS + _LINE_POINTS * lines)
        return Battle(self.puzzle, grid, (*self.turns, turn))


def judge_battle(puzzle: Playable, moves: Iterable[Move]) -> tuple[Battle, tuple[str | None, ...]]:
    """The battle after these moves, and for each the reason why it was overruled, or None.

    An overruled move, such as a second tap or one made in a stale tab, costs neither points nor a turn.
    """
    battle = Battle(puzzle, puzzle.clues)
    overruled: list[str | None] = []
    for move in moves:
        try:
            battle = _after(battle, move)
        except UsageError as objection:
            overruled.append(str(objection))
        else:
            overruled.append(None)
    return battle, tuple(overruled)


def _after(battle: Battle, move: Move) -> Battle:
    if move.turn != len(battle.turns):
        raise UsageError("turn-taken", "That turn had already been taken, so the move was not counted.")
    tried = any((turn.cell, turn.value, turn.legal) == (move.cell, move.value, False) for turn in battle.turns)
    if tried and not move.carried_over:
        raise UsageError(
            "turn-refused-before",
            "That symbol was already refused in {cell}, so it was not counted again.",
            cell=cell_name(move.cell),
        )
    return battle.play(move.cell, move.value)
