"""Fit the network to the examples."""

import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from models.dataset import Dataset
from models.example import UNKNOWN, Example
from models.losses import Truths, content_loss, stacked, total_loss, wall_loss
from models.network import Reader
from scanner.vision.cells.planes import planes_of
from scanner.vision.cells.vocabulary import POSES, Content, Kind

_CELLS_A_STEP = 340
_RATE = 2.5e-3
_UPRIGHT = 0.55  # the share of grids of digits that are shown upright, as most photos and all second looks are
_FIRST_SHARDS = 6
_REPORT = 500  # steps


def varied(example: Example, rng: Generator) -> Example:
    """Turned or mirrored, shifted a little, and in other light."""
    if example.truth.pose == UNKNOWN or rng.random() > _UPRIGHT:
        example = example.posed(int(rng.integers(POSES) if rng.random() < 0.7 else rng.integers(4)))
    pixels, on_paper = example.pixels, example.source != "screen"
    gains = rng.normal(1, 0.05 if on_paper else 0.015, 3) * rng.uniform(0.8, 1.1)
    table = (np.arange(256)[:, None] / 255) ** np.exp(rng.normal(0, 0.18)) * gains * 255
    pixels = cv2.LUT(pixels, table.clip(0, 255).astype(np.uint8)[None])
    by_shape = example.truth.kind in (Kind.DIGITS, Kind.XO, Kind.LETTERED)
    if not on_paper and by_shape and rng.random() < 0.7:
        pixels = np.ascontiguousarray(pixels[..., rng.permutation(3)])
        pixels = 255 - pixels if rng.random() < 0.25 else pixels
    if on_paper and rng.random() < 0.06:  # a grey scan
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    shift = np.column_stack([np.eye(2), rng.integers(-1, 2, 2)])
    pixels = cv2.warpAffine(
        pixels, shift, pixels.shape[1::-1], flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
    )
    return Example(pixels, example.truth, example.source)


def batch_of(examples: list[Example]) -> tuple[torch.Tensor, Truths]:
    planes = torch.from_numpy(np.stack([planes_of(example.pixels) for example in examples]))
    return planes.contiguous(memory_format=torch.channels_last), stacked([example.truth for example in examples])


def by_size(examples: list[Example]) -> dict[int, list[Example]]:
    sizes = defaultdict(list)
    for example in examples:
        sizes[example.truth.contents.size].append(example)
    return sizes


def _repeats(example: Example) -> int:
    """What is rare is shown more often."""
    truth = example.truth
    if truth.kind >= Kind.CROSSWORD:
        return 3
    has_drawn_discs = truth.kind == Kind.DISCS and truth.pens.max() >= 0
    has_oddities = np.isin(truth.contents, (1 << Content.MUDDLE, 1 << Content.RIM)).any()
    return 2 if has_drawn_discs or has_oddities or truth.pens.max() > 0 else 1


def rate_at(progress: float) -> float:
    """A short rise, a plateau, and a straight fall."""
    return min(progress / 0.015 + 0.02, 1, (1 - progress) / 0.55 + 0.01)


def fit(dataset: Dataset, steps: int, shards: int, checkpoint: Path, report: Callable[[str], None]) -> Reader:
    """Returns a running average of the weights. Shards join one by one, so that they can be made meanwhile."""
    torch.manual_seed(0)
    net = Reader().to(memory_format=torch.channels_last)
    average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    optimiser = torch.optim.AdamW(net.parameters(), betas=(0.9, 0.98), weight_decay=0.06, fused=True)
    parts, first = {"net": net, "average": average, "optimiser": optimiser}, 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        first = saved["step"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    rng, examples, loaded, losses = np.random.default_rng(first), [], 0, []
    for step in range(first, steps):
        while loaded < min(shards, _FIRST_SHARDS + shards * step / (0.75 * steps)):
            examples += [example for example in dataset.training(loaded) for _ in range(_repeats(example))]
            sizes, loaded = by_size(examples), loaded + 1
        cells = examples[rng.integers(len(examples))].truth.contents.size
        # Later shards have been seen less, so they are drawn more often.
        picks = (rng.random(max(5, _CELLS_A_STEP // cells)) ** 0.7 * len(sizes[cells])).astype(int)
        planes, truths = batch_of([varied(sizes[cells][pick], rng) for pick in picks])
        *earlier, outputs = net.opinions(planes)
        loss = total_loss(outputs, truths)
        guidance = wall_loss(earlier[0], truths) + sum(content_loss(opinion, truths) for opinion in earlier)
        optimiser.zero_grad()
        (loss + 0.15 * guidance).backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1.5, foreach=True)
        optimiser.param_groups[0]["lr"] = _RATE * rate_at(step / steps)
        optimiser.step()
        losses.append(loss.item())
        if step % 8 == 7:
            average.update_parameters(net)
        if (step + 1) % _REPORT == 0 or step + 1 == steps:
            torch.save({"step": step + 1} | {name: part.state_dict() for name, part in parts.items()}, checkpoint)
            report(f"step {step + 1} of {steps}: loss {np.mean(losses[-_REPORT:]):.4f}, {time.process_time():.0f} s")
    return average.module.eval()
