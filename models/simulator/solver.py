"""A person at work on a whole grid: their pens, their corrections, and the traces that they leave."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.simulator import habits
from models.simulator.canvas import Canvas
from models.simulator.page import Entries, Entry
from models.simulator.pen import Writer

_CORRECTIONS = [habits.REPLACED] * 5 + [habits.OVERWRITTEN] * 5 + [habits.RETRACED]
_CORRECTIONS += [habits.CROSSED_OUT] * 3 + [habits.MUDDLED]


def second_pen(first: Writer, rng: Generator) -> Writer:
    """The same hand, with an ink that can be told from the first."""
    if rng.random() < 0.4:  # a black pen and a pencil
        is_pale = first.opacity < 0.65
        colour, opacity = ((20, 20, 25), rng.uniform(0.9, 1)) if is_pale else ((55, 55, 60), rng.uniform(0.35, 0.5))
        return replace(
            first, colour=colour, opacity=opacity, width=first.width * rng.uniform(0.85, 1.2) * (1 + is_pale / 4)
        )
    while True:
        pen = Writer.random(rng)
        hues = [np.subtract(w.colour, np.mean(w.colour)) for w in (first, pen)]
        if np.linalg.norm(hues[0] - hues[1]) > 55 or not 0.55 < pen.depth / first.depth < 1.8:
            opacity = max(0.38, pen.opacity)
            return replace(first, colour=pen.colour, opacity=opacity, grain=pen.grain, width=pen.width)


def with_corrections(entries: Entries, rng: Generator) -> list[list[Entry]]:
    """Some written entries were crossed out or written over, mostly in one way."""
    share, usual = rng.uniform(0.08, 0.42), rng.choice(_CORRECTIONS[:10])

    def corrected(entry: Entry) -> Entry:
        habit = str(usual if rng.random() < 0.5 else rng.choice(_CORRECTIONS))
        drawn_disc = entry.text in ("●", "○") and habit != habits.REPLACED
        return replace(entry, habit=habit) if entry.by_hand and rng.random() < share and not drawn_disc else entry

    return [[corrected(entry) for entry in row] for row in entries]


def leave_traces(canvas: Canvas, entries: Entries, symbols: str, writer: Writer, rng: Generator) -> None:
    """Perhaps corner notes, erasures and tallies: none of them is an entry."""
    open_cells = [(r, c) for r, c in np.ndindex(canvas.shape) if not entries[r][c].is_clue]
    pens = [entry.pen or writer for row in entries for entry in row if entry.by_hand]
    if rng.random() < 0.22:
        share = rng.uniform(0.05, 0.45)
        notes = symbols if rng.random() < 0.85 or not writer.specimens.paths else "123456789"
        for r, c in open_cells:
            if rng.random() < share * (0.25 if entries[r][c].text else 1):
                habits.jot_notes(canvas, (r, c), notes, writer, rng)
    if rng.random() < 0.28:
        faintest = min(pen.depth for pen in pens) if pens else 0.2
        pencil = replace(writer, colour=(50, 50, 55), opacity=1)
        eraser = replace(pencil, opacity=min(0.2, faintest * rng.uniform(0.15, 0.42) / pencil.depth))
        share = rng.uniform(0.05, 0.5)
        for at in open_cells:
            if rng.random() < share:
                habits.erase(canvas, at, str(rng.choice(list(symbols))), eraser, rng)
    if rng.random() < 0.1:
        habits.tally(canvas, writer, rng)
