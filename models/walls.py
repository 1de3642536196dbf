"""The network that looks closely at one wall, with its examples and its training."""

from dataclasses import replace

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from models.calibration import FACTORS
from models.network import conv_layer
from models.optimising import DEVICE, Descent, in_half_precision, rate_at
from models.pages import can_be_copied, drawn, photographed
from models.sheets import Stock, draw_ink, paper_sheet, screen_sheet
from models.simulator import chrome
from models.simulator.camera import Shot, compress, photocopy, photograph, rescale
from models.simulator.canvas import Canvas
from models.simulator.page import Picture, draw_board
from models.simulator.signs import VARIANTS, random_signs
from scanner.vision.cells.vocabulary import OnWall
from scanner.vision.cells.walls import standardised, wall_crops
from scanner.vision.crops import pitch

Walls = tuple[np.ndarray, np.ndarray]  # crops, and what is on each
_SHAPE, _CELL, _BATCH = (3, 3), 80, 128


def random_walls(stock: Stock, pages: int, rng: Generator) -> Walls:
    crops, classes = zip(*(drawn(_walls_of_a_page, stock, rng) for _ in range(pages)), strict=True)
    return np.concatenate(crops), np.concatenate(classes)


def _walls_of_a_page(stock: Stock, rng: Generator) -> Walls:
    on_paper = rng.random() < 0.5
    styles = ["digits", "xo", "discs", "sun-moon"] + ["sun-moon", "sun-moon", "squares"] * (not on_paper)
    sheet = (paper_sheet if on_paper else screen_sheet)(stock, _SHAPE, str(rng.choice(styles)), rng)
    sheet.signs = random_signs(rng.integers(2, size=_SHAPE), 0.62, rng)
    if rng.random() < 0.15:
        marks = list(VARIANTS[rng.integers(len(VARIANTS))])
        sheet.signs = {at: str(rng.choice(marks)) for at in sheet.signs}
    canvas = Canvas(_SHAPE, _CELL, 0.1, sheet.look.ground)
    draw_board(canvas, sheet.entries, sheet.look, rng)
    if not on_paper and rng.random() < 0.15:
        chrome.highlight(canvas, sheet.look, rng, 0.7)
    draw_ink(canvas, sheet, rng)
    if not on_paper and rng.random() < 0.25:
        (chrome.outline, chrome.clutter)[rng.integers(2)](canvas, sheet.look, rng)
    if on_paper and can_be_copied(sheet) and rng.random() < 0.3:
        page = photocopy(photograph(Picture.of(canvas), Shot(scale=rng.uniform(0.45, 1), curl=0, noise=7), rng), rng)
    elif on_paper:
        page = photographed(Picture.of(canvas), rng.uniform(0.33, 1), sheet, rng)
    else:
        page = rescale(Picture.of(canvas), min(1, rng.uniform(0.35, 1.25)))
        page = replace(page, pixels=compress(page.pixels, int(rng.uniform(45, 95)))) if rng.random() < 0.35 else page
    mesh = page.mesh + rng.normal(0, 0.04 * rng.random(), page.mesh.shape) * pitch(page.mesh)
    walls = sheet.truth().walls
    return np.concatenate([*map(np.concatenate, wall_crops(page.pixels, mesh))]), np.r_[
        walls[::2, 1::2].flat, walls[1::2, ::2].flat
    ]


def wall_network() -> nn.Module:
    layers = conv_layer(3, 16, 4, 2), conv_layer(16, 32, 3, 2), conv_layer(32, 40), conv_layer(40, 64, 3, 2)
    return nn.Sequential(
        *layers, conv_layer(64, 64, 3, 1, 0), conv_layer(64, 96, 3, 1, 0), nn.Flatten(), nn.Linear(96, len(OnWall))
    )


def fit_walls(walls: Walls, steps: int, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    net, rng, losses = wall_network(), np.random.default_rng(seed), []
    descent = Descent(net, outer=(f"{len(net) - 1}.",))
    for step in range(1, steps + 1):
        picks = rng.integers(len(walls[0]), size=_BATCH)
        planes = torch.from_numpy(standardised(walls[0][picks])[:, rng.permutation(3)] * rng.choice([-1, 1, 1]).item())
        planes = (planes.flip(3) if step % 2 else planes).rot90(int(rng.integers(4)), (2, 3))
        with in_half_precision():
            logits = net(planes.to(DEVICE, memory_format=torch.channels_last)).float()
        loss = nn.functional.cross_entropy(logits, torch.from_numpy(walls[1][picks]).long().to(DEVICE))
        descent.step(loss, 4e-3 * rate_at(step / steps))
        losses.append(loss.detach())
        if step % 1000 == 0:
            print(f"walls, step {step}: loss {torch.stack(losses[-1000:]).mean():.4f}", flush=True)
    return net.cpu().eval()


@torch.no_grad()
def _logits(net: nn.Module, crops: np.ndarray) -> torch.Tensor:
    return torch.cat(
        [net(torch.from_numpy(standardised(part))) for part in np.array_split(crops, 1 + len(crops) // _BATCH)]
    )


@torch.no_grad()
def calibrate_walls(net: nn.Module, walls: Walls) -> None:
    logits, classes = _logits(net, walls[0]), torch.from_numpy(walls[1]).long()
    factor = min(FACTORS, key=lambda factor: nn.functional.cross_entropy(logits * factor, classes))
    for parameter in net[-1].parameters():
        parameter *= factor


def wall_readings(net: nn.Module, walls: Walls) -> tuple[np.ndarray, np.ndarray]:
    """The confidence in each wall, and whether it was read right."""
    confidence, read = _logits(net, walls[0]).softmax(dim=1).max(dim=1)
    return confidence.numpy(), read.numpy() == walls[1]
