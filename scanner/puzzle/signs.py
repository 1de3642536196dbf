"""The signs of Tango and Binairo+. One sits on the wall between two cells: = if they are the same, × if they differ."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from scanner.errors import UsageError

SignKind = Literal["same", "differ"]
Pair = tuple[tuple[int, int], tuple[int, int]]  # two neighbouring cells, in reading order
SIGN_CHARACTERS = {"same": "=", "differ": "×"}


class Sign(NamedTuple):
    cells: Pair
    kind: SignKind

    def to_dict(self) -> dict[str, Any]:
        return {"cells": [list(cell) for cell in self.cells], "kind": self.kind}


def checked_pair(cells: object, height: int, width: int) -> Pair:
    """Two cells, in either order, once they are seen to share a wall within a grid of this size."""
    match cells:
        case [[int(a), int(b)], [int(c), int(d)]] if abs(a - c) + abs(b - d) == 1:
            if min(a, b, c, d) >= 0 and max(a, c) < height and max(b, d) < width:
                return (min(a, c), min(b, d)), (max(a, c), max(b, d))
    raise UsageError(
        "sign-place",
        "A sign goes between two cells of the {height}x{width} grid that are side by side or stacked.",
        height=height,
        width=width,
    )


def checked_signs(signs: Iterable[Any], height: int, width: int) -> tuple[Sign, ...]:
    """In reading order, from (cells, kind) pairs or from mappings as in a report."""
    kinds: dict[Pair, SignKind] = {}
    for sign in signs if isinstance(signs, Iterable) else [signs]:
        match (sign.get("cells"), sign.get("kind")) if isinstance(sign, Mapping) else sign:
            case [cells, "same" | "differ" as kind]:
                if kinds.setdefault(checked_pair(cells, height, width), kind) != kind:
                    raise UsageError(
                        "sign-twice",
                        "The border between the cells {cells} has two different signs; keep one.",
                        cells=str(cells),
                    )
            case _:
                raise UsageError(
                    "sign-form", 'Give each sign as {{"cells": [[0, 1], [0, 2]], "kind": "same"}}, or "differ".'
                )
    return tuple(Sign(*sign) for sign in sorted(kinds.items()))


def pairs_of(height: int, width: int) -> list[Pair]:
    """Every wall between two cells, in reading order."""
    cells = ((row, column) for row in range(height) for column in range(width))
    return [((r, c), (y, x)) for r, c in cells for y, x in ((r, c + 1), (r + 1, c)) if y < height and x < width]
