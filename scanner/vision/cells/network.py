"""The reader's network: a straightened grid in, calibrated probabilities out. `models/` trains it."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from scanner.vision.cells import vocabulary as says
from scanner.vision.cells.planes import planes_of
from scanner.vision.cells.vocabulary import Content

WEIGHTS = Path(__file__).with_name("reader.onnx")
SURE = 0.9  # the one threshold of doubt; the model card says how often a reading above it is wrong


@dataclass(frozen=True, eq=False)
class Opinion:
    """What the network makes of a grid. Each array holds probabilities along its last axis, but for the likenesses."""

    contents: np.ndarray  # rows × columns × Content
    unshaded: np.ndarray  # rows × columns
    value_likeness: np.ndarray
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
            contents=_softmax(outputs[..., says.CONTENT]),
            unshaded=0.5 + 0.5 * np.tanh(outputs[..., says.UNSHADED] / 2),
            value_likeness=outputs[..., says.VALUE_LIKENESS],
            pen_likeness=outputs[..., says.PEN_LIKENESS],
            walls_right=_softmax(outputs[:, :-1, says.WALL_RIGHT]),
            walls_below=_softmax(outputs[:-1, :, says.WALL_BELOW]),
            kind=_softmax(whole[says.KIND]),
            pose=_softmax(whole[says.POSE]),
            zero=_softmax(whole[says.ZERO]),
        )

    def chance_of(self, *contents: Content) -> np.ndarray:
        return self.contents[..., contents].sum(axis=-1)

    def mirrored(self) -> "Opinion":
        return replace(self, **{name: array[:, ::-1] for name, array in vars(self).items() if array.ndim > 1})


def outputs_for(straight: np.ndarray) -> np.ndarray:
    """From what `straighten` gives, the rows × columns × OUTPUTS that `vocabulary` describes."""
    planes = np.ascontiguousarray(planes_of(straight).transpose(2, 0, 1))
    return _session().run(None, {"planes": planes[None]})[0][0].astype(float)


@cache
def _session() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, min(4, cv2.getNumThreads()))  # one, in a worker that shares the machine
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False  # or the largest grid's memory is held for good
    return onnxruntime.InferenceSession(WEIGHTS, options, providers=["CPUExecutionProvider"])


def _softmax(logits: np.ndarray) -> np.ndarray:
    return np.exp(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True))
