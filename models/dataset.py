"""Make the examples, a shard at a time, and keep them in a folder so that an interrupted run goes on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch

from models.batches import batches_of
from models.example import Example
from models.pages import drawn, random_example, real_example
from models.photos import SIDE, load_photos
from models.sheets import Stock
from models.simulator.causes import Causes
from models.simulator.fonts import find_families
from models.simulator.pen import Specimens

# What the trial is not shown, and is then judged on. A parent must not have seen these either.
LEFT_OUT = "bold_boxes", "stamps", "fading", "ticks", "wires", "stickers"
# Small grids give more looks for the same time; a few large ones show that size does not matter.
_SIDES = [4] * 2 + [5] * 3 + [6] * 9 + [7] * 2 + [8] * 2 + [10, 12]
# Early shards are crowded with oddities, so that each is learnt. Later ones teach how rare they are.
_EVERYDAY = Causes(rate=0.75, strange_writing=0.08)
_CATCHING_UP = 0.3  # the share of the last shards' pages that show a family which the trial left out


@dataclass(frozen=True)
class Dataset:
    folder: Path
    photo_folders: list[Path]
    handwriting: Path | None
    pendigits: Path | None
    fonts: Path
    seed: int
    shard_size: int

    def training(self, shard: int, is_early: bool, in_trial: bool) -> Path:
        """The file of a shard's batches, which is made if need be."""
        usual = Causes() if is_early else _EVERYDAY

        def causes(rng: np.random.Generator) -> Causes:
            if in_trial:
                return replace(usual, without=frozenset(LEFT_OUT))
            return replace(usual, always=str(rng.choice(LEFT_OUT)) if rng.random() < _CATCHING_UP else "")

        return self._kept(f"training-{shard}", lambda: batches_of(self._examples(False, shard, causes)))

    def held_out(self, shard: int) -> list[Example]:
        """In fonts, in hands and on real pages that training never sees."""
        return read(self._kept(f"held-out-{shard}", lambda: self._examples(True, shard, lambda _: _EVERYDAY)))

    def left_out(self, shard: int) -> list[Example]:
        """Held out too, and each an ordinary page but for one family that the trial never saw."""

        def causes(rng: np.random.Generator) -> Causes:
            return replace(_EVERYDAY, always=str(rng.choice(LEFT_OUT)), rate=0)

        return read(self._kept(f"left-out-{shard}", lambda: self._examples(True, 100 + shard, causes)))

    def held_out_photos(self) -> list[Example]:
        rng = np.random.default_rng(0)
        return [real_example(photo, SIDE, rng) for photo in self.stock(held_out=True).photos]

    def stock(self, held_out: bool) -> Stock:
        found = find_families(self.fonts)
        families = [family for index, family in enumerate(found) if (index % 8 == 7) == held_out] or found
        specimens = Specimens()
        if self.handwriting and self.pendigits:
            specimens = Specimens.load(self.handwriting, self.pendigits, held_out)
        photos = _read_once(self._kept("photos", lambda: list(load_photos(self.photo_folders))))
        return Stock(families, specimens, [photo for photo in photos if photo.held_out == held_out])

    def _examples(self, held_out: bool, shard: int, causes: Callable[[np.random.Generator], Causes]) -> list[Example]:
        stock, rng = self.stock(held_out), np.random.default_rng([self.seed, shard, held_out])
        sides = np.resize(_SIDES, self.shard_size).tolist()
        return [drawn(random_example, replace(stock, causes=causes(rng)), side, rng) for side in sides]

    def _kept(self, name: str, make: Callable[[], list[Any]]) -> Path:
        path = self.folder / f"{name}.pt"
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            torch.save(make(), path.with_suffix(".part"), pickle_protocol=5)
            path.with_suffix(".part").replace(path)
        return path


def read(path: Path) -> list[Any]:
    return torch.load(path, mmap=True, weights_only=False)


_read_once = cache(read)
