"""Grids that are not Binairo, and what to tell the user that they seem to be."""

import numpy as np

from scanner.messages import say
from scanner.vision.cells.network import SURE, Opinion
from scanner.vision.cells.vocabulary import OTHER, VALUES, Content, Kind, OnWall

_FOREIGN_SHARE = 0.5  # of the symbols; the kind of grid says whether fewer are strangers in a puzzle
_FEWEST_CLUES = 3
_LARGEST_BARE = 20  # cells a side; a larger grid of nothing but signs is a weave or a screen pattern
_MOST_REPEATED = 0.8  # of the symbols, two rows further on; in a solution about a third are


def why_not_binairo(opinion: Opinion) -> str:
    """A sentence on what the grid seems to be; empty for Binairo and Tango."""
    kind, size = opinion.kind.argmax(), opinion.contents.shape[:2]
    walls = np.vstack([chances.reshape(-1, len(OnWall)) for chances in (opinion.walls_right, opinion.walls_below)])
    signs = np.sum(walls[:, [OnWall.SAME, OnWall.DIFFER]].sum(axis=1) > SURE)
    zeros, ones = (np.sum(opinion.chance_of(*value) > 0.5) for value in VALUES)
    foreign = opinion.chance_of(*OTHER, Content.RIM) > 0.5
    if foreign.sum() > _FOREIGN_SHARE * (zeros + ones) or (kind == Kind.LETTERED and foreign.any()):
        return _lettered(size, foreign.mean())
    if np.sum(walls[:, OnWall.FOREIGN] > 0.5) > max(1, signs / 2):
        return say(
            "other-marks",
            "It has marks between its cells that are not = or ×: it looks like a variant with other rules.",
        )
    if opinion.kind[Kind.REGIONS] > 0.5:
        return say("other-regions", "Heavy lines divide it into regions: it looks like a variant with other rules.")
    if kind == Kind.CROSSWORD:
        return say("other-crossword", "It has black squares but no second symbol: it looks like a crossword.")
    is_pattern = opinion.kind[Kind.PATTERN] > SURE
    if signs >= _FEWEST_CLUES and max(size) <= _LARGEST_BARE:  # signs are clues, so any number of symbols will do
        return ""
    if not is_pattern and zeros + ones < max(_FEWEST_CLUES, 0.06 * foreign.size):
        return say("other-empty", "Its cells hold next to nothing: it looks like an empty table.")
    read = opinion.contents.argmax(axis=2)
    repeats = (read[2:] == read[:-2])[read[2:] != Content.EMPTY]
    is_banded = len(repeats) > 2 * len(read) and repeats.mean() > _MOST_REPEATED  # or chequered
    if is_pattern or is_banded or min(zeros, ones) < (zeros + ones) // 9:
        return say("other-pattern", "Its cells do not hold Binairo's two symbols: it looks like a table or a pattern.")
    return ""


def _lettered(size: tuple[int, ...], foreign: float) -> str:
    if size == (9, 9):
        return say("other-sudoku", "Its cells hold digits other than 0 and 1: it looks like a sudoku.")
    if foreign > 0.4 and size[1] == 7 and size[0] <= 7:
        return say("other-calendar", "It has seven columns of numbers: it looks like a calendar.")
    return say(
        "other-symbols",
        "Its cells hold symbols that Binairo does not use: it looks like a table or another kind of puzzle.",
    )
