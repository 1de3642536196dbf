"""Examples of one size as tensors, so that a GPU can vary hundreds at once."""

from collections import defaultdict

import numpy as np
import torch
from torch.nn import functional

from models.example import UNKNOWN, Example
from models.optimising import DEVICE
from scanner.vision.cells.planes import AROUND
from scanner.vision.cells.vocabulary import POSES, Content, Kind

Batch = dict[str, torch.Tensor]  # the fields of Truth, with `pixels`, `on_paper` and `repeats`
_UPRIGHT = 0.6  # the share of grids of digits that are shown upright for sure, as most photos are
_BY_SHAPE = Kind.DIGITS, Kind.XO, Kind.LETTERED, Kind.SYMBOLS  # the kinds in which colour means nothing


def batches_of(examples: list[Example]) -> list[Batch]:
    """One for each size, the smallest first."""
    sizes = defaultdict(list)
    for example in examples:
        extras = {"pixels": example.pixels, "on_paper": example.source != "screen", "repeats": _repeats(example)}
        sizes[example.truth.contents.size].append(vars(example.truth) | extras)
    return [
        {name: torch.from_numpy(np.array([fields[name] for fields in alike])) for name in alike[0]}
        for _, alike in sorted(sizes.items())
    ]


def _repeats(example: Example) -> int:
    """What is rare is shown more often."""
    truth = example.truth
    if truth.kind in (Kind.CROSSWORD, Kind.PATTERN, Kind.REGIONS):
        return 2
    has_drawn_discs = truth.kind == Kind.DISCS and truth.pens.max() >= 0
    has_oddities = (truth.contents == 1 << Content.RIM).any()
    return 2 if has_drawn_discs or has_oddities or truth.pens.max() > 0 else 1


def varied(batch: Batch) -> Batch:
    """Each grid turned or mirrored and in other light, and all shifted a little."""
    has_upright = batch["pose"] != UNKNOWN
    is_turned = ~_some(has_upright | (batch["kind"] == Kind.SYMBOLS), _UPRIGHT)
    poses = torch.randint_like(batch["pose"], POSES) * is_turned
    batch = posed(batch, torch.where(_some(has_upright, 0.6), poses % 4, poses))
    pixels = batch["pixels"].roll(torch.randint(-1, 2, (2,)).tolist(), (1, 2))
    by_shape = torch.stack([batch["kind"] == kind for kind in _BY_SHAPE]).any(dim=0)
    return batch | {"pixels": _in_other_light(pixels, batch["on_paper"], by_shape)}


def posed(batch: Batch, poses: torch.Tensor) -> Batch:
    """Of square grids."""

    def turned(grids: torch.Tensor) -> torch.Tensor:
        places = torch.arange(grids.shape[1] ** 2, device=grids.device).reshape(grids.shape[1:3])
        sources = torch.stack([(places.fliplr() if pose >= 4 else places).rot90(pose) for pose in range(POSES)])
        flat = grids.reshape(len(grids), places.numel(), -1)
        return flat.gather(1, sources[poses].reshape(len(grids), -1, 1).expand_as(flat)).reshape(grids.shape)

    arrays = {name: turned(grids) for name, grids in batch.items() if grids.ndim > 2}
    return batch | arrays | {"pose": torch.where(batch["pose"] == UNKNOWN, UNKNOWN, poses)}


def _in_other_light(pixels: torch.Tensor, on_paper: torch.Tensor, by_shape: torch.Tensor) -> torch.Tensor:
    tints, gamma = torch.randn(len(pixels), 1, 4, device=DEVICE).split(3, dim=2)
    gains = (1 + _either(on_paper, 0.05 * tints, 0.015 * tints)) * (0.8 + 0.3 * torch.rand_like(gamma))
    tables = (torch.linspace(0, 1, 256, device=DEVICE)[:, None] ** (0.18 * gamma).exp() * gains).clip(0, 1)
    is_recoloured = _some(~on_paper & by_shape, 0.7)
    is_negative = _some(is_recoloured, 0.25) | _some(on_paper & by_shape, 0.02)  # on paper, that is chalk
    order = _either(is_recoloured, torch.rand_like(tints).argsort(dim=2), torch.arange(3, device=DEVICE))
    flat = pixels.flatten(1, 2)
    flat = (255 * _either(is_negative, 1 - tables, tables)).byte().gather(1, flat.long())
    flat = flat.gather(2, order.expand_as(flat))
    return _either(_some(on_paper, 0.06), _grey(flat).byte()[..., None], flat).reshape(pixels.shape)


def _some(among: torch.Tensor, chance: float) -> torch.Tensor:
    return among & (torch.rand(len(among), device=DEVICE) < chance)


def _either(chosen: torch.Tensor, these: torch.Tensor, others: torch.Tensor) -> torch.Tensor:
    return torch.where(chosen.reshape(-1, *[1] * (these.ndim - 1)), these, others)


def _grey(pixels: torch.Tensor) -> torch.Tensor:
    red, green, blue = pixels.unbind(-1)
    return (0.299 * red).add_(green, alpha=0.587).add_(blue, alpha=0.114).round_()


def planes_of_all(pixels: torch.Tensor) -> torch.Tensor:
    """The scanner's `planes_of`, for a batch. A test holds the two together."""

    def quartered(whole: torch.Tensor) -> list[torch.Tensor]:
        return [whole[:, y::2, x::2] for y in (0, 1) for x in (0, 1)]

    def around(plane: torch.Tensor) -> torch.Tensor:
        sums = functional.pad(plane, [AROUND // 2 + 1, AROUND // 2] * 2, "reflect")
        for _ in range(2):
            sums = sums.cumsum(dim=2)
            sums = (sums[..., AROUND:] - sums[..., :-AROUND]).mT
        return sums / AROUND**2

    red, green, blue = ((sum(quartered(pixels.short()), torch.tensor(2)) // 4).float()).unbind(3)
    quarters = quartered(_grey(pixels))
    grey = (quarters[0] + quarters[1] + quarters[2] + quarters[3]) / 4
    sample = grey[:, ::4, ::4].flatten(1).sort().values
    gain = 2 / sample[:, int(0.98 * sample.shape[1]), None, None].clip(70)

    hues = [5 * (channel - grey) / (grey + 50) for channel in (red, blue)]
    light = around(grey)
    depth = grey - light
    spread = around(depth * depth).abs().sqrt() + 3
    planes = (
        *(channel * gain - 1.3 for channel in (red, green, blue)),
        *(2 * (hue - around(hue)).tanh() for hue in hues),
        3 * depth / (light + 30),
        *((quarter - light) / spread for quarter in quarters),
    )
    return torch.stack(planes, dim=3)
