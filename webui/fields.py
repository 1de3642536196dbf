"""What a request holds, as pydantic models. A bad field raises UsageError, with its name and what it should be."""

import json
from collections.abc import Callable, Collection, Mapping
from datetime import date
from typing import Annotated, Any, Literal, Self, get_args

from flask import g, request
from pydantic import AfterValidator, BaseModel, ValidateAs, ValidationError, WrapValidator, conint, model_validator

from scanner.errors import UsageError
from scanner.formats.values import read_points, read_size
from scanner.geometry import Point
from scanner.limits import MAX_PAGES_IN_STEPS, MAX_SIDE
from scanner.messages import LANGUAGES, language, say, speak
from scanner.puzzle.grid import Cell, Grid
from scanner.puzzle.rules import Rules
from scanner.puzzle.signs import Pair, checked_pair
from scanner.puzzle.symbols import STYLES
from scanner.styles import Style
from webui import replies

MAX_FIELD_BYTES = 1_000_000


def expecting(
    words: str, holds: Callable[[Any], object] = lambda _: True, read: Any = None, sent_as: Any = None
) -> WrapValidator:
    """Refuse a field, with these words for what it must be, unless what `read` makes of it has its type and `holds`.

    OpenAPI shows it as `sent_as`, where its type says too little.
    """

    def check(value: Any, typed: Callable[[Any], Any], info: Any) -> Any:
        try:
            if holds(value := typed(read(value) if read else value)):
                return value
        except (ValidationError, RecursionError) as error:
            _raise_our_own(error)
        raise _bad(info.field_name, words)

    return WrapValidator(check, sent_as) if sent_as else WrapValidator(check)


def _raise_our_own(error: Exception) -> None:
    """Pydantic wraps the errors that a validator raises."""
    cause = isinstance(error, ValidationError) and error.errors()[0].get("ctx", {}).get("error")
    if isinstance(cause, UsageError):
        raise cause from None


def _bad(name: str, expected: str) -> UsageError:
    return UsageError("bad-field", "The field '{name}' must be {expected}.", name=name, expected=expected)


def between(least: int, most: int) -> WrapValidator:
    words = say("field-whole", "a whole number from {least} to {most}", least=least, most=most)
    return expecting(words, lambda number: least <= number <= most, sent_as=conint(ge=least, le=most))


def one_of(choices: Collection[str]) -> WrapValidator:
    words = say("field-choice", "one of {choices:comma}", choices=tuple(choices))
    return expecting(words, choices.__contains__, lambda value: str(value).lower(), Literal[*choices])


def at_most(most: int, sent_as: Any = None) -> WrapValidator:
    """The length is checked before any work is spent on the items."""
    words = say("field-list", "a list of at most {most}", most=most)
    return expecting(
        words, read=lambda items: items if isinstance(items, list) and len(items) <= most else None, sent_as=sent_as
    )


def _in_grid(check: Callable[[Any, Grid, str], Any]) -> AfterValidator:
    """For each item of a list that follows the field `rows`."""
    return AfterValidator(
        lambda items, info: tuple(
            check(item, info.data["rows"], info.field_name) for item in items if "rows" in info.data
        )
    )


def cell_in(value: Any, grid: Grid, name: str) -> Cell:
    match value:
        case [int(row), int(column)] if 0 <= row < grid.height and 0 <= column < grid.width:
            return int(row), int(column)
    words = say(
        "field-cell", "[row, column] from 0, within the {height}x{width} grid", height=grid.height, width=grid.width
    )
    raise _bad(name, words)


def _wall_in(value: Any, grid: Grid, _: str) -> Pair:
    return checked_pair(value, grid.height, grid.width)


_A_SIZE = say("field-size", "rows and columns, such as 10x10")
_FOUR_POINTS = say("field-points", "{numbers} numbers: x and y, {count} times", numbers=8, count=4)
_SOME_ROWS = say("field-rows", "a list of rows, each a string of 0, 1 and '.' for a blank")

