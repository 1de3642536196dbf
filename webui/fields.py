"""Typed access to what a request holds. A bad field raises UsageError, with its name and what it should be."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from datetime import date
from typing import Annotated, Any, Self

from flask import request
from pydantic import BaseModel, ValidateAs, ValidationError, ValidationInfo, WrapValidator, model_validator

from scanner.errors import UsageError
from scanner.formats.values import read_points, read_size
from scanner.geometry import Point
from scanner.limits import MAX_SIDE
from scanner.messages import LANGUAGES, say, speak
from scanner.puzzle.grid import Cell, Grid
from scanner.puzzle.rules import Rules
from scanner.puzzle.signs import Pair, checked_pair
from scanner.puzzle.symbols import STYLES
from scanner.styles import Style

MAX_FIELD_BYTES = 1_000_000


def expecting(words: str, holds: Callable[[Any], object] = lambda _: True, *, any_case: bool = False) -> WrapValidator:
    """Refuse a field, with these words for what it must be, unless it is of its type and `holds`."""

    def check(value: Any, typed: Callable[[Any], Any], info: ValidationInfo) -> Any:
        try:
            if holds(value := typed(value.lower() if any_case and isinstance(value, str) else value)):
                return value
        except ValidationError as error:
            if own := _own_error(error):
                raise own from None
        raise _bad(info.field_name, words)

    return WrapValidator(check)


def _own_error(error: ValidationError) -> UsageError | None:
    cause = error.errors()[0].get("ctx", {}).get("error")
    return cause if isinstance(cause, UsageError) else None


def whole(least: int, most: int) -> WrapValidator:
    words = say("field-whole", "a whole number from {least} to {most}", least=least, most=most)
    return expecting(words, lambda number: least <= number <= most)


def one_of(choices: Collection[str]) -> WrapValidator:
    words = say("field-choice", "one of {choices:comma}", choices=tuple(choices))
    return expecting(words, choices.__contains__, any_case=True)


def at_most(most: int) -> WrapValidator:
    return expecting(say("field-list", "a list of at most {most}", most=most), lambda items: len(items) <= most)


Text = Annotated[str, expecting(say("field-text", "text"))]
Flag = Annotated[bool, expecting(say("field-flag", "true or false"))]
Day = Annotated[date, expecting(say("field-date", "a date such as 2027-01-31"))]
Count = Annotated[int, whole(0, 10**9)]
StyleName = Annotated[Style, one_of(STYLES)]
Signs = Annotated[tuple[Any, ...], at_most(2 * MAX_SIDE**2)]
Rows = Annotated[
    Grid,
    ValidateAs(list | str, Grid),
    expecting(say("field-rows", "a list of rows, each a string of 0, 1 and '.' for a blank")),
]


class Model(BaseModel):
    """A JSON object, a form or a query string. Null and empty values count as absent."""

    @model_validator(mode="before")
    @classmethod
    def _present(cls, values: object) -> dict[str, Any]:
        given = Fields(values)._values
        return {
            name: given.get(name) for name, field in cls.model_fields.items() if name in given or field.is_required()
        }

    @classmethod
    def of(cls, values: object) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            name = ".".join(map(str, error.errors()[0]["loc"]))
            raise _own_error(error) or _bad(name, say("field-as-given", "as the scanner gave it")) from None

    @classmethod
    def of_body(cls) -> Self:
        return cls.of(Fields.of_body()._values)


class Fields:
    """A JSON object, a form or a query string. Null and empty values count as absent."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, Mapping):
            raise UsageError(
                say("not-json-object", 'Send a JSON object, such as {{"rows": ["11..", "..0.", "....", ".1.."]}}.')
            )
        self._values = {name: value for name, value in values.items() if value not in (None, "")}

    @classmethod
    def parse(cls, text: str | bytes) -> "Fields":
        try:
            values = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise UsageError(
                say("request-not-json", "The request is not valid JSON ({error}).", error=error)
            ) from error
        return cls(values)

    @classmethod
    def of_body(cls) -> "Fields":
        """The body as JSON, whatever its Content-Type claims."""
        request.max_content_length = MAX_FIELD_BYTES
        return cls.parse(request.get_data()).heed_language()

    @classmethod
    def of_form(cls) -> "Fields":
        return cls(request.form).heed_language()

    def heed_language(self) -> "Fields":
        """Answer the request in the language of the field `lang`, if there is one."""
        if "lang" in self:
            speak(self.choice("lang", LANGUAGES))
        return self

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str, default: str = "") -> str:
        value = self._values.get(name, default)
        if not isinstance(value, str):
            raise _bad(name, say("field-text", "text"))
        return value

    def choice(self, name: str, choices: Collection[str], default: str = "") -> Any:
        value = self._values.get(name, default)
        if not isinstance(value, str) or value.lower() not in choices:
            raise _bad(name, say("field-choice", "one of {choices:comma}", choices=tuple(choices)))
        return value.lower()

    def flag(self, name: str) -> bool:
        value = str(self._values.get(name, False)).lower()
        if value not in ("1", "true", "on", "yes", "0", "false", "off", "no"):
            raise _bad(name, say("field-flag", "true or false"))
        return value in ("1", "true", "on", "yes")

    def rules(self) -> Rules:
        return Rules(self.flag("strict"), self.flag("allow_duplicates"))

    def whole(self, name: str, least: int, most: int, default: int | None = None) -> int:
        value = str(self._values.get(name, default))
        if not re.fullmatch(r"[0-9]{1,15}", value) or not least <= int(value) <= most:
            raise _bad(name, say("field-whole", "a whole number from {least} to {most}", least=least, most=most))
        return int(value)

    def items(self, name: str, most: int) -> list[Any]:
        value = self._values.get(name, [])
        if not isinstance(value, list) or len(value) > most:
            raise _bad(name, say("field-list", "a list of at most {most}", most=most))
        return value

    def objects(self, name: str, most: int) -> list["Fields"]:
        return [Fields(item) for item in self.items(name, most)]

    def puzzles(self, name: str, most: int) -> list["Fields"]:
        """A list of puzzles, or one puzzle, or only its rows."""
        match self._values.get(name):
            case Mapping():
                return [self.object(name)]
            case str() | [str(), *_]:
                return [Fields({"rows": self._values[name]})]
        return self.objects(name, most)

    def object(self, name: str) -> "Fields":
        return Fields(self._values.get(name, {}))

    def grid(self, name: str) -> Grid:
        value = self._values.get(name)
        if not isinstance(value, list | str):
            raise _bad(name, say("field-rows", "a list of rows, each a string of 0, 1 and '.' for a blank"))
        return Grid(value)

    def signed_grid(self, name: str) -> Grid:
        """With the `signs` that stand beside it."""
        return self.grid(name).with_signs(self.items("signs", 2 * MAX_SIDE**2))

    def walls(self, name: str, grid: Grid) -> list[Pair]:
        return [checked_pair(item, grid.height, grid.width) for item in self.items(name, 2 * MAX_SIDE**2)]

    def cells(self, name: str, grid: Grid) -> tuple[Cell, ...]:
        return tuple(_cell(name, item, grid) for item in self.items(name, MAX_SIDE**2))

    def size(self, name: str) -> tuple[int, int] | None:
        if name not in self:
            return None
        if not (size := read_size(self._as_text(name))):
            raise _bad(name, say("field-size", "rows and columns, such as 10x10"))
        return size

    def points(self, name: str, count: int) -> tuple[Point, ...]:
        if not (points := read_points(self._as_text(name), count)):
            raise _bad(
                name, say("field-points", "{numbers} numbers: x and y, {count} times", numbers=2 * count, count=count)
            )
        return points

    def _as_text(self, name: str) -> str:
        try:
            return str(self._values.get(name, ""))
        except RecursionError:
            return ""


def _cell(name: str, value: Any, grid: Grid) -> Cell:
    match value:
        case [int(row), int(column)] if 0 <= row < grid.height and 0 <= column < grid.width:
            return int(row), int(column)
    raise _bad(
        name,
        say(
            "field-cell", "[row, column] from 0, within the {height}x{width} grid", height=grid.height, width=grid.width
        ),
    )


def _bad(name: str | None, expected: str) -> UsageError:
    return UsageError(say("bad-field", "The field '{name}' must be {expected}.", name=name, expected=expected))
