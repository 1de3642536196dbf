"""The daily puzzle, the same for everyone on a date, and the streak."""

from collections.abc import Iterable
from datetime import date

from scanner.puzzle.generator import Generated, generate
from scanner.puzzle.grid import Grid

_MONDAY_TO_SATURDAY = ((6, "easy"), (8, "easy"), (10, "medium"), (10, "medium"), (12, "hard"), (12, "hard"))


def schedule(day: date) -> tuple[int, str]:
    """The side and the difficulty of a day's puzzle. Sundays take turns at 14 and 16."""
    if day.weekday() < len(_MONDAY_TO_SATURDAY):
        return _MONDAY_TO_SATURDAY[day.weekday()]
    return (14, 16)[day.toordinal() // 7 % 2], "expert"


def daily(day: date) -> Generated:
    """The day's puzzle."""
    return generate(*schedule(day), seed=f"daily {day.toordinal()}")


def day_of(clues: Grid, today: date, claimed: date | None = None) -> date | None:
    """The day that has these clues: the `claimed` one, one of the last two weeks, or tomorrow (today further east)."""
    tomorrow = min(today.toordinal() + 1, date.max.toordinal())
    days = [claimed] if claimed and claimed.toordinal() <= tomorrow else []
    days += map(date.fromordinal, range(tomorrow, max(0, tomorrow - 16), -1))
    return next((day for day in days if schedule(day)[0] == clues.height and daily(day).clues == clues), None)


def streak(solved: Iterable[date], today: date) -> int:
    """How many days in a row are solved, up to today. Until today is over, a run up to yesterday still counts."""
    days = {day.toordinal() for day in solved}
    last = today.toordinal() if today.toordinal() in days else today.toordinal() - 1
    length = 0
    while last - length in days:
        length += 1
    return length
