"""How far the network's outputs are from the truth, for a batch of grids of one size."""

import torch
from torch.nn import functional

from models.batches import Batch
from models.example import UNKNOWN
from scanner.vision.cells import vocabulary as says
from scanner.vision.cells.vocabulary import Content

_PRINTED = 1 << Content.PRINTED_0 | 1 << Content.PRINTED_1
_OTHER = 1 << Content.PRINTED_OTHER | 1 << Content.WRITTEN_OTHER


def content_loss(outputs: torch.Tensor, truths: Batch) -> torch.Tensor:
    chances, bits = outputs[..., says.CONTENT].log_softmax(dim=-1), truths["contents"][..., None]
    swapped_bits = bits ^ ((bits >> Content.PRINTED_0 ^ bits >> Content.PRINTED_1) & 1) * _PRINTED
    each = torch.arange(len(Content), device=bits.device)
    straight, swapped = (
        -chances.masked_fill((way >> each & 1 == 0) & (way > 0), -1e4).logsumexp(dim=-1).mean(dim=(1, 2))
        for way in (bits, swapped_bits)
    )
    return torch.where(truths["either_way"], torch.minimum(straight, swapped), straight).mean()


def wall_loss(outputs: torch.Tensor, truths: Batch) -> torch.Tensor:
    walls = truths["walls"]
    right = _class_loss(outputs[:, :, :-1, says.WALL_RIGHT], walls[:, ::2, 1::2])
    return right + _class_loss(outputs[:, :-1, :, says.WALL_BELOW], walls[:, 1::2, ::2])


def total_loss(outputs: torch.Tensor, truths: Batch) -> torch.Tensor:
    whole = outputs.mean(dim=(1, 2))
    shapes = truths["shapes"]
    # Empty cells are many and easy; other shapes than ours are few, and only their likeness tells them apart.
    weights = torch.where(truths["contents"] & _OTHER > 0, 2.0, torch.where(shapes > 0, 1.0, 0.3))
    # Where there is handwriting, print is one more pen.
    beside_hand = (truths["pens"] != UNKNOWN).flatten(1).any(dim=1)[:, None, None]
    pens = truths["pens"].masked_fill(beside_hand & (shapes > 0) & (truths["pens"] == UNKNOWN), 2)
    return (
        content_loss(outputs, truths)
        + 0.7 * wall_loss(outputs, truths)
        + 0.15 * _class_loss(whole[:, says.KIND], truths["kind"])
        + 0.1 * _class_loss(whole[:, says.POSE], truths["pose"])
        + 0.05 * _class_loss(whole[:, says.ZERO], truths["zero"])
        + 0.6 * _likeness_loss(outputs[..., says.SHAPE_LIKENESS], shapes, weights)
        + 0.1 * _likeness_loss(outputs[..., says.PEN_LIKENESS], pens)
        + 0.25 * _likeness_loss(outputs[..., says.PEN_LIKENESS], truths["pens"])
    )


def _class_loss(logits: torch.Tensor, classes: torch.Tensor) -> torch.Tensor:
    flat = logits.reshape(-1, logits.shape[-1])
    return functional.cross_entropy(flat, classes.flatten().long(), ignore_index=UNKNOWN, reduction="sum") / len(flat)


def _likeness_loss(points: torch.Tensor, groups: torch.Tensor, weights: torch.Tensor | float = 1.0) -> torch.Tensor:
    weights = ((groups != UNKNOWN) * weights).flatten(1)
    points, groups = points.flatten(1, 2), groups.flatten(1)
    lengths = points.square().sum(dim=2)
    distances = lengths[:, None] + lengths[:, :, None] - 2 * points @ points.transpose(1, 2)
    known = weights[:, None] * weights[:, :, None]
    alike = (groups[:, None] == groups[:, :, None]).float()
    losses = functional.binary_cross_entropy_with_logits(says.LIKENESS_REACH - distances, alike, reduction="none")
    return (losses * known).sum() / (known.sum() + 0.1 * known.numel())
