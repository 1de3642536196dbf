"""A page is layers, and each layer has families of causes. Any family can be left out, to be judged on later."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from numpy.random import Generator

Family = TypeVar("Family", bound=Any)  # a function, whose name is the family's


@dataclass(frozen=True)
class Causes:
    """Which families pages are drawn from. The default is all of them."""

    without: frozenset[str] = frozenset()
    always: str = ""
    rate: float = 1.0  # against the usual; 0 leaves only `always`
    strange_writing: float = 0.25  # the share of strangers that are written, not printed

    def some(self, layer: Sequence[Family], usual: float, rng: Generator) -> list[Family]:
        """`usual` of a layer's families on average, each regardless of the others."""
        chosen = [
            family
            for family in layer
            if rng.random() < self.rate * usual / len(layer) or family.__name__ == self.always
        ]
        return [family for family in dict.fromkeys(chosen) if family.__name__ not in self.without]

    def one(self, layer: Sequence[Family], rng: Generator) -> Family:
        allowed = self.some(layer, 0, rng) or [family for family in layer if family.__name__ not in self.without]
        return allowed[int(rng.integers(len(allowed)))]


def between(low: float, high: float, rng: Generator) -> float:
    """Evenly in ratio, as sizes are spread."""
    return float(low * (high / low) ** rng.random())
