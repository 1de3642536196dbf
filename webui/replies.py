"""The API's JSON replies as types. They follow from the library's own, as `to_dict` writes those."""

from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from typing_extensions import TypedDict  # before Python 3.12, pydantic refuses the standard one

from scanner import model
from scanner.messages import Message
from scanner.output.answer import Answer
from scanner.puzzle import signs
from scanner.puzzle.grid import Cell
from scanner.puzzle.laws import Violation
from scanner.puzzle.moves import Hint, Nudge
from scanner.puzzle.verdict import Note

Tone = Literal["good", "info", "doubt", "bad"]


def _object(name: str, /, **keys: Any) -> Any:
    return TypedDict(name, keys)  # type: ignore[operator]


def _list(item: Any) -> Any:
    return list[item]


def _optional(**keys: Any) -> dict[str, Any]:
    return {name: NotRequired[kind] for name, kind in keys.items()}


def _attributes(owner: type, *names: str) -> dict[str, Any]:
    """The JSON types of these fields and properties, or of all the fields."""
    fields = get_type_hints(owner)
    return {name: _in_json(fields.get(name) or _result_of(getattr(owner, name))) for name in names or fields}


def _result_of(attribute: property) -> Any:
    return get_type_hints(attribute.fget)["return"]


@cache
def _in_json(kind: Any) -> Any:
    if get_origin(kind) in (tuple, Union, UnionType):
        container: Any = tuple if get_origin(kind) is tuple else Union
        return container[tuple(map(_in_json, get_args(kind)))]
    if isinstance(kind, type) and (is_dataclass(kind) or issubclass(kind, tuple)):
        return _object(kind.__name__, **_attributes(kind) | _ADDED.get(kind, {}))
    return str if kind is Message else kind


_REASON = {"id": str | None, **_optional(words=dict[str, str])}
_ADDED: dict[type, dict[str, Any]] = {
    **dict.fromkeys((model.Failure, model.Skipped, model.Unread), _REASON),
    Violation: {"id": str},
    Note: {"id": str, "sentences": _list(_object("Sentence", id=str, text=str))},
    Hint: {"id": str, "title": str},
    Nudge: {"id": str},
}

Sign = _in_json(signs.Sign)
Puzzle = _object(
    "Puzzle",
    **_attributes(model.Puzzle, *model.PUZZLE_KEYS),
    **_optional(**_attributes(Answer, "ok", "notes", "hints", "ending"), ending_id=str | None, tone=Tone),
    **_optional(finished=bool, wrong=int, origins=list[Cell]),
)
_IGNORED = _optional(ignored=_list(_object("Ignored", field=str, id=str, message=str)))
Report = _object(
    "Report",
    schema=Literal[model.SCHEMA],
    **_attributes(model.Report, "source", "error", "skipped", "unread"),
    puzzles=_list(Puzzle),
    answers=_list(_object("PrintedAnswer", **_attributes(model.Puzzle, "page", "number", "caption"))),
    **_optional(pictures=_list(_object("Picture", page=int, size=tuple[float, float], url=str))),
    **_optional(page_count=int | None, next_page=int | None),
    **_IGNORED,
)
Generated = _object(
    "Generated", **_attributes(model.Puzzle, "rows", "signs", "difficulty", "effort", "harder_than"), **_IGNORED
)
