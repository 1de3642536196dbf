"""Marks that solvers and teachers make about the marks. None of them changes what a cell holds."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.canvas import Canvas
from models.simulator.causes import between
from models.simulator.colours import BLACK, WHITE, any_colour, jittered, mix
from models.simulator.look import Layer
from models.simulator.page import Entry
from models.simulator.pen import Strokes, Writer, loop, rounded

Cell = tuple[int, int]
_NEON = (255, 240, 60), (255, 110, 180), (120, 240, 90), (255, 170, 60), (90, 200, 250), (170, 170, 170)
_BOX = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2
_TICK = np.array([(-0.4, 0), (-0.15, 0.4), (0.5, -0.5)])
_HOOK = np.array([(-0.3, -0.28), (-0.2, -0.55), (0.35, -0.55), (0.35, -0.15), (0, -0.02), (0, 0.22)])
_DOT = np.array([(0, 0), (0.02, 0.02)])


@dataclass(frozen=True, eq=False)
class Desk:
    """A page before its entries are written, so that a remark can make room for itself."""

    canvas: Canvas
    entries: list[list[Entry]]
    pen: Writer
    rng: Generator

    def some(self, wanted: Callable[[Entry], object], most: float = 0.35) -> list[Cell]:
        cells = [(r, c) for r, c in np.ndindex(self.canvas.shape) if wanted(self.entries[r][c])]
        count = 1 + int(len(cells) * self.rng.uniform(0, most))
        return [cells[index] for index in self.rng.permutation(len(cells))[:count]]

    def some_marks(self) -> list[Cell]:
        """Mostly entries, and now and then clues too."""
        any_mark = self.rng.random() < 0.3
        return self.some(lambda entry: entry.text and not entry.habit and (any_mark or entry.by_hand))

    def draw(self, strokes: Strokes, at: Cell | np.ndarray) -> None:
        """`strokes` are (x, y) in cells, about the middle of the cell `at`."""
        self.canvas.stain(self.pen.trace(strokes, self.canvas.cell, self.rng), (at[0], at[1]), self.pen.colour)

    def enclose(self, outline: Callable[[], Strokes]) -> None:
        size, room = self.rng.uniform(0.7, 1.05), self.rng.uniform(0.42, 0.72)
        for r, c in self.some_marks():
            scale = min(1, room * size / self.pen.size)
            self.entries[r][c] = replace(self.entries[r][c], scale=scale)
            at = np.array([r, c]) + self.rng.normal(0, 0.03, 2)
            self.draw([stroke * size * self.rng.uniform(0.9, 1.1, 2) for stroke in outline()], at)

    def stretch(self, length: int) -> tuple[np.ndarray, np.ndarray]:
        """The middle of so many cells in a row or a column, and the (x, y) step along it."""
        axis = int(self.rng.integers(2))
        length = min(length, self.canvas.shape[axis])
        middle = self.rng.integers(self.canvas.shape).astype(float)
        middle[axis] = self.rng.integers(self.canvas.shape[axis] - length + 1) + (length - 1) / 2
        return middle, np.eye(2)[1 - axis]


def circles(desk: Desk) -> None:
    desk.enclose(lambda: [loop(1, desk.rng, desk.rng.uniform(0.2, 0.8))])


def boxes(desk: Desk) -> None:
    """Or brackets, or just a corner."""
    bracket = np.array([(-0.25, -0.45), (-0.48, -0.2), (-0.48, 0.2), (-0.25, 0.45)])
    ways = [_BOX * 0.9], [_BOX * 0.9], [rounded(bracket), -rounded(bracket)], [_BOX[1:4] * 0.85]
    way = ways[desk.rng.integers(len(ways))]
    desk.enclose(lambda: [stroke + desk.rng.normal(0, 0.015, stroke.shape) for stroke in way])


def underlines(desk: Desk) -> None:
    rng = desk.rng
    side, count, wavy = rng.choice([1, 1, 1, -1]), rng.choice([1, 1, 2]), rng.choice([0, 0, 0.03])
    for at in desk.some_marks():
        xs = np.linspace(-1, 1, 9) * rng.uniform(0.18, 0.42)
        ys = side * min(0.43, desk.pen.size / 2 + rng.uniform(0.04, 0.12)) + xs * rng.normal(0, 0.1)
        desk.draw([np.c_[xs, ys + wavy * (-1) ** np.arange(9) + 0.08 * line] for line in range(count)], at)


def tags(desk: Desk) -> None:
    """A small tick, cross, dot, query, star or number beside a mark."""
    rng = desk.rng
    corner, size, way = rng.choice([-0.3, 0.3, 0.3], 2), rng.uniform(0.16, 0.36), rng.integers(6)
    for at in desk.some_marks():
        cross = [_BOX[[0, 2]], _BOX[[1, 3]]]
        number = rounded(rng.uniform(-0.5, 0.5, (5, 2)))
        strokes = [_TICK], cross, [_DOT], _query(rng), [_star(rng)], [number]
        desk.draw([stroke * size for stroke in strokes[way]], at + corner + rng.normal(0, 0.03, 2))


def links(desk: Desk) -> None:
    """A stroke, an arc or an arrow from a cell to its neighbour: these two are a pair."""
    rng = desk.rng
    bow, aside = rng.choice([0, 0, rng.uniform(-0.3, 0.3)]), rng.choice([0, 0, rng.uniform(-0.35, 0.35)])
    reach, headed = rng.uniform(0.2, 0.6), rng.random() < 0.25
    for _ in range(rng.integers(1, 2 + len(desk.entries) // 2 + 1)):
        middle, step = desk.stretch(2)
        along, normal = np.linspace(-1, 1, 7)[:, None], step[::-1] + rng.normal(0, 0.1, 2)
        line = along * reach * (step + rng.normal(0, 0.06, 2)) + (aside + bow * (1 - along**2)) * normal
        head = [line[-1] + np.array([normal - step, (0, 0), -normal - step]) * 0.11] * headed
        desk.draw([line, *head], middle + rng.normal(0, 0.04, 2))


def finished_lines(desk: Desk) -> None:
    """A row or a column that is struck through, underlined, or partly roped in."""
    rng, way = desk.rng, desk.rng.random()
    for _ in range(rng.integers(1, 3)):
        length = int(rng.integers(2, 6)) if way < 0.4 else max(desk.canvas.shape)
        middle, step = desk.stretch(length)
        if way < 0.4:
            ring = loop(1, rng, 0.3)
            path = np.sign(ring) * np.abs(2 * ring) ** 0.6 / 2 * (step * length + step[::-1] * rng.uniform(0.85, 1.15))
        else:
            drift = rng.normal(0 if way < 0.75 else 0.36, 0.06, (5, 1))
            path = rounded(np.linspace(-0.52, 0.52, 5)[:, None] * length * step + drift * step[::-1])
        desk.draw([path], middle)


def highlights(desk: Desk) -> None:
    """A highlighter or a crayon, along lines or on single cells."""
    rng, canvas = desk.rng, desk.canvas
    colour = jittered(_NEON[rng.integers(len(_NEON))], 15, rng)
    marker = replace(desk.pen, colour=colour, width=rng.uniform(0.3, 0.8), opacity=rng.uniform(0.5, 1))
    if (way := rng.random()) < 0.5:
        for _ in range(rng.integers(1, 4)):
            middle, step = desk.stretch(length := int(rng.choice([3, max(canvas.shape)])))
            path = np.outer([-0.5, 0.5], step) * (length - 0.4) + rng.normal(0, 0.08, (2, 2))
            replace(desk, pen=marker).draw([path], middle)
        return
    marker = replace(marker, width=rng.uniform(0.1, 0.3), opacity=marker.opacity * 0.8)
    for at in desk.some(lambda entry: entry.text or way < 0.7, 0.5):
        zigzag = np.c_[np.linspace(-0.33, 0.33, 7), 0.33 * (-1) ** np.arange(7)] + rng.normal(0, 0.04, (7, 2))
        replace(desk, pen=marker).draw([zigzag], at)


def whiteouts(desk: Desk) -> None:
    """Correction fluid or tape over a mark, of which a little may show. The cell may be written in again."""
    rng, canvas, taped = desk.rng, desk.canvas, desk.rng.random() < 0.4
    white = mix(WHITE, any_colour(rng), 0.12 * rng.random())
    for at in desk.some(lambda entry: not entry.is_clue, 0.2):
        canvas.stain(desk.pen.write(str(rng.choice(list("01X"))), canvas.cell, rng), at, desk.pen.colour)
        blob = shapes.square(0.03) if taped else shapes.polygon(loop(1, rng) * 0.9)
        size = min(1.1, desk.pen.size * rng.uniform(1.2, 1.6))
        shade = Layer(blob * rng.uniform(0, 0.3), BLACK, size, (0.03, 0.02))
        canvas.stamp((shade, Layer(blob, white, size)), at, rng.uniform(0.88, 1))


def doodles(desk: Desk) -> None:
    """A query or a little drawing in a cell that is still open."""
    rng = desk.rng
    turn = np.linspace(0, 2 * np.pi, 40)
    for at in desk.some(lambda entry: not entry.text, 0.2)[:5]:
        heart = np.c_[np.sin(turn) ** 3 / 2, np.cos(2 * turn) / 6 + np.cos(3 * turn) / 15 - np.cos(turn) / 2.4]
        petals = np.c_[np.cos(turn), np.sin(turn)] * np.abs(np.sin(turn * rng.integers(4, 7) / 2))[:, None] / 2
        spiral = np.c_[np.cos(3 * turn), np.sin(3 * turn)] * turn[:, None] / 12
        smile = np.c_[np.cos(turn[3:17]), np.sin(turn[3:17])] * 0.3
        face = [loop(1, rng, 0.4), smile, np.add(_DOT, (-0.18, -0.15)), np.add(_DOT, (0.18, -0.15))]
        drawings = *[_query(rng)] * 6, *[[_star(rng)]] * 3, [heart], [petals], [spiral], face
        shape = between(0.35, 0.8, rng) * (np.eye(2) + rng.normal(0, 0.1, (2, 2)))
        desk.draw([stroke @ shape for stroke in drawings[rng.integers(len(drawings))]], at + rng.normal(0, 0.05, 2))


def _query(rng: Generator) -> Strokes:
    hook = (_HOOK + rng.normal(0, 0.04, _HOOK.shape)) * (rng.uniform(0.6, 1.1), 1)
    return [rounded(hook), np.add(_DOT, (hook[-1, 0], rng.uniform(0.42, 0.55)))]


def _star(rng: Generator) -> np.ndarray:
    """In one stroke, across itself or round its outline."""
    if rng.random() < 0.6:
        turn, radius = np.arange(6) * 0.8 * np.pi, np.full(6, 0.5)
    else:
        turn, radius = np.arange(11) * 0.2 * np.pi, np.resize([0.5, 0.2], 11)
    return np.c_[np.sin(turn), -np.cos(turn)] * radius[:, None] + rng.normal(0, 0.025, (len(turn), 2))


REMARKS = circles, circles, boxes, underlines, tags, links, finished_lines, highlights, whiteouts, doodles, doodles
