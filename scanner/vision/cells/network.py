"""The cell model: grey crops in, calibrated probabilities out. `models/` trains it."""

import threading
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scanner.vision.crops import CROP

WEIGHTS = Path(__file__).with_name("cells.onnx")


class Shape(IntEnum):
    """What a cell holds, before the grid's style gives it a value."""

    BLANK = 0
    RING = 1  # 0, O or a hollow disc
    ONE = 2
    CROSS = 3
    DARK_DISC = 4
    LIGHT_DISC = 5
    DOT = 6
    OTHER = 7  # other digits, letters and icons
    MUDDLE = 8  # scribbled over, or pencilled candidates


# The model's outputs, all logits.
SHAPE = slice(0, len(Shape))
TURN = slice(SHAPE.stop, SHAPE.stop + 4)
HAND = TURN.stop
SIGN = HAND + 1
OUTPUTS = SIGN + 1
TURNED_SHARE = 0.4  # of training crops; the rest are upright, as most photos are and as the second reading always is

_BATCH = 64  # keeps the activations in cache and memory flat
_one_at_a_time = threading.Lock()  # a Net shared between threads gives wrong output


@dataclass(frozen=True, eq=False)
class Cells:
    """The model's view of a grid; every array starts rows × columns."""

    shapes: np.ndarray  # probability of each Shape
    turns: np.ndarray  # log-probability that the symbol lies 0 to 3 quarter turns anticlockwise
    hand: np.ndarray  # log-odds that it is handwritten
    signs: np.ndarray  # probability of a = or × on one of the cell's sides

    def __getitem__(self, part: tuple[slice, slice]) -> "Cells":
        return Cells(self.shapes[part], self.turns[part], self.hand[part], self.signs[part])


def model_input(crops: np.ndarray) -> np.ndarray:
    """N × CROP × CROP uint8 to N × 2 × CROP × CROP: contrast against the crop's own spread, and against its light.

    The first shows the faintest mark; the second says how faint it is, which tells pencil from an erased ghost.
    """
    grey = crops.astype(np.float32)
    level = grey.mean(axis=(1, 2), keepdims=True)
    grey -= level
    spread = np.sqrt(np.square(grey).mean(axis=(1, 2), keepdims=True))
    return np.stack([grey / (spread + 3), 3 * grey / (level + 30)], axis=1)


@cache
def _net() -> "cv2.dnn.Net":
    # From bytes, because OpenCV cannot open a path with non-ASCII letters on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))


def classify(crops: np.ndarray) -> Cells:
    """Read rows × columns × CROP × CROP grey crops."""
    flat = crops.reshape(-1, CROP, CROP)
    batches = []
    with _one_at_a_time:
        for start in range(0, len(flat), _BATCH):
            _net().setInput(model_input(flat[start : start + _BATCH]))
            batches.append(_net().forward().copy())
    logits = np.concatenate(batches).reshape(*crops.shape[:2], OUTPUTS).astype(float)
    signs = 0.5 + 0.5 * np.tanh(logits[..., SIGN] / 2)
    return Cells(np.exp(_log_softmax(logits[..., SHAPE])), _log_softmax(logits[..., TURN]), logits[..., HAND], signs)


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)
