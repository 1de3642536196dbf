import pytest

from scanner.errors import UsageError
from scanner.game.arena import Event, Seat, Table, judge_arena
from scanner.game.playable import Playable
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import OTHER, Grid

PUZZLE = Playable.of(generate(8, "easy", seed=1).clues)
RIGHT = PUZZLE.solution
WRONG = RIGHT.replace({(0, 0): OTHER[RIGHT[0, 0]], (0, 1): "."})


def ranked(*seats, countdown=None):
    return Table(PUZZLE, countdown, seats, over=True).standings


def places(*seats, **options):
    return [(row.place, row.name) for row in ranked(*seats, **options)]


def test_a_grid_is_verified_in_counts():
    sheets = [Event("sheet", 0, player, grid.rows) for player, grid in enumerate([RIGHT, WRONG, Grid("01 10")])]
    table = judge_arena(PUZZLE, "abc", [Event("start", 0), *sheets])
    right, wrong, _ = table.seats
    assert (right.verified, wrong.verified, wrong.refused.wrong, wrong.refused.empty) == (True, False, 1, 1)
    assert "sheet of this puzzle" in table.overruled[-1]
    assert table.standings == ()


def test_the_first_right_grid_wins_the_match_and_the_best_score_is_master():
    rows = ranked(
        Seat("wrong", 50),
        Seat("helped", 150, True, shields_spent=1),
        Seat("clean", 200, True),
        Seat("first", 100, True, shields_spent=3),
    )
    assert [(row.name, row.score and row.score.total, row.wins_match, row.is_master) for row in rows] == [
        ("first", 590, True, False),
        ("clean", 1_360, False, True),
        ("helped", 770, False, False),
        ("wrong", None, False, False),
    ]


def test_ties_go_to_time_then_to_law_3_deductions():
    seats = Seat("slow", 202, True), Seat("plain", 201, True), Seat("law 3", 201, True, law_3_deductions=1)
    assert places(Seat("first", 9, True), *seats) == [(1, "first"), (2, "law 3"), (3, "plain"), (4, "slow")]


def test_a_full_tie_shares_the_place():
    assert places(Seat("a", 60, True), Seat("b", 60, True), Seat("c")) == [(1, "a"), (1, "b"), (3, "c")]


def test_a_sprint_ends_with_its_countdown():
    rows = ranked(Seat("late", 121, True), Seat("none"), countdown=120)
    assert not any(row.score or row.wins_match or row.is_master for row in rows)
    assert places(Seat("late", 121, True), Seat("just", 120, True), countdown=120) == [(1, "just"), (2, "late")]


@pytest.mark.parametrize("names", ["a", "abcde"])
def test_two_to_four_play(names):
    with pytest.raises(UsageError, match="2 to 4"):
        judge_arena(PUZZLE, names, [])
