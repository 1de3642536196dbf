import pytest

from scanner.errors import UsageError
from scanner.game.arena import HandIn, Verification, rank, verify
from scanner.game.playable import Playable
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import OTHER, Grid

PUZZLE = Playable.of(generate(8, "easy", seed=1).clues)
RIGHT = PUZZLE.solution
WRONG = RIGHT.replace({(0, 0): OTHER[RIGHT[0, 0]], (0, 1): "."})


def table(*hand_ins, **options):
    return [(row.place, row.hand_in.player) for row in rank(PUZZLE, hand_ins, **options)]


def test_a_grid_is_verified_in_counts():
    assert verify(PUZZLE, RIGHT).accepted
    assert verify(PUZZLE, WRONG) == Verification(wrong=1, empty=1)
    with pytest.raises(UsageError, match="sheet of this puzzle"):
        verify(PUZZLE, Grid("01 10"))


def test_the_first_right_grid_wins_the_match_and_the_best_score_is_master():
    hand_ins = [
        HandIn("wrong", WRONG, 50),
        HandIn("helped", RIGHT, 150, shields_spent=1),
        HandIn("clean", RIGHT, 200),
        HandIn("first", RIGHT, 100, shields_spent=3),
    ]
    rows = [(r.hand_in.player, r.score and r.score.total, r.wins_match, r.is_master) for r in rank(PUZZLE, hand_ins)]
    assert rows == [
        ("first", 590, True, False),
        ("clean", 1_360, False, True),
        ("helped", 770, False, False),
        ("wrong", None, False, False),
    ]


def test_ties_go_to_time_then_to_law_3_deductions():
    hand_ins = HandIn("slow", RIGHT, 202), HandIn("plain", RIGHT, 201), HandIn("law 3", RIGHT, 201, law_3_deductions=1)
    assert table(HandIn("first", RIGHT, 9), *hand_ins) == [(1, "first"), (2, "law 3"), (3, "plain"), (4, "slow")]


def test_a_full_tie_shares_the_place():
    assert table(HandIn("a", RIGHT, 60), HandIn("b", RIGHT, 60), HandIn("c")) == [(1, "a"), (1, "b"), (3, "c")]


def test_a_sprint_ends_with_its_countdown():
    rows = rank(PUZZLE, [HandIn("late", RIGHT, 121), HandIn("none")], countdown=120)
    assert not any(row.score or row.wins_match or row.is_master for row in rows)
    assert table(HandIn("late", RIGHT, 121), HandIn("just", RIGHT, 120), countdown=120) == [(1, "just"), (2, "late")]


@pytest.mark.parametrize("players", [1, 5])
def test_two_to_four_play(players):
    with pytest.raises(UsageError, match="2 to 4"):
        rank(PUZZLE, [HandIn(str(player)) for player in range(players)])
