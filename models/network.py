"""The reader's network: an eye that turns each cell into a vector, and a judge that weighs all of a grid's vectors."""

import torch
from torch import nn

from scanner.vision.cells.planes import PLANES
from scanner.vision.cells.vocabulary import CONTENT, OUTPUTS, Content

_CELL, _WALL, _COLOUR = 160, 16, 32
FEATURES = _CELL + 2 * _WALL + _COLOUR
_WIDTH, _HEADS, _ROUNDS = 96, 4, 3
_TRAITS, _GROUPS = 16, Content.WRITTEN_1 + 1  # empty, and each symbol in print and by hand


def conv_layer(before: int, after: int, size: int = 3, stride: int = 1, padding: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, padding, bias=False), nn.BatchNorm2d(after), nn.ReLU(True)
    )


class Eye(nn.Module):
    """Convolutions over the whole straightened grid, whose strides multiply to one cell."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(conv_layer(PLANES, 32, 4, 2), conv_layer(32, 32), conv_layer(32, 64, 3, 2))
        self.figures = nn.ModuleList(conv_layer(64, 64) for _ in range(2))
        self.cell, self.colour = _dense(16 * 64, _CELL), _dense(25 * 3, _COLOUR)
        self.wall_right, self.wall_below = _dense(4 * 64, _WALL), _dense(4 * 64, _WALL)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        """Grids × height × width × PLANES to grids × rows × columns × FEATURES."""
        strokes = self.strokes(planes.permute(0, 3, 1, 2))
        for layer in self.figures:
            strokes = strokes + layer(strokes)
        cells = _by_cell(strokes.permute(0, 2, 3, 1))
        parts = (
            (self.cell, cells[:, :, :, :4, :4]),
            (self.wall_right, cells[:, :, :, :4, 4:]),
            (self.wall_below, cells[:, :, :, 4:, :4]),
            (self.colour, _by_cell(planes[:, 2::4, 2::4, :3])),
        )
        features = torch.cat([layer(part.flatten(3).flatten(0, 2)) for layer, part in parts], dim=1)
        return features.reshape(*cells.shape[:3], FEATURES)


def _dense(before: int, after: int) -> nn.Module:
    return nn.Sequential(nn.Linear(before, after, bias=False), nn.BatchNorm1d(after), nn.ReLU(True))


def _by_cell(steps: torch.Tensor) -> torch.Tensor:
    """Of five steps to a cell, the last lies on its wall. Gives grids × rows × columns × 5 × 5 × channels."""
    grids, height, width, channels = steps.shape
    return steps[:, 1:, 1:].reshape(grids, height // 5, 5, width // 5, 5, channels).transpose(2, 3)


class Peers(nn.Module):
    """How each cell differs from the others that are taken for empty, print or handwriting. Print repeats itself."""

    def __init__(self) -> None:
        super().__init__()
        self.traits = nn.Linear(FEATURES, _TRAITS, bias=False)
        self.own = nn.Linear(_GROUPS * _TRAITS, _WIDTH, bias=False)
        self.usual = nn.Linear(_GROUPS * (_TRAITS + 1), _WIDTH, bias=False)
        nn.init.zeros_(self.own.weight)
        nn.init.zeros_(self.usual.weight)

    def forward(self, features: torch.Tensor, guesses: torch.Tensor) -> torch.Tensor:
        shares = guesses.detach().softmax(dim=3)[..., :_GROUPS, None]
        traits = self.traits(features)[..., None, :]
        sizes, sums = (part.sum(dim=(1, 2), keepdim=True) for part in (shares, shares * traits))
        # The cell's own share cancels out, and a group without other members gives no difference.
        differences = ((sizes * traits - sums) / (sizes - shares + 0.5)).abs()
        spreads = (shares * differences).sum(dim=(1, 2), keepdim=True) / (sizes + 0.5)
        groups = torch.cat([spreads, sizes / (sizes + 2)], dim=4)
        return self.own(differences.flatten(3)) + self.usual(groups.flatten(3))


class Round(nn.Module):
    """Each cell hears from its neighbours, its row and column, and the cells like it, and thinks again."""

    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in range(2))
        self.neighbours = nn.Conv2d(_WIDTH, _WIDTH, 3, padding=1, groups=_WIDTH)
        self.line = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.query, self.key, self.value, self.heard = (nn.Linear(_WIDTH, _WIDTH) for _ in range(4))
        self.think = nn.Sequential(nn.Linear(_WIDTH, 2 * _WIDTH), nn.ReLU(), nn.Linear(2 * _WIDTH, _WIDTH))
        with torch.no_grad():  # from the start, a cell listens to those that resemble it
            self.key.weight.copy_(self.query.weight.mul_(1.5))
            self.line.weight.mul_(0.2)
            self.neighbours.weight.mul_(0.2)

    def forward(self, cells: torch.Tensor) -> torch.Tensor:
        seen = self.norms[0](cells)
        query, key, value = (
            layer(seen).reshape(seen.shape[0], -1, _HEADS, _WIDTH // _HEADS).transpose(1, 2)
            for layer in (self.query, self.key, self.value)
        )
        heard = (query @ key.transpose(2, 3) * (_HEADS / _WIDTH) ** 0.5).softmax(dim=3) @ value
        cells = cells + self.heard(heard.transpose(1, 2).reshape(seen.shape))
        cells = cells + self.neighbours(seen.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        cells = cells + self.line(seen.mean(dim=1, keepdim=True)) + self.line(seen.mean(dim=2, keepdim=True))
        return cells + self.think(self.norms[1](cells))


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.eye = Eye()
        self.glance = nn.Linear(FEATURES, OUTPUTS)  # what a cell says alone, which the judge amends
        self.enter = nn.Linear(FEATURES, _WIDTH)
        self.peers = nn.ModuleList(Peers() for _ in range(_ROUNDS))
        self.rounds = nn.ModuleList(Round() for _ in range(_ROUNDS))
        self.amend = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, OUTPUTS))
        self.register_buffer("sharpness", torch.ones(OUTPUTS))  # fitted last, on held-out grids

    def opinions(self, planes: torch.Tensor) -> list[torch.Tensor]:
        """The outputs at a glance, and after each round."""
        features = self.eye(planes)
        cells, opinions = self.enter(features), [self.glance(features)]
        for peers, next_round in zip(self.peers, self.rounds, strict=True):
            cells = next_round(cells + peers(features, opinions[-1][..., CONTENT]))
            opinions.append(opinions[0] + self.amend(cells))
        return opinions

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        return self.opinions(planes)[-1] * self.sharpness
