"""The reader's network: a straightened grid in, calibrated probabilities out. `models/` trains it."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from scanner.vision.cells import vocabulary as says
from scanner.vision.cells.planes import planes_of
from scanner.vision.cells.vocabulary import Content, Kind

WEIGHTS = Path(__file__).with_name("reader.onnx")
RECORD = WEIGHTS.with_name("training.json")
# A reading is sure above the one and nearer to its like than the other. Both are fitted on pages of unseen kinds.
SURE, NOVEL = (json.loads(RECORD.read_bytes())["thresholds"][name] for name in ("sure", "novel"))
_PLAIN = 0.99
_LOADING = threading.Lock()
_FLIPS = (), (0, 1), (1,), (0,)  # the axes of each look
_LIKENESSES = says.SHAPE_LIKENESS, says.PEN_LIKENESS


@dataclass(frozen=True, eq=False)
class Opinion:
    """What the network makes of a grid. Each array holds probabilities along its last axis, but for the likenesses."""

    contents: np.ndarray  # rows × columns × Content
    shape_likeness: np.ndarray
    pen_likeness: np.ndarray
    walls_right: np.ndarray  # rows × (columns - 1) × OnWall
    walls_below: np.ndarray  # (rows - 1) × columns × OnWall
    kind: np.ndarray
    pose: np.ndarray
    zero: np.ndarray

    @classmethod
    def of(cls, *looks: np.ndarray) -> "Opinion":
        """From the outputs of one look, or the mean of several."""
        outputs = np.mean(looks, axis=0)
        whole = outputs.mean(axis=(0, 1))
        # Side by side, squared distances are the means of each look's.
        shapes, pens = (np.dstack([look[..., part] for look in looks]) / np.sqrt(len(looks)) for part in _LIKENESSES)
        return cls(
            contents=softmax(outputs[..., says.CONTENT]),
            shape_likeness=shapes,
            pen_likeness=pens,
            walls_right=softmax(outputs[:, :-1, says.WALL_RIGHT]),
            walls_below=softmax(outputs[:-1, :, says.WALL_BELOW]),
            kind=softmax(whole[says.KIND]),
            pose=softmax(whole[says.POSE]),
            zero=softmax(whole[says.ZERO]),
        )

    def chance_of(self, *contents: Content) -> np.ndarray:
        return self.contents[..., contents].sum(axis=-1)

    @property
    def is_plain(self) -> bool:
        """Whether nothing comes near the threshold of doubt, or there is plainly no puzzle to look at."""
        if self.kind[Kind.LETTERED] > _PLAIN or self.chance_of(Content.EMPTY).min() > 0.5:
            return True
        is_upright = self.pose[0] > _PLAIN or self.kind[Kind.DIGITS] < 0.5
        return bool(is_upright and self.contents.max(axis=-1).min() > _PLAIN)


def opinion_on(straight: np.ndarray, weights: Path | None = None) -> Opinion:
    """Of what `straighten` gives. Until all is plain it is looked at flipped, since each look errs in other places."""
    looks = []
    for axes in _FLIPS:
        looks.append(_flipped_back(outputs_for(np.flip(straight, axes), weights), axes))
        if (opinion := Opinion.of(*looks)).is_plain:
            break
    return opinion


def _flipped_back(outputs: np.ndarray, axes: tuple[int, ...]) -> np.ndarray:
    for axis in axes:
        outputs, walls = np.flip(outputs, axis), (says.WALL_BELOW, says.WALL_RIGHT)[axis]
        outputs[..., walls] = np.roll(outputs[..., walls], -1, axis)  # each wall now belongs to the cell before it
        outputs[..., says.POSE] = outputs[..., says.POSE][..., says.FLIPPED_POSES[axis]]
    return outputs


def outputs_for(straight: np.ndarray, weights: Path | None = None) -> np.ndarray:
    """From what `straighten` gives, the rows × columns × OUTPUTS that `vocabulary` describes."""
    return run(weights or WEIGHTS, planes_of(np.ascontiguousarray(straight))[None])[0]


def run(weights: Path, planes: np.ndarray) -> np.ndarray:
    return _loaded(weights).run(None, {"planes": np.ascontiguousarray(planes)})[0].astype(float)


def start_loading() -> None:
    """In the background, since the reader takes as long to load as a grid takes to find."""
    ThreadPoolExecutor(1).submit(_loaded, WEIGHTS)


def _loaded(weights: Path) -> onnxruntime.InferenceSession:
    with _LOADING:
        return _session(weights)


@cache
def _session(weights: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # Windows, or a runtime that was loaded before us, ignores the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, min(4, cv2.getNumThreads()))  # one, in a worker that shares the machine
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # or the largest grid's memory is held for good
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def softmax(logits: np.ndarray) -> np.ndarray:
    return np.exp(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True))
