"""Tell print from handwriting.

A neat 0 or a bare 1 looks printed when seen alone. But a grid's clues are copies of two shapes in one ink, so each
mark is also compared with exemplars: the marks that look most like print and have a twin.
"""

import cv2
import numpy as np

from scanner.vision.cells.ink import INNER, INSET, Ink, densities
from scanner.vision.crops import CROP

_CANDIDATES = 10  # for the exemplars of each symbol
_SHIFT = 3  # pixels by which the lattice may be off
_EXACT_COPY = -3.3  # a mismatch: a correlation of 0.98
_ALL_PRINT = -10.0

# Log-odds for a unit of each column of `_differences`, and the constant: from a logistic fit to simulated pages,
# with less trust in hue, which real cameras smear.
_WEIGHTS = np.array([0.9, 1.2, 1.5, 18.0, 3.8, 2.5])
_CONSTANT = -0.8


def tell_hand(crops: np.ndarray, read: np.ndarray, model_odds: np.ndarray) -> np.ndarray:
    """Log-odds that each cell's mark is the player's. `read` is 0, 1, or 2 for a blank.

    In a grid copied out by hand there is no telling, and every mark counts as a clue.
    """
    marked = read < 2
    alone = model_odds[marked]
    differences = _differences(crops[marked], read[marked], alone)
    # Glare changes an ink, but not a shape: an exact copy of an exemplar is print.
    evidence = differences @ _WEIGHTS + _CONSTANT - np.interp(differences[:, 2], (_EXACT_COPY, -3), (6, 0))
    odds = np.full(read.shape, _ALL_PRINT)
    if np.sum(evidence < -3) >= max(2, 0.06 * len(evidence)):
        # Without one plainly written mark, a difference of ink or weight is the publisher's, or an app's.
        has_writer = np.any((alone > 3) & (evidence > 5))
        odds[marked] = evidence + _apart(evidence) if has_writer else np.minimum(evidence, alone) - 4
    return odds


def _apart(evidence: np.ndarray) -> np.ndarray:
    """Further log-odds for standing clear of the print, which in a sharp picture is a tight cluster."""
    low, middle, high = np.percentile(evidence[evidence < 0], (25, 50, 75))
    return (evidence - middle - 2 * (high - low) - 3).clip(0, 3)


def _differences(crops: np.ndarray, symbols: np.ndarray, alone: np.ndarray) -> np.ndarray:
    """A row for each mark.

    The model's own log-odds; the mismatch with the exemplars, beyond theirs with each other, and outright; and the
    differences from them in hue, weight of stroke, and paleness.
    """
    density = densities(crops)
    ink = Ink.of(density)
    grey = np.array([cv2.GaussianBlur(cv2.transform(mark, np.full((1, 3), 1 / 3)), (3, 3), 0.7) for mark in density])
    table = np.zeros((len(crops), len(_WEIGHTS)))
    table[:, 0] = alone.clip(-10, 10)
    for symbol in (0, 1):
        members = np.flatnonzero(symbols == symbol)
        members = members[np.argsort(alone[members])]
        if len(members) < 3:
            continue
        mismatches = _mismatches(grey[members])
        odds, twin = alone[members[:_CANDIDATES]], mismatches[:_CANDIDATES].min(axis=1)
        rank = 0.5 * odds + 2 * twin
        # Pale print passes for pencil, but no hand makes exact copies.
        best = np.flatnonzero((rank <= np.sort(rank)[1] + 1.5) & ((odds < 2) | (twin < _EXACT_COPY)))
        if len(best) < 2:  # a symbol printed once or never: the model decides alone
            continue
        mismatch, exemplars = mismatches[:, best].min(axis=1), members[best]
        table[members, 1:] = np.column_stack(
            [
                (mismatch - np.median(mismatch[best])).clip(0, 2.5),
                mismatch,
                np.linalg.norm(ink.hue[members] - np.median(ink.hue[exemplars], axis=0), axis=1).clip(0, 0.5),
                np.abs(ink.amount[members] - np.median(ink.amount[exemplars])).clip(0, 0.8),
                np.log(np.median(ink.depth[exemplars]) / ink.depth[members]).clip(0, 1.2),
            ]
        )
    return table


def _mismatches(marks: np.ndarray) -> np.ndarray:
    """Marks × the first few of them: log(1 − correlation) at the best shift, from about −4 for copies up to 0."""
    side = CROP - 2 * INSET
    around = slice(INSET - _SHIFT, CROP - INSET + _SHIFT)
    windows = np.lib.stride_tricks.sliding_window_view(marks[:, around, around], (side, side), axis=(1, 2))
    templates = _unit(marks[:_CANDIDATES, INNER, INNER].reshape(-1, side * side)).T
    match = np.array([(_unit(shifted.reshape(-1, side * side)) @ templates).max(axis=0) for shifted in windows])
    np.fill_diagonal(match, 0)  # a mark is not its own twin
    return np.log(1.02 - match)


def _unit(rows: np.ndarray) -> np.ndarray:
    rows = rows - rows.mean(axis=1, keepdims=True)
    return rows / np.sqrt(np.einsum("ij,ij->i", rows, rows) + 1e-6)[:, None]
