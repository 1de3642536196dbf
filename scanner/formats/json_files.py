"""JSON and JSON Lines: our versioned records, the reports of `solve --json`, and other programs' plain objects."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, get_args

from scanner.errors import ScannerError, UnreadableError, UsageError
from scanner.formats.text import typed
from scanner.inputs.words import tidy_words
from scanner.messages import say
from scanner.puzzle.grid import BLANK, Cell, Grid, hand_cells
from scanner.record import Record, split_marks
from scanner.styles import Style

SCHEMA = 2  # the newest; only puzzles with signs need it
_GRID_KEYS = ("clues", "rows", "grid", "puzzle", "board", "cells", "problem", "task")
_OWN_KEYS = ("clues", "entries")
_DEEPEST = 8
_START = re.compile(r'(\[\s*+)?\{\s*+["}]')
_SPACE = re.compile(r"(?:\s++|(?:#|//|```)[^\r\n]*+)*+")


def to_dict(record: Record) -> dict[str, Any]:
    return {
        "source": record.source,
        "page": record.page,
        "caption": record.caption,
        "number": record.number,
        "grade": record.grade,
        "style": record.style,
        "clues": list(record.clues.rows),
        **({"signs": [sign.to_dict() for sign in record.clues.signs]} if record.clues.signs else {}),
        "entries": list(record.entries.rows) if record.entries else None,
        "solution": list(record.solution.rows) if record.solution else None,
        "difficulty": record.difficulty,
        "effort": record.effort,
        "doubts": [list(cell) for cell in record.doubts],
        "duplicates_allowed": record.duplicates_allowed,
        "copy_of": record.copy_of,
        "answer_from": record.answer_from,
    }


def schema_of(*records: Record) -> int:
    """A reader of schema 1 would ignore signs and solve another puzzle, so it is made to refuse them."""
    return SCHEMA if any(record.clues.signs for record in records) else 1


def write_document(records: list[Record]) -> str:
    """One puzzle to a line, so that the file is easy to search and to compare."""
    puzzles = ",\n".join(f"  {json.dumps(to_dict(record))}" for record in records)
    return f'{{"schema": {schema_of(*records)}, "puzzles": [\n{puzzles}\n]}}\n'


def write_lines(records: list[Record]) -> str:
    return "".join(json.dumps({"schema": schema_of(record), **to_dict(record)}) + "\n" for record in records)


def recognises(content: str) -> bool:
    """Whether a text opens with an object. Bare lists are left to the reader of typed grids."""
    return bool(_START.match(content, _skip(content, 0)))


def _skip(content: str, position: int) -> int:
    """Past white space, and the comments and Markdown fences that people leave around JSON."""
    found = _SPACE.match(content, position)
    return found.end() if found else position


def read(content: str) -> list[Record]:
    return [record for value in parse(content) for record in _search(value, None, 0)]


def parse(content: str) -> Iterator[Any]:
    """Each JSON value in a text, however many there are and wherever the lines break."""
    decoder, position = json.JSONDecoder(), 0
    while (position := _skip(content, position)) < len(content):
        try:
            value, position = decoder.raw_decode(content, position)
        except json.JSONDecodeError as error:
            raise UnreadableError(
                "json-invalid",
                "Line {lineno} is not valid JSON ({msg}, column {colno}). Mend it or save it again.",
                lineno=error.lineno,
                msg=error.msg,
                colno=error.colno,
            ) from error
        except (RecursionError, ValueError) as error:
            raise UnreadableError(
                "json-too-deep", "The JSON is nested too deeply, or holds a number too long, to be a puzzle."
            ) from error
        yield value


def require_known_schema(fields: Mapping[str, Any], known: int) -> None:
    schema = fields.get("schema", known)
    if isinstance(schema, str) and re.fullmatch(r"[0-9]{1,9}", schema):
        schema = int(schema)
    if isinstance(schema, int | float) and schema > known:
        raise UnreadableError(
            "schema-too-new",
            "The file has schema {schema}, and this version reads up to {known}. Upgrade binairo-scanner.",
            schema=schema,
            known=known,
        )


def _search(value: Any, source: Any, depth: int) -> Iterator[Record]:
    """Every object that holds a grid, wherever it is nested."""
    if isinstance(value, dict):
        fields = {key.lower(): item for key, item in value.items()}
        require_known_schema(fields, SCHEMA)
        source = fields.get("source", source)
        if key := next((key for key in _GRID_KEYS if _may_be_grid(fields.get(key))), None):
            yield _record(fields, key, source)
            return
        value = list(value.values())
    if isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            yield from _search(item, source, depth + 1)


def _may_be_grid(value: Any) -> bool:
    if isinstance(value, list):
        is_cell_list = all(isinstance(item, list) and len(item) == 2 for item in value)
        return bool(value) and not isinstance(value[0], dict) and not is_cell_list
    return isinstance(value, str) and len(value) >= 4


def _record(fields: Mapping[str, Any], key: str, source: Any) -> Record:
    found = _read_grid(fields[key], key)
    try:
        marks = found.clues.with_signs(fields.get("signs") or found.clues.signs)
    except UsageError as error:
        raise _inside("signs", error) from error
    clues, entries = split_marks(marks, _hand(fields.get("hand"), marks))
    if written := _companion(fields, "entries", marks):
        entries = written.without(clues.marks())
    solution = _companion(fields, "solution", marks)
    page, style = fields.get("page"), fields.get("style")
    number = fields.get("number") if key == "clues" else None  # a report's is only the puzzle's place in it
    repeats = fields.get("duplicates_allowed") is True and not fields.get("duplicates_assumed")  # a guess stays one
    lists = ("doubtful" if "doubtful" in fields else "doubts", "corrected")  # a report's `doubts` are no bare cells
    doubts = (cell for name in lists for cell in _cells(fields, name, marks))
    return replace(
        found,
        clues=clues,
        entries=entries,
        solution=solution,
        style=style if style in get_args(Style) else None if key == "clues" else found.style,
        caption=_words(fields.get("caption") or fields.get("title")),
        number=number if type(number) is int and 0 <= number < 10**6 else None,
        grade=_words(fields.get("grade")),
        source=source if isinstance(source, str) else None,
        page=page if type(page) is int else None,
        difficulty=_words(fields.get("difficulty")),
        effort=effort if type(effort := fields.get("effort")) is int else None,
        doubts=tuple(dict.fromkeys(doubts)),
        duplicates_allowed=found.duplicates_allowed or repeats,
        copy_of=_words(fields.get("copy_of"), limit=1000),
        answer_from=_words(fields.get("answer_from"), limit=1000),
    )


def _words(value: Any, limit: int = 200) -> str | None:
    return tidy_words(value, limit) if isinstance(value, str) else None


def _inside(key: str, error: ScannerError) -> ScannerError:
    kind = UnreadableError if isinstance(error, UsageError) else type(error)
    return kind(say("in-key", 'In "{key}": {error}', key=key, error=error))


def _read_grid(value: Any, key: str) -> Record:
    """A string, a list of rows or a list of cells, spelled in any way that a text file may be."""
    is_plain = isinstance(value, list) and all(isinstance(row, str) and not row.strip("01.") for row in value)
    try:
        if is_plain and (len(value[0]) > 1 or key in _OWN_KEYS):
            return Record(Grid(value), style="digits")
        found = typed.read(_as_text(value))
    except ScannerError as error:
        raise _inside(key, error) from error
    if len(found) != 1:
        raise UnreadableError(
            "json-not-a-grid", "\"{key}\" is not one grid. Give a list of rows, each a string of 0, 1 and '.'.", key=key
        )
    return found[0]


def _as_text(value: Any) -> str:
    def cell(item: Any) -> str:
        return str(item).strip() or BLANK if isinstance(item, str | int | float) else BLANK if item is None else "!"

    if not isinstance(value, list):
        return value if isinstance(value, str) else ""
    if all(isinstance(row, list) for row in value):
        return "\n".join(",".join(map(cell, row)) for row in value)
    if all(isinstance(row, str) and len(row) > 2 for row in value):
        return "\n".join(value)
    return ",".join(map(cell, value))


def _companion(fields: Mapping[str, Any], key: str, clues: Grid) -> Grid | None:
    if not fields.get(key):
        return None
    grid = _read_grid(fields[key], key).clues
    if grid.size_name != clues.size_name:
        raise UnreadableError(
            "json-other-size",
            '"{key}" is {size} and its puzzle is {wanted}. Correct it.',
            key=key,
            size=grid.size_name,
            wanted=clues.size_name,
        )
    return grid.with_signs(clues.signs)


def _hand(value: Any, marks: Grid) -> frozenset[Cell]:
    cells = hand_cells(marks, value) if value else frozenset()
    if cells is None:
        raise UnreadableError(
            "json-hand", '"hand" must have the shape of its puzzle, with h for an entry. Correct or remove it.'
        )
    return cells


def _cells(fields: Mapping[str, Any], key: str, grid: Grid) -> Iterator[Cell]:
    value = fields.get(key) or []
    for item in value if isinstance(value, list) else [value]:
        match item:
            case [int(row), int(column)] if 0 <= row < grid.height and 0 <= column < grid.width:
                yield row, column
            case _:
                raise UnreadableError(
                    "json-cells", '"{key}" must list cells of the grid as [row, column], counted from 0.', key=key
                )
