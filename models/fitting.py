"""Fit the network to the examples."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from models.batches import Batch, planes_of_all, varied
from models.losses import content_loss, total_loss, wall_loss
from models.network import Reader
from models.optimising import DEVICE, Descent, in_half_precision, rate_at

_RATE = 2e-3
_FIRST_SHARDS = 3
_REPORT = 500  # steps


@dataclass(frozen=True)
class Plan:
    """A run is a trial, which never sees the families that are left out, and then a last stretch with all of them."""

    steps: int
    shards: int
    cells: int  # in a step
    trial_share: float = 0.8

    @property
    def trial_steps(self) -> int:
        return round(self.trial_share * self.steps)

    @property
    def window(self) -> int:
        """How many of the latest shards are learnt from."""
        return max(_FIRST_SHARDS, self.shards // 4)

    def first_needed(self, step: int) -> int:
        return max(0, self.shards_by(step) - self.window)

    def shards_by(self, step: int) -> int:
        """How many have joined. The last one does so early enough to be learnt from."""
        first = min(_FIRST_SHARDS, self.shards - 1)
        return min(self.shards, first + int((self.shards - first) * step / (0.95 * self.steps)))

    def is_early(self, shard: int) -> bool:
        return shard < self.shards // 2

    def is_in_trial(self, shard: int) -> bool:
        return shard < self.shards_by(self.trial_steps - 1)


class Window:
    """The latest shards, each in the place of the oldest. All shards have as many grids of each size."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._sizes: list[Batch] = []
        self._odds: list[torch.Tensor] = []

    def add(self, number: int, shard: list[Batch]) -> None:
        if not self._sizes:
            self._sizes = [{name: self._room_for(part) for name, part in batch.items()} for batch in shard]
            self._odds = [torch.zeros_like(kept["repeats"], dtype=torch.float) for kept in self._sizes]
        for kept, odds, batch in zip(self._sizes, self._odds, shard, strict=True):
            for name, part in batch.items():
                kept[name][number % self._length] = part
            odds *= 1 - 1 / self._length  # later shards have been seen less, so they are drawn more often
            odds[number % self._length] = batch["repeats"]

    def draw(self, cells: int) -> Batch:
        """Grids of one size, with about so many cells in all."""
        size = int(torch.tensor([float(odds.numel()) for odds in self._odds]).multinomial(1))
        kept = self._sizes[size]
        picks = self._odds[size].flatten().multinomial(max(6, cells // kept["contents"][0, 0].numel()), True)
        return {name: part.flatten(0, 1)[picks] for name, part in kept.items()}

    def _room_for(self, part: torch.Tensor) -> torch.Tensor:
        return part.new_zeros((self._length, *part.shape), device=DEVICE)


class Learner:
    """The network, its running average and its optimisers, kept in a checkpoint from which a run goes on."""

    def __init__(self, checkpoint: Path, seed: int) -> None:
        torch.manual_seed(seed)
        torch.backends.cudnn.benchmark = True
        self.net, self.step, self._checkpoint = Reader(), 0, checkpoint
        self._descent = Descent(self.net, outer=("glance", "amend", "peers"))
        self.average = AveragedModel(self.net, DEVICE, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
        self._parts: tuple[Any, ...] = self.net, self.average, *self._descent.optimisers
        if checkpoint.exists():
            self.step, *states = torch.load(checkpoint, DEVICE, weights_only=True)
            for part, state in zip(self._parts, states, strict=True):
                part.load_state_dict(state)

    def learn(self, batch: Batch, rate: float) -> torch.Tensor:
        planes = planes_of_all(batch["pixels"])
        with in_half_precision():
            *earlier, outputs = (opinion.float() for opinion in self.net.opinions(planes))
        loss = total_loss(outputs, batch)
        guidance = wall_loss(earlier[0], batch) + sum(content_loss(opinion, batch) for opinion in earlier)
        self._descent.step(loss + 0.15 * guidance, rate)
        self.step += 1
        if self.step % 8 == 1:
            self.average.update_parameters(self.net)
        return loss.detach()

    def save(self) -> None:
        torch.save([self.step, *(part.state_dict() for part in self._parts)], self._checkpoint.with_suffix(".part"))
        self._checkpoint.with_suffix(".part").replace(self._checkpoint)


def fit(learner: Learner, plan: Plan, shard: Callable[[int], list[Batch]], seed: int) -> Iterator[int]:
    """Learns to the end of the plan. Yields the number of each step once it is taken, and before it is saved."""
    window, joined, losses, began = Window(plan.window), plan.first_needed(learner.step), [], time.monotonic()
    while (step := learner.step) < plan.steps:
        while joined < plan.shards_by(step):
            window.add(joined, shard(joined))
            joined += 1
        torch.manual_seed(seed * plan.steps + step)
        losses.append(learner.learn(varied(window.draw(plan.cells)), _RATE * rate_at(step / plan.steps)))
        yield learner.step
        if learner.step % _REPORT == 0 or learner.step == plan.steps:
            learner.save()
            loss, losses = torch.stack(losses).mean(), []
            print(f"step {learner.step}: loss {loss:.4f}, {time.monotonic() - began:.0f} s", flush=True)
