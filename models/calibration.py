"""Make the network's probabilities honest on held-out grids, and say how honest they are."""

from collections.abc import Iterator

import numpy as np
import torch

from models.example import Example
from models.fitting import batch_of, by_size
from models.losses import Truths, accepted, content_loss, wall_loss
from models.network import Reader
from scanner.vision.cells import vocabulary as says
from scanner.vision.cells.network import SURE

FACTORS = np.arange(0.5, 1.2, 0.025).tolist()  # that are tried on the logits
_BANDS = (0, 0.7), (0.7, SURE), (SURE, 0.99), (0.99, 1)


@torch.no_grad()
def outputs_on(net: Reader, examples: list[Example]) -> list[tuple[torch.Tensor, Truths]]:
    parts = [alike[start : start + 8] for alike in by_size(examples).values() for start in range(0, len(alike), 8)]
    return [(net(planes), truths) for planes, truths in map(batch_of, parts)]


def calibrate(net: Reader, examples: list[Example]) -> None:
    """Scale the logits of cells and of walls by the factors that fit best."""
    batches = outputs_on(net, examples)
    for loss, parts in ((content_loss, [says.CONTENT]), (wall_loss, [says.WALL_RIGHT, says.WALL_BELOW])):
        losses = [
            sum(len(outputs) * loss(outputs * factor, truths) for outputs, truths in batches) for factor in FACTORS
        ]
        for part in parts:
            net.sharpness[part] *= FACTORS[np.argmin(losses)]


def cell_readings(net: Reader, examples: list[Example]) -> tuple[np.ndarray, np.ndarray]:
    """The confidence in each labelled cell, and whether it was read right."""
    claimed, right = [], []
    for outputs, truths in outputs_on(net, examples):
        confidence, read = outputs[..., says.CONTENT].softmax(dim=-1).max(dim=-1)
        known = truths["contents"] > 0
        claimed += confidence[known].tolist()
        right += accepted(truths).gather(-1, read[..., None])[..., 0][known].tolist()
    return np.array(claimed), np.array(right)


def reliability(claimed: np.ndarray, right: np.ndarray) -> Iterator[str]:
    """The rows of a Markdown table: readings by the network's confidence, against how many were right."""
    for low, high in _BANDS:
        if (band := (low < claimed) & (claimed <= high)).any():
            yield f"| {low} to {high} | {band.sum():,} | {claimed[band].mean():.2%} | {right[band].mean():.2%} |"
