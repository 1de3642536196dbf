import pytest

from scanner.game.scoring import Score, base_points, score


def test_a_flawless_8x8():
    # The target is 384 s, so 200 s leaves 184 s: six full steps of 30.
    result = score(8, 8, 200)
    assert result == Score(base=500, time=60, flawless=500, shields=300)
    assert result.total == sum(points for _, points in result.to_dict()["breakdown"]) == 1_360


def test_a_shield_costs_its_own_points_and_the_bonus():
    assert score(10, 10, 500, shields_spent=1).total == 1_000 + 30 + 200


def test_an_illegal_placement_costs_only_the_bonus_and_lateness_costs_nothing():
    assert score(12, 12, 5_000, illegal_placements=2).total == 2_000 + 300


@pytest.mark.parametrize(("seconds", "points"), [(570, 10), (570.5, 0), (0, 200)])
def test_only_full_30_seconds_count(seconds, points):
    assert score(10, 10, seconds).time == points


@pytest.mark.parametrize(
    ("size", "base"),
    [((6, 6), 250), ((14, 14), 4_000), ((16, 16), 8_000), ((4, 4), 250), ((8, 12), 1_000), ((20, 20), 8_000)],
)
def test_other_sizes_take_the_base_of_the_nearest_square(size, base):
    assert base_points(*size) == base