Text = Annotated[str, expecting(say("field-text", "text"))]
Flag = Annotated[bool, expecting(say("field-flag", "true or false"))]
Day = Annotated[date, expecting(say("field-date", "a date such as 2027-01-31"))]
Count = Annotated[int, between(0, 10**9)]
PageNumber = Annotated[int, between(1, MAX_PAGES_IN_STEPS)]
StyleName = Annotated[Style, one_of(STYLES)]
Size = Annotated[tuple[int, int], expecting(_A_SIZE, read=lambda value: read_size(str(value)), sent_as=str)]
Corners = Annotated[
    tuple[Point, ...], expecting(_FOUR_POINTS, read=lambda value: read_points(str(value), 4), sent_as=str)
]
Rows = Annotated[Grid, ValidateAs(list | str, Grid), expecting(_SOME_ROWS, sent_as=list[str] | str)]
Signs = Annotated[tuple[Any, ...], at_most(2 * MAX_SIDE**2, list[replies.Sign])]
Cells = Annotated[tuple[Any, ...], at_most(MAX_SIDE**2, list[Cell]), _in_grid(cell_in)]
Walls = Annotated[tuple[Any, ...], at_most(2 * MAX_SIDE**2, list[Pair]), _in_grid(_wall_in)]


class Model(BaseModel):
    """A JSON object, a form or a query string."""

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, values: Any, info: Any) -> dict[str, Any]:
        """A required field is always passed on, so that its own words say what is missing."""
        given, known = _present(values), {*cls.model_fields, *cls.carried(values), "lang"}
        info.context.update((name, cls.model_fields) for name in values if name not in known)
        return dict.fromkeys(cls.required()) | given

    @classmethod
    def carried(cls, values: Mapping[str, Any]) -> Collection[str]:
        """Where the values are one of our own replies, its keys: that may come back whole."""
        return replies.Report.__annotations__ if "schema" in values else ()

    @classmethod
    def required(cls) -> set[str]:
        return {name for name, field in cls.model_fields.items() if field.is_required()}

    @classmethod
    def sent(cls) -> object:
        return json_body(MAX_FIELD_BYTES) if request.method == "POST" else request.args

    @classmethod
    def of(cls, values: object, unknown: dict[str, Any] | None = None) -> Self:
        """`unknown` gets each name that is no field, at any depth, with the fields that there are in its place."""
        try:
            return cls.model_validate(values, context={} if unknown is None else unknown)
        except ValidationError as error:
            _raise_our_own(error)
            name = ".".join(map(str, error.errors()[0]["loc"]))
            raise _bad(name, say("field-as-given", "as the scanner gave it")) from None


def models_of(view: Callable[..., Any]) -> tuple[type[Model], ...]:
    asked = view.__annotations__["asked"]
    return get_args(asked) or (asked,)


def read_request(*models: type[Model]) -> Model:
    """As the first of the models whose required fields it has, or else as the last."""
    values = models[0].sent()
    heed_language(values)
    fitting = next((model for model in models if model.required() <= _present(values).keys()), models[-1])
    return fitting.of(values, g.setdefault("unknown_fields", {}))


def _present(values: object) -> dict[str, Any]:
    """Null and empty values count as absent."""
    if not isinstance(values, Mapping):
        raise UsageError("not-json-object", 'Send a JSON object, such as {{"rows": ["11..", "..0.", "....", ".1.."]}}.')
    return {name: value for name, value in values.items() if value not in (None, "")}


class Language(Model):
    lang: Annotated[str, one_of(LANGUAGES)] | None = None


def heed_language(values: object) -> None:
    speak(Language.of(values).lang or language())


class Laws(Model):
    strict: Flag = False
    allow_duplicates: Flag = False

    @property
    def rules(self) -> Rules:
        return Rules(self.strict, self.allow_duplicates)


def json_body(most_bytes: int) -> Any:
    """Whatever its Content-Type claims."""
    request.max_content_length = most_bytes
    return parsed(request.get_data())


def parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError, RecursionError) as error:
        raise UsageError("request-not-json", "The request is not valid JSON ({error}).", error=error) from error
