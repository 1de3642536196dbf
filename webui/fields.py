"""Typed access to what a request holds. A bad field raises UsageError, with its name and what it should be."""

import json
import math
import re
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from flask import request

from scanner.errors import UsageError
from scanner.limits import MAX_SIDE
from scanner.puzzle.grid import Cell, Grid
from scanner.vision.seen import Point

MAX_FIELD_BYTES = 1_000_000
_FARTHEST = 1e6  # pixels; no picture within the limits is that wide


class Fields:
    """A JSON object, a form or a query string. Null and empty values count as absent."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, Mapping):
            raise UsageError('Send a JSON object, such as {"rows": ["11..", "..0.", "....", ".1.."]}.')
        self._values = {name: value for name, value in values.items() if value not in (None, "")}

    @classmethod
    def parse(cls, text: str | bytes) -> "Fields":
        try:
            values = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise UsageError(f"The request is not valid JSON ({error}).") from error
        return cls(values)

    @classmethod
    def of_body(cls) -> "Fields":
        """The body as JSON, whatever its Content-Type claims."""
        request.max_content_length = MAX_FIELD_BYTES
        return cls.parse(request.get_data())

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str, default: str = "") -> str:
        value = self._values.get(name, default)
        if not isinstance(value, str):
            raise _bad(name, "text")
        return value

    def choice(self, name: str, choices: Collection[str], default: str = "") -> Any:
        value = self._values.get(name, default)
        if not isinstance(value, str) or value.lower() not in choices:
            raise _bad(name, f"one of {', '.join(choices)}")
        return value.lower()

    def flag(self, name: str) -> bool:
        value = str(self._values.get(name, False)).lower()
        if value not in ("1", "true", "on", "yes", "0", "false", "off", "no"):
            raise _bad(name, "true or false")
        return value in ("1", "true", "on", "yes")

    def whole(self, name: str, least: int, most: int, default: int | None = None) -> int:
        value = str(self._values.get(name, default))
        if not re.fullmatch(r"[0-9]{1,12}", value) or not least <= int(value) <= most:
            raise _bad(name, f"a whole number from {least} to {most}")
        return int(value)

    def items(self, name: str, most: int) -> list[Any]:
        value = self._values.get(name, [])
        if not isinstance(value, list) or len(value) > most:
            raise _bad(name, f"a list of at most {most}")
        return value

    def objects(self, name: str, most: int) -> list["Fields"]:
        return [Fields(item) for item in self.items(name, most)]

    def object(self, name: str) -> "Fields":
        return Fields(self._values.get(name, {}))

    def grid(self, name: str, like: Grid | None = None) -> Grid:
        value = self._values.get(name)
        if not isinstance(value, list | str):
            raise _bad(name, "a list of rows, each a string of 0, 1 and '.' for a blank")
        grid = Grid(value)
        if like and (grid.height, grid.width) != (like.height, like.width):
            raise _bad(name, f"{like.height}x{like.width}, as the puzzle is")
        return grid

    def cell(self, name: str, grid: Grid) -> Cell:
        return _cell(name, self._values.get(name), grid)

    def cells(self, name: str, grid: Grid) -> tuple[Cell, ...]:
        return tuple(_cell(name, item, grid) for item in self.items(name, MAX_SIDE**2))

    def size(self, name: str) -> tuple[int, int] | None:
        if name not in self:
            return None
        found = re.fullmatch(r"\s*([0-9]{1,2})\s*(?:[xX×]\s*([0-9]{1,2})\s*)?", str(self._values[name]))
        if not found or not all(2 <= int(side) <= MAX_SIDE for side in found.groups() if side):
            raise _bad(name, f"rows and columns from 2 to {MAX_SIDE}, such as 10x10")
        return int(found[1]), int(found[2] or found[1])

    def points(self, name: str, count: int) -> tuple[Point, ...]:
        """Pairs of numbers, however they are nested, bracketed or separated."""
        try:
            numbers = [float(word) for word in re.findall(r"[^\s,;()\[\]]+", str(self._values.get(name, "")))]
        except (ValueError, RecursionError):
            numbers = []
        if len(numbers) != 2 * count or not all(math.isfinite(each) and abs(each) < _FARTHEST for each in numbers):
            raise _bad(name, f"{2 * count} numbers: x and y, {count} times")
        return tuple(zip(numbers[::2], numbers[1::2], strict=True))

    def day(self, name: str) -> date:
        return _day(name, self._values.get(name))

    def days(self, name: str) -> list[date]:
        return [_day(name, item) for item in self.items(name, 50_000)]


def _cell(name: str, value: Any, grid: Grid) -> Cell:
    match value:
        case [int(row), int(column)] if 0 <= row < grid.height and 0 <= column < grid.width:
            return int(row), int(column)
    raise _bad(name, f"[row, column] from 0, within the {grid.height}x{grid.width} grid")


def _day(name: str, value: Any) -> date:
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise _bad(name, "a date such as 2027-01-31") from None


def _bad(name: str, expected: str) -> UsageError:
    return UsageError(f"The field '{name}' must be {expected}.")
