"""One straightened grid with its truth, as the network is trained on it."""

from dataclasses import dataclass

import numpy as np

from models.simulator import habits
from models.simulator.page import Entries, Entry
from models.simulator.signs import Signs
from scanner.vision.cells.vocabulary import Content, Kind, OnWall, Zero

UNKNOWN = -1
_ON_WALL = {"=": OnWall.SAME, "×": OnWall.DIFFER}
_ZEROS_BY_HAND = "-", "·"


@dataclass(eq=False)
class Truth:
    """The arrays are rows × columns, and UNKNOWN where nothing is to be learnt."""

    kind: int
    contents: np.ndarray  # bit sets of the Contents that count as right; 0 accepts any
    shapes: np.ndarray  # the same number for the same symbol, printed or written; 0 for an empty cell
    pens: np.ndarray
    walls: np.ndarray  # (2 rows - 1) × (2 columns - 1), with the cells at even places
    zero: int = Zero.RING
    pose: int = 0
    either_way: bool = False  # nothing says which symbol is the 0, so long as one is kept to

    @classmethod
    def of(cls, entries: Entries, kind: int, signs: Signs, symbols: str = "01") -> "Truth":
        contents = np.array([[_contents(entry, kind, symbols) for entry in row] for row in entries], np.int16)
        texts = sorted({"", *(entry.text for row in entries for entry in row)})
        shapes = np.array([[texts.index(entry.text) for entry in row] for row in entries], np.int8)
        shapes[contents == 1 << Content.MUDDLE] = UNKNOWN
        pens = np.array([[(e.pen is not None) if e.by_hand else UNKNOWN for e in row] for row in entries], np.int8)
        walls = np.zeros(2 * np.array(contents.shape) - 1, np.int8)
        for (row, column), sign in signs.items():
            walls[round(2 * row), round(2 * column)] = _ON_WALL.get(sign, OnWall.FOREIGN)
        upright = kind == Kind.DIGITS or (kind == Kind.LETTERED and "2" in texts)
        too_few = len(texts) <= {Kind.LETTERED: 3, Kind.SYMBOLS: 2}.get(Kind(kind), 1)
        return cls(UNKNOWN if too_few else kind, contents, shapes, pens, walls, pose=0 if upright else UNKNOWN)

    def set(self, cells: np.ndarray | tuple[int, int], content: Content) -> None:
        self.contents[cells], self.pens[cells], self.shapes[cells] = 1 << content, UNKNOWN, UNKNOWN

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


def _contents(entry: Entry, kind: int, symbols: str) -> int:
    if not entry.text:
        return 1 << Content.EMPTY
    if entry.habit in (habits.CROSSED_OUT, habits.MUDDLED):
        return 1 << Content.MUDDLE
    zero, other = (
        (Content.WRITTEN_0, Content.WRITTEN_OTHER) if entry.by_hand else (Content.PRINTED_0, Content.PRINTED_OTHER)
    )
    if kind in (Kind.LETTERED, Kind.SYMBOLS):
        as_ours = {"0": 1 << zero, "1": 2 << zero, "O": 1 << zero | 1 << other, "X": 2 << zero | 1 << other}
        return as_ours.get(entry.text, 1 << other)
    if entry.by_hand and entry.text in _ZEROS_BY_HAND:
        return 1 << zero
    return 1 << zero + symbols.index(entry.text) if entry.text in tuple(symbols) else 1 << other
