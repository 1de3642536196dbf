"""Fit the network to the examples."""

import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from models.example import UNKNOWN, Example
from models.losses import Truths, content_loss, stacked, total_loss, wall_loss
from models.network import Reader
from models.optimising import Descent, in_half_precision, rate_at
from scanner.vision.cells.planes import planes_of
from scanner.vision.cells.vocabulary import POSES, Content, Kind

_CELLS_A_STEP = 470
_RATE = 3e-3
_UPRIGHT = 0.6  # the share of grids of digits that are shown upright for sure, as most photos are
_WINDOW = 20  # the latest shards, from which batches are drawn
_FIRST_SHARDS = 3
_REPORT = 500  # steps


@dataclass(frozen=True)
class Plan:
    """A run is a trial, which never sees the families that are left out, and then a last stretch with all of them."""

    steps: int
    shards: int
    trial_share: float = 0.8

    @property
    def trial_steps(self) -> int:
        return round(self.trial_share * self.steps)

    def shards_by(self, step: int) -> int:
        """How many have joined. The last one does so early enough to be learnt from."""
        first = min(_FIRST_SHARDS, self.shards - 1)
        return min(self.shards, first + int((self.shards - first) * step / (0.95 * self.steps)))

    def is_early(self, shard: int) -> bool:
        return shard < self.shards // 2

    def is_in_trial(self, shard: int) -> bool:
        return shard < self.shards_by(self.trial_steps - 1)


def varied(example: Example, rng: Generator) -> Example:
    """Turned or mirrored, shifted a little, and in other light."""
    if rng.random() > _UPRIGHT or (example.truth.pose == UNKNOWN and example.truth.kind != Kind.SYMBOLS):
        example = example.posed(
            int(rng.integers(POSES) if example.truth.pose == UNKNOWN or rng.random() < 0.4 else rng.integers(4))
        )
    pixels, on_paper = example.pixels, example.source != "screen"
    gains = rng.normal(1, 0.05 if on_paper else 0.015, 3) * rng.uniform(0.8, 1.1)
    table = (np.arange(256)[:, None] / 255) ** np.exp(rng.normal(0, 0.18)) * gains * 255
    pixels = cv2.LUT(pixels, table.clip(0, 255).astype(np.uint8)[None])
    by_shape = example.truth.kind in (Kind.DIGITS, Kind.XO, Kind.LETTERED, Kind.SYMBOLS)
    if not on_paper and by_shape and rng.random() < 0.7:
        pixels = np.ascontiguousarray(pixels[..., rng.permutation(3)])
        pixels = 255 - pixels if rng.random() < 0.25 else pixels
    if on_paper and by_shape and rng.random() < 0.02:  # chalk, or a negative
        pixels = 255 - pixels
    if on_paper and rng.random() < 0.06:  # a grey scan
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    shift = np.column_stack([np.eye(2), rng.integers(-1, 2, 2)])
    pixels = cv2.warpAffine(
        pixels, shift, pixels.shape[1::-1], flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
    )
    return Example(pixels, example.truth, example.source)


def batch_of(examples: list[Example]) -> tuple[torch.Tensor, Truths]:
    planes = torch.from_numpy(np.stack([planes_of(example.pixels) for example in examples]))
    return planes, stacked([example.truth for example in examples])


def by_size(examples: list[Example]) -> dict[int, list[Example]]:
    sizes = defaultdict(list)
    for example in examples:
        sizes[example.truth.contents.size].append(example)
    return sizes


def _repeats(example: Example) -> int:
    """What is rare is shown more often."""
    truth = example.truth
    if truth.kind in (Kind.CROSSWORD, Kind.PATTERN, Kind.REGIONS):
        return 2
    has_drawn_discs = truth.kind == Kind.DISCS and truth.pens.max() >= 0
    has_oddities = (truth.contents == 1 << Content.RIM).any()
    return 2 if has_drawn_discs or has_oddities or truth.pens.max() > 0 else 1


class Learner:
    """The network, its running average and its optimisers, kept in a checkpoint from which a run goes on."""

    def __init__(self, checkpoint: Path, seed: int) -> None:
        torch.manual_seed(seed)
        self.net, self.step, self._checkpoint = Reader().to(memory_format=torch.channels_last), 0, checkpoint
        self.average = AveragedModel(self.net, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
        self._descent = Descent(self.net, outer=("glance", "amend", "peers"))
        self._parts = self.net, self.average, *self._descent.optimisers
        if checkpoint.exists():
            self.step, *states = torch.load(checkpoint, weights_only=True)
            for part, state in zip(self._parts, states, strict=True):
                part.load_state_dict(state)

    def learn(self, examples: list[Example], rate: float) -> float:
        planes, truths = batch_of(examples)
        with in_half_precision():
            *earlier, outputs = (opinion.float() for opinion in self.net.opinions(planes))
        loss = total_loss(outputs, truths)
        guidance = wall_loss(earlier[0], truths) + sum(content_loss(opinion, truths) for opinion in earlier)
        self._descent.step(loss + 0.15 * guidance, rate)
        self.step += 1
        if self.step % 8 == 1:
            self.average.update_parameters(self.net)
        return float(loss.detach())

    def save(self) -> None:
        torch.save([self.step, *(part.state_dict() for part in self._parts)], self._checkpoint.with_suffix(".part"))
        self._checkpoint.with_suffix(".part").replace(self._checkpoint)


def fit(learner: Learner, plan: Plan, until: int, shard: Callable[[int], list[Example]], seed: int) -> None:
    window: deque[list[Example]] = deque(maxlen=_WINDOW)
    joined, losses = max(0, plan.shards_by(learner.step) - _WINDOW), []
    while (step := learner.step) < until:
        while joined < plan.shards_by(step):
            window.append([example for example in shard(joined) for _ in range(_repeats(example))])
            examples, joined = [example for part in window for example in part], joined + 1
            sizes = by_size(examples)
        rng = np.random.default_rng([seed, step, 3])
        alike = sizes[cells := examples[rng.integers(len(examples))].truth.contents.size]
        # Later shards have been seen less, so they are drawn more often.
        picks = (rng.random(max(6, _CELLS_A_STEP // cells)) ** 0.7 * len(alike)).astype(int)
        losses.append(learner.learn([varied(alike[pick], rng) for pick in picks], _RATE * rate_at(step / plan.steps)))
        if learner.step % _REPORT == 0 or learner.step == until:
            learner.save()
            print(
                f"step {learner.step}: loss {np.mean(losses[-_REPORT:]):.4f}, {time.process_time():.0f} s", flush=True
            )
