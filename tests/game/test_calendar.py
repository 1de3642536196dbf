from datetime import date, timedelta

import pytest

from scanner.game.calendar import daily, day_of, schedule, streak

MONDAY = date(2024, 12, 30)


def days(*offsets):
    return [MONDAY + timedelta(offset) for offset in offsets]


def test_a_week_of_daily_puzzles():
    week = [(puzzle.clues.height, puzzle.difficulty) for puzzle in map(daily, days(*range(7)))]
    assert week[:6] == [(6, "easy"), (8, "easy"), (10, "medium"), (10, "medium"), (12, "hard"), (12, "hard")]
    assert week[6] in [(14, "expert"), (16, "expert")]


def test_sundays_take_turns():
    assert {schedule(day) for day in days(6, 13)} == {(14, "expert"), (16, "expert")}


def test_a_date_has_one_puzzle_for_good():
    assert daily(MONDAY).clues.rows == ("0.1.1.", "..1...", "....11", ".1.11.", "......", ".1....")
    assert daily(MONDAY) != daily(MONDAY + timedelta(7))


@pytest.mark.parametrize(
    ("solved", "length"), [((), 0), ((4,), 1), ((1, 2, 3), 3), ((0, 2, 3, 4, 4), 3), ((1, 2), 0), ((4, 5, 6), 1)]
)
def test_the_streak_across_a_new_year(solved, length):
    assert streak(days(*solved), today=MONDAY + timedelta(4)) == length


def test_a_daily_puzzle_is_known_by_its_clues():
    day = date(2027, 1, 6)
    clues = daily(day).clues
    assert [day_of(clues, date(2027, 1, today)) for today in (4, 5, 6, 20, 21)] == [None, day, day, day, None]
    assert day_of(clues, date(2028, 1, 1), claimed=day) == day
    assert day_of(clues, date(2028, 1, 1), claimed=date(2027, 1, 7)) is None
    assert day_of(clues, date.min) is day_of(clues, date.max) is None
