import pytest

from scanner.errors import UsageError
from scanner.game.battle import Battle
from scanner.puzzle.grid import Grid

CLUES = Grid("..10 .001 0011 1100")


def test_a_battle_to_its_end():
    battle = Battle.start(CLUES).play((0, 0), "0")
    assert (battle.scores, battle.to_play) == ((10, 0), 1)
    battle = battle.play((0, 1), "0")
    assert (battle.scores, battle.to_play, battle.grid[0, 1], battle.winner) == ((10, -150), 0, ".", None)
    battle = battle.play((0, 1), "1").play((1, 0), "1")
    assert (battle.scores, battle.over, battle.winner) == ((220, 60), True, 0)


def test_one_line_earns_one_hundred_and_level_scores_are_a_draw():
    assert Battle.start(CLUES).play((1, 0), "1").scores == (110, 0)
    battle = Battle.start(Grid(".110 1.01 0011 1100")).play((0, 0), "0").play((1, 1), "0")
    assert (battle.over, battle.winner) == (True, None)


@pytest.mark.parametrize(("cell", "value"), [((0, 0), "0"), ((0, 2), "1"), ((0, 1), ".")])
def test_a_turn_needs_an_empty_cell_and_a_symbol(cell, value):
    with pytest.raises(UsageError):
        Battle.start(CLUES).play((0, 0), "0").play(cell, value)
