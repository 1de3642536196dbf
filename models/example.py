"""One straightened grid with its truth, as the network is trained on it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from models.simulator import habits
from models.simulator.page import SYMBOLS, Entries, Entry
from models.simulator.signs import Signs
from scanner.vision.cells.vocabulary import Content, Kind, OnWall, Zero

UNKNOWN = -1
_VALUES = {symbol: value for pair in SYMBOLS.values() for value, symbol in enumerate(pair)} | {"-": 0, "·": 0}
_ON_WALL = {"=": OnWall.SAME, "×": OnWall.DIFFER}


@dataclass(eq=False)
class Truth:
    """The arrays are rows × columns, and UNKNOWN where nothing is to be learnt."""

    kind: int
    contents: np.ndarray  # bit sets of the Contents that count as right; 0 accepts any
    pens: np.ndarray
    walls: np.ndarray  # (2 rows - 1) × (2 columns - 1), with the cells at even places
    zero: int = Zero.RING
    pose: int = 0

    @classmethod
    def of(cls, entries: Entries, kind: int, signs: Signs) -> "Truth":
        contents = np.array([[1 << _content(entry, kind) for entry in row] for row in entries], np.int16)
        pens = np.array([[(e.pen is not None) if e.by_hand else UNKNOWN for e in row] for row in entries], np.int8)
        walls = np.zeros(2 * np.array(contents.shape) - 1, np.int8)
        for (row, column), sign in signs.items():
            walls[round(2 * row), round(2 * column)] = _ON_WALL.get(sign, OnWall.FOREIGN)
        upright = kind == Kind.DIGITS or (kind == Kind.LETTERED and any(e.text == "2" for r in entries for e in r))
        return cls(kind, contents, pens, walls, pose=0 if upright else UNKNOWN)

    def set(self, cells: np.ndarray | tuple[int, int], content: Content) -> None:
        self.contents[cells], self.pens[cells] = 1 << content, UNKNOWN

    def hide(self, lost: np.ndarray) -> None:
        """`lost` is the share of each cell's middle that is covered. A partly covered cell may count as either."""
        self.contents[lost > 0.08] |= 1 << Content.HIDDEN
        self.set(lost > 0.3, Content.HIDDEN)
        near = np.kron(lost > 0.08, np.ones((2, 2), bool))
        self.walls[(near[:-1, :-1] | near[1:, 1:]) & (self.walls > 0)] = UNKNOWN


@dataclass(eq=False)
class Example:
    pixels: np.ndarray  # as `straighten` gives them
    truth: Truth
    source: str = ""  # paper, screen, staged (simulated ink on a real photo) or real

    def posed(self, pose: int) -> "Example":
        def turn(array: np.ndarray) -> np.ndarray:
            return np.ascontiguousarray(np.rot90(array[:, ::-1] if pose >= 4 else array, pose % 4))

        arrays: dict[str, Any] = {name: turn(v) for name, v in vars(self.truth).items() if isinstance(v, np.ndarray)}
        truth = replace(self.truth, **arrays, pose=UNKNOWN if self.truth.pose == UNKNOWN else pose)
        return replace(self, pixels=turn(self.pixels), truth=truth)


def _content(entry: Entry, kind: int) -> Content:
    if not entry.text:
        return Content.EMPTY
    if entry.habit in (habits.CROSSED_OUT, habits.MUDDLED):
        return Content.MUDDLE
    if entry.text not in _VALUES or (kind == Kind.LETTERED and entry.text not in "01"):
        return Content.FOREIGN
    return Content((Content.WRITTEN_0 if entry.by_hand else Content.PRINTED_0) + _VALUES[entry.text])
