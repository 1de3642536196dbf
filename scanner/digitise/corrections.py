"""The file that the review sheet saves, and what it does to a puzzle."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scanner.digitise.items import Item, item_of
from scanner.errors import ScannerError, UnreadableError
from scanner.formats import json_files
from scanner.formats.puzzle_files import decode
from scanner.inputs.opening import open_input
from scanner.pipeline.assessment import judge
from scanner.puzzle.grid import Grid, hand_cells

SCHEMA = 1
Correction = dict[str, Any]  # `rows` and `hand` as in the report, and `discard` for a grid that is no puzzle


def read_corrections(path: str) -> dict[str, Correction]:
    """By the key of the puzzle that each is for."""
    try:
        with open_input(path) as opened:
            documents = list(json_files.parse(decode(opened.stream.read()))) if opened.kind == "text" else []
        match documents:
            case [{"corrections": list(corrections)} as document]:
                json_files.require_known_schema(document, SCHEMA)
                return dict(map(_checked, corrections))
        raise UnreadableError("It is not a file of corrections. Save one from the review sheet.")
    except ScannerError as error:
        raise UnreadableError(f"{path}: {error}") from error


def _checked(correction: Any) -> tuple[str, Correction]:
    match correction:
        case {"key": str(key), "rows": list(rows), "hand": list(hand)} if key.isascii():
            if hand_cells(Grid(rows), hand) is not None:
                return key, {"rows": rows, "hand": hand, "discard": correction.get("discard") is True}
    raise UnreadableError("Each correction needs a key, and rows and hand of one shape. Save the file again.")


def fits(correction: Correction, item: Item) -> bool:
    return (len(correction["rows"]), len(correction["rows"][0])) == (item.record.clues.height, item.record.clues.width)


def corrected(item: Item, correction: Correction, laws: Mapping[str, bool]) -> Item:
    """The item as a person has vouched for it: judged afresh, and free of doubts."""
    grid, old = Grid(correction["rows"]), item.record
    hand = hand_cells(grid, correction["hand"]) or ()
    puzzle = judge(grid, hand=hand, strict=laws["strict"], allow_duplicates=laws["allow_duplicates"])
    judged = item_of(puzzle)
    record = replace(judged.record, style=old.style, caption=old.caption, source=old.source, page=old.page)
    return replace(item, record=record, troubles=judged.troubles)
