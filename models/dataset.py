"""Make the examples, a shard at a time, and keep them in a folder so that an interrupted run goes on."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from models.example import Example
from models.pages import random_example, real_example
from models.photos import SIDE, Photo, load_photos
from models.sheets import Stock
from models.simulator.fonts import find_families
from models.simulator.pen import Specimens

SHARD = 1000
# Small grids give more looks for the same time; a few large ones show that size does not matter.
_SIDES = [4] * 3 + [5] * 4 + [6] * 8 + [7] * 2 + [8] * 2 + [10]


@dataclass
class Dataset:
    folder: Path
    photo_folders: list[Path]
    handwriting: Path
    pendigits: Path
    fonts: Path

    def training(self, shard: int) -> list[Example]:
        return self._kept(f"training-{shard}", lambda: self._examples(held_out=False, seed=shard))

    def held_out(self, shard: int) -> list[Example]:
        """In fonts, in hands and on real pages that training never sees."""
        return self._kept(f"held-out-{shard}", lambda: self._examples(held_out=True, seed=shard))

    def held_out_photos(self) -> list[Example]:
        rng = np.random.default_rng(0)
        return [real_example(photo, SIDE, rng) for photo in self._photos if photo.held_out]

    @cached_property
    def _photos(self) -> list[Photo]:
        return self._kept("photos", lambda: list(load_photos(self.photo_folders)))

    def stock(self, held_out: bool) -> Stock:
        families = [family for index, family in enumerate(find_families(self.fonts)) if (index % 8 == 7) == held_out]
        specimens = Specimens.load(self.handwriting, self.pendigits, held_out)
        return Stock(families, specimens, [photo for photo in self._photos if photo.held_out == held_out])

    def _examples(self, held_out: bool, seed: int) -> list[Example]:
        stock, rng = self.stock(held_out), np.random.default_rng([seed, held_out])
        return [random_example(stock, int(rng.choice(_SIDES)), rng) for _ in range(SHARD)]

    def _kept(self, name: str, make: Callable[[], list[Any]]) -> list[Any]:
        path = self.folder / f"{name}.pickle"
        if path.exists():
            return pickle.loads(path.read_bytes())
        made = make()
        self.folder.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(made))
        path.with_suffix(".part").replace(path)
        return made
