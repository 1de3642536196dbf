"""The reader's network: a straightened grid in, calibrated probabilities out. `models/` trains it."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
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
    def of(cls, outputs: np.ndarray) -> "Opinion":
        whole = outputs.mean(axis=(0, 1))
        return cls(
            contents=softmax(outputs[..., says.CONTENT]),
            shape_likeness=outputs[..., says.SHAPE_LIKENESS],
            pen_likeness=outputs[..., says.PEN_LIKENESS],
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

    def seconded_by(self, turned: "Opinion") -> "Opinion":
        """The mean of this opinion and one of the same grid upside down, which errs in other places."""
        other = {name: array[::-1, ::-1] if array.ndim > 1 else array for name, array in vars(turned).items()}
        means = {name: (array + other[name]) / 2 for name, array in vars(self).items()}
        for name in ("shape_likeness", "pen_likeness"):  # side by side, squared distances are the means of the two
            means[name] = np.dstack([vars(self)[name], other[name]]) / np.sqrt(2)
        # Each look leans towards upright; in their product that cancels.
        poses = self.pose * np.roll(turned.pose.reshape(2, 4), 2, axis=1).ravel() + 1e-30
        return Opinion(**means | {"pose": poses / poses.sum()})

    def mirrored(self) -> "Opinion":
        return replace(self, **{name: array[:, ::-1] for name, array in vars(self).items() if array.ndim > 1})


def opinion_on(straight: np.ndarray, weights: Path | None = None) -> Opinion:
    """Of what `straighten` gives. Unless all is plain at the first look, there is a second."""
    first = Opinion.of(outputs_for(straight, weights))
    return first if first.is_plain else first.seconded_by(Opinion.of(outputs_for(straight[::-1, ::-1], weights)))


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
