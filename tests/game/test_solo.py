import pytest

from scanner.errors import UsageError
from scanner.game.solo import Solo
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import Grid
from scanner.puzzle.hints import walk

CLUES = Grid(".1.0 ..0. .0.. 11.0")


def finished(game):
    for move in walk(game.grid):
        game = game.place(move.cell, move.value)
    return game


def test_a_clean_game_scores_in_full():
    assert Solo.start(CLUES).score(30) is None
    game = finished(Solo.start(CLUES))
    assert game.score(30).total == 250 + 20 + 500 + 300
    with pytest.raises(UsageError, match="solved"):
        game.undo(CLUES)


def test_undo_does_not_wipe_an_illegal_placement():
    game = Solo.start(CLUES).place((3, 2), "1").undo(CLUES)
    assert (game.grid, game.illegal_placements) == (CLUES, 1)
    assert finished(game).score(30).flawless == 0


def test_a_wrong_symbol_that_breaks_no_law_is_not_illegal():
    assert Solo.start(CLUES).place((2, 2), "0").illegal_placements == 0


@pytest.mark.parametrize(
    ("cell", "value", "cause"), [((0, 1), "0", "clue"), ((-1, 0), "0", "outside"), ((0, 0), "X", "not a symbol")]
)
def test_impossible_moves_are_refused(cell, value, cause):
    with pytest.raises(UsageError, match=cause):
        Solo.start(CLUES).place(cell, value)


def test_in_competition_only_a_shield_removes_a_symbol():
    game = Solo.start(CLUES, competition=True).place((2, 2), "0").place((0, 0), "0")
    with pytest.raises(UsageError, match="stays"):
        game.place((2, 2), ".")
    with pytest.raises(UsageError, match="no undo"):
        game.undo(CLUES)
    game = game.spend("clear")
    assert (game.grid, game.aid.cells, game.shields_left) == (CLUES.replace({(0, 0): "0"}), ((2, 2),), 2)


def test_there_are_three_shields():
    game = Solo.start(CLUES).spend("highlight")
    assert game.grid == CLUES
    assert game.aid.cells == ((3, 2),)
    game = game.spend("uniqueness").spend("clear")
    with pytest.raises(UsageError, match="spent"):
        game.spend("clear")


def test_the_uniqueness_check_names_equal_lines():
    game = Solo.start(CLUES, Grid("1100 .... .... ..0.")).spend("uniqueness")
    assert game.aid.message == "Rows 1 and 4 are the same."


def test_law_3_deductions_are_counted_once():
    clues = generate(8, "hard", seed=1).clues
    moves = list(walk(clues))
    assert len(finished(Solo.start(clues)).law_3_cells) == sum(move.tier == 3 for move in moves) > 0
    game = Solo.start(clues)
    for move in moves[:-1]:
        game = game.place(move.cell, move.value).undo(game.grid).place(move.cell, move.value)
    assert len(game.law_3_cells) == sum(move.tier == 3 for move in moves)


@pytest.mark.parametrize(
    ("clues", "cause"),
    [(".... .... .... ....", "more than one"), ("000. .... .... ....", "no solution"), ("01 10", "full")],
)
def test_only_a_proper_puzzle_can_be_played(clues, cause):
    with pytest.raises(UsageError, match=cause):
        Solo.start(Grid(clues))
