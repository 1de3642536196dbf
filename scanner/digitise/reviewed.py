"""The file that the review sheet saves, and what it does to a puzzle."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from scanner.digitise.items import Item, item_of
from scanner.errors import ScannerError, UnreadableError
from scanner.formats import json_files
from scanner.formats.puzzle_files import decode
from scanner.inputs.opening import open_input
from scanner.messages import about, say
from scanner.model import Reading
from scanner.pipeline.assessment import assess
from scanner.puzzle.grid import Grid, hand_cells
from scanner.puzzle.rules import Rules

SCHEMA = 2  # the newest; only corrections with signs need it
_MOST_UNLIKE = 0.15  # of the cells of two readings of one grid; two puzzles differ in over a third
# `rows`, `hand` and perhaps `signs` as in the report, and `discard` for a grid that is no puzzle.
Correction = dict[str, Any]


def read_corrections(path: str) -> dict[str, Correction]:
    """By the key of the puzzle that each is for."""
    try:
        with open_input(path) as opened:
            documents = list(json_files.parse(decode(opened.stream.read()))) if opened.kind == "text" else []
        match documents:
            case [{"corrections": list(corrections)} as document]:
                json_files.require_known_schema(document, SCHEMA)
                return dict(map(_checked, corrections))
        raise UnreadableError(
            say("not-corrections", "It is not a file of corrections. Save one from the review sheet.")
        )
    except ScannerError as error:
        raise UnreadableError(about(path, str(error))) from error


def _checked(correction: Any) -> tuple[str, Correction]:
    match correction:
        case {"key": str(key), "rows": list(rows), "hand": list(hand)} if key.isascii():
            signs = {"signs": correction["signs"]} if "signs" in correction else {}
            if hand_cells(Grid(rows, signs.get("signs", ())), hand) is not None:
                return key, {"rows": rows, "hand": hand, **signs, "discard": correction.get("discard") is True}
    raise UnreadableError(
        say("corrections-damaged", "Each correction needs a key, and rows and hand of one shape. Save the file again.")
    )


def placed(corrections: Mapping[str, Correction], items: Sequence[Item]) -> dict[str, str]:
    """The key of each item's correction, by the item's key.

    A key counts the grids of a page, and a later reader may find more of them or order them otherwise. So a
    correction goes to the grid of its page that it plainly resembles, and only failing that by the count.
    """
    pages: dict[str, list[Item]] = {}
    for item in items:
        pages.setdefault(_page_of(item.key), []).append(item)
    claims = []
    for key, correction in corrections.items():
        for item in pages.get(_page_of(key), ()):
            grid, read = Grid(correction["rows"]), item.record.marks
            if (grid.height, grid.width) == (read.height, read.width):
                unlike = fmean(grid[cell] != read[cell] for cell in grid.cells())
                if item.key == key or unlike <= _MOST_UNLIKE:
                    claims.append((unlike - _MOST_UNLIKE * (item.key == key), item.key, key))
    found: dict[str, str] = {}
    for _, item_key, key in sorted(claims):
        if item_key not in found and key not in found.values():
            found[item_key] = key
    return found


def _page_of(key: str) -> str:
    """The key without the grid's count."""
    return re.sub(r"^(\w+/\d+/)\d+", r"\1", key)


def corrected(item: Item, correction: Correction, rules: Rules) -> Item | None:
    """The item as a person has vouched for it: assessed afresh, and free of doubts. None if they discarded it."""
    if correction["discard"]:
        return None
    old = item.record
    grid = Grid(correction["rows"], correction.get("signs", old.clues.signs))
    fresh = item_of(assess(Reading.of(grid, hand_cells(grid, correction["hand"]) or ()), rules))
    record = replace(fresh.record, style=old.style, caption=old.caption, source=old.source, page=old.page)
    return replace(item, record=record, troubles=fresh.troubles)
