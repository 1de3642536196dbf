import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scanner.errors import UsageError
from scanner.game.battle import Battle, Move, judge_battle
from scanner.game.playable import Playable
from scanner.puzzle.grid import Grid

CLUES = Grid("..10 .001 0011 1100")


def start(clues):
    return Battle(Playable.of(clues), clues)


def test_a_battle_to_its_end():
    battle = start(CLUES).play((0, 0), "0")
    assert (battle.scores, battle.to_play) == ((10, 0), 1)
    battle = battle.play((0, 1), "0")
    assert (battle.scores, battle.to_play, battle.grid[0, 1], battle.winner) == ((10, -150), 0, ".", None)
    battle = battle.play((0, 1), "1").play((1, 0), "1")
    assert (battle.scores, battle.over, battle.winner) == ((220, 60), True, 0)


def test_one_line_earns_one_hundred_and_level_scores_are_a_draw():
    assert start(CLUES).play((1, 0), "1").scores == (110, 0)
    battle = start(Grid(".110 1.01 0011 1100")).play((0, 0), "0").play((1, 1), "0")
    assert (battle.over, battle.winner) == (True, None)


@pytest.mark.parametrize(("cell", "value"), [((0, 0), "0"), ((0, 2), "1"), ((0, 1), ".")])
def test_a_turn_needs_an_empty_cell_and_a_symbol(cell, value):
    with pytest.raises(UsageError):
        start(CLUES).play((0, 0), "0").play(cell, value)


PUZZLE = Playable.of(Grid(".1.0 ..0. .0.. 11.0"))
presses = st.lists(st.tuples(st.tuples(st.integers(0, 3), st.integers(0, 3)), st.sampled_from("01")), max_size=40)
seeded = settings(derandomize=True, max_examples=60, deadline=None)


def pressed(moves, cell, value, behind=0):
    """The record after a press on a screen that is so many turns behind."""
    return [*moves, Move(len(judge_battle(PUZZLE, moves)[0].turns) - behind, cell, value)]


@seeded
@given(presses, st.integers(0, 1))
def test_second_taps_and_stale_tabs_change_nothing(presses, behind):
    calm, hasty = [], []
    for cell, value in presses:
        calm = pressed(calm, cell, value)
        hasty = pressed(pressed(hasty, cell, value), cell, value, behind)
        hasty = pressed(hasty, cell[::-1], value, behind=1)
    assert judge_battle(PUZZLE, hasty)[0] == judge_battle(PUZZLE, calm)[0]


@seeded
@given(presses)
def test_the_points_are_those_of_the_grid_and_of_each_wrong_symbol_once(presses):
    moves = []
    for cell, value in presses:
        moves = pressed(moves, cell, value)
    battle, overruled = judge_battle(PUZZLE, moves)
    counted = [move for move, reason in zip(moves, overruled, strict=True) if not reason]
    wrong = {(move.cell, move.value) for move in counted if move.value != PUZZLE.solution[move.cell]}
    right = {cell: value for cell, value in presses if value == PUZZLE.solution[cell]}
    assert battle.grid == PUZZLE.clues.replace(right)
    placed = len(battle.grid.marks()) - len(PUZZLE.clues.marks())
    lines = sum("." not in line for line in (*battle.grid.rows, *battle.grid.columns))
    assert sum(battle.scores) == 10 * placed + 100 * lines - 150 * len(wrong)
    assert battle.to_play == (placed + len(wrong)) % 2


def test_a_repeat_that_was_charged_in_a_version_1_record_stays_charged():
    moves = [Move(turn, (0, 0), "1", carried_over=True) for turn in range(2)]
    assert judge_battle(PUZZLE, moves)[0].scores == (-150, -150)
