"""Tell print from handwriting.

A neat 0 or a bare 1 looks printed when seen alone. But a grid's clues are copies of two shapes in one ink, so each
mark is also compared with the marks that the model is surest are print.
"""

import cv2
import numpy as np

from scanner.vision.crops import CROP
from scanner.vision.ink import INNER, INSET, Ink

_EXEMPLARS = 7  # for each symbol
_SHIFT = 3  # pixels by which the lattice may be off
_PLAINLY = 3.0  # the model's log-odds from which a mark counts as plainly one or the other
_ALL_PRINT = -10.0


def tell_hand(crops: np.ndarray, read: np.ndarray, model_odds: np.ndarray) -> np.ndarray:
    """Log-odds that each cell's mark is the player's. `read` is 0, 1, or 2 for a blank.

    In a grid copied out by hand there is no telling, and every mark counts as a clue.
    """
    marked = read < 2
    crops, symbols, alone = crops[marked].astype(np.float32), read[marked], model_odds[marked]
    odds = np.full(read.shape, _ALL_PRINT)
    if np.sum(alone < -1) < max(2, 0.06 * len(alone)):
        return odds
    exemplars = [_surest(np.flatnonzero((symbols == symbol) & (alone < 0)), alone) for symbol in (0, 1)]
    evidence = (
        0.6 * alone.clip(-8, 8)
        + _unlike_in_shape(crops, symbols, exemplars)
        + _unlike_in_ink(Ink.of(crops), symbols, exemplars)
    )
    has_writer = np.any((alone > _PLAINLY) & (evidence > 5))
    odds[marked] = evidence if has_writer else np.minimum(evidence, alone) - 4
    return odds


def _surest(candidates: np.ndarray, alone: np.ndarray) -> np.ndarray:
    """The most print-like, but never so many that the ranks are filled up with neat handwriting."""
    ranked = candidates[np.argsort(alone[candidates])][:_EXEMPLARS]
    return ranked[alone[ranked] <= alone[ranked[min(1, len(ranked) - 1)]] / 2] if len(ranked) else ranked


def _unlike_in_shape(crops: np.ndarray, symbols: np.ndarray, exemplars: list[np.ndarray]) -> np.ndarray:
    """Log-odds from how much worse a mark matches the exemplars than they match each other."""
    grey = np.array([cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), (3, 3), 0.7) for crop in crops])
    around = slice(INSET - _SHIFT, CROP - INSET + _SHIFT)
    side = CROP - 2 * INSET
    odds = np.zeros(len(crops))
    for symbol, chosen in enumerate(exemplars):
        if len(chosen) < 2:
            continue
        members = np.flatnonzero(symbols == symbol)
        windows = np.lib.stride_tricks.sliding_window_view(grey[members, around, around], (side, side), axis=(1, 2))
        templates = _unit(grey[chosen, INNER, INNER].reshape(len(chosen), -1)).T
        match = np.array([(_unit(shifted.reshape(-1, side * side)) @ templates).max(axis=0) for shifted in windows])
        match[members[:, None] == chosen] = np.nan
        mismatch = np.log(1.02 - np.nanmax(match, axis=1))
        usual = np.median(mismatch[np.isin(members, chosen)])
        odds[members] = (4 * (mismatch - usual - 0.9)).clip(-4, 5)
    return odds


def _unit(rows: np.ndarray) -> np.ndarray:
    rows = rows - rows.mean(axis=1, keepdims=True)
    return rows / np.sqrt(np.einsum("ij,ij->i", rows, rows) + 1)[:, None]


def _unlike_in_ink(ink: Ink, symbols: np.ndarray, exemplars: list[np.ndarray]) -> np.ndarray:
    """Log-odds from the ink's hue, its depth, and the weight of the strokes."""
    printed = np.concatenate(exemplars)
    odds = (20 * np.linalg.norm(ink.hue - np.median(ink.hue[printed], axis=0), axis=1) - 4).clip(0, 6)
    for symbol, chosen in enumerate(exemplars):
        if len(chosen):
            members = symbols == symbol
            weight = np.abs(ink.amount[members] - np.median(ink.amount[chosen]))
            paler = np.log(np.median(ink.depth[chosen]) / ink.depth[members])
            odds[members] += (10 * (weight - 0.25)).clip(-1.5, 4) + (6 * (paler - 0.6)).clip(0, 3)
    return odds
