"""The network that marks the inside of every cell in a picture, with its examples and its training."""

from itertools import pairwise

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from models.network import conv_layer
from models.optimising import DEVICE, Descent, in_half_precision, rate_at
from models.pages import ON_PAPER, ON_SCREEN, drawn, photographed, pick
from models.sheets import Sheet, Stock, draw_ink, paper_sheet, ruled_by_hand, screen_sheet
from models.simulator import chrome, designs, framing, overlays
from models.simulator.camera import compress, rescale
from models.simulator.canvas import Canvas
from models.simulator.causes import between
from models.simulator.colours import any_colour, legible_on
from models.simulator.covers import COVERS, cover
from models.simulator.page import Picture, draw_board
from models.simulator.wear import PROSE
from scanner.vision.cells.planes import PLANES, planes_of
from scanner.vision.crops import pitch

CROP = 192  # pixels
_CELL, _BATCH, _RATE = 32, 10, 4e-3
_PITCHES = 10, 75  # pixels to a cell
_INSIDE = 0.76  # of a cell's side


def random_pages(stock: Stock, count: int, rng: Generator) -> list[Picture]:
    """One in six is a real photo."""
    real = [photo.whole for photo in stock.photos]
    return [real[n // 6 % len(real)] if real and n % 6 == 0 else drawn(_page, stock, rng) for n in range(count)]


def _page(stock: Stock, rng: Generator) -> Picture:
    on_paper, shape = rng.random() < 0.68, (int(rng.integers(4, 11)), int(rng.integers(4, 11)))
    make, styles = (paper_sheet, ON_PAPER) if on_paper else (screen_sheet, ON_SCREEN)
    sheet = make(stock, shape, pick(styles, rng), rng)
    is_terminal = not on_paper and sheet.style == "digits" and rng.random() < 0.4
    if is_terminal:
        sheet.look, sheet.signs = designs.as_a_terminal(sheet.look, rng), {}
    elif sheet.writer and sheet.style == "digits" and rng.random() < 0.1:
        sheet.look = ruled_by_hand(sheet.look, sheet.writer, rng)
    canvas = Canvas(shape, _CELL, 2.2, sheet.look.ground)
    (_border if is_terminal else _surround)(canvas, sheet, rng)
    draw_board(canvas, sheet.entries, sheet.look, rng)
    if on_paper and rng.random() < 0.3:
        sheet.overlays = [*sheet.overlays, stock.causes.one(overlays.OVERLAYS, rng)]
    draw_ink(canvas, sheet, rng)
    if not on_paper:
        if rng.random() < 0.3:
            (chrome.outline, chrome.clutter)[rng.integers(2)](canvas, sheet.look, rng)
        narrowed = 1 / sheet.look.symbol_stretch if is_terminal else 1
        page = Picture.of(canvas)
        return Picture(cv2.resize(page.pixels, None, fx=narrowed, fy=1), page.mesh * (narrowed, 1))
    if rng.random() < 0.25:
        cover(canvas, rng, stock.causes.one(COVERS, rng).__name__)
    page = Picture.of(canvas)
    if (way := rng.random()) < 0.35:
        page = framing.folded(page, rng) if way < 0.25 else framing.in_gutter(page, rng.uniform(0.4, 0.9), rng)
    return photographed(page, 1, sheet, rng)


def _surround(canvas: Canvas, sheet: Sheet, rng: Generator) -> None:
    """Text, rules and panels beside the grid, some of them in step with its cells."""
    ink = legible_on([sheet.look.ground], rng)
    for axis, side in np.argwhere(rng.random((2, 2)) < 0.6):
        away, height = rng.uniform(0.15, 1.2), between(0.15, 0.7, rng)
        while away < 2.2:
            if rng.random() < 0.8:
                start = int(rng.integers(12)) * 4
                mark = canvas.lettering(PROSE[start : start + 40], sheet.look.font, height)
            else:
                mark = canvas.bar(rng.uniform(3, 14), between(0.02, 1, rng))
            away += len(mark) / canvas.cell / 2
            at = (canvas.shape[axis] - 0.5 + away if side else -0.5 - away), canvas.middle[1 - axis] + rng.normal(0, 1)
            canvas.paint(np.rot90(mark) if axis else mark, at[::-1] if axis else at, ink)
            away += len(mark) / canvas.cell / 2 + height * rng.uniform(0.3, 1.2)


def _border(canvas: Canvas, sheet: Sheet, rng: Generator) -> None:
    """Of characters, as a terminal draws one."""
    look, depth = sheet.look, int(rng.integers(3))
    mark = canvas.lettering(str(rng.choice(list("/#*|+="))), look.font, look.symbol_height, look.symbol_stretch)
    for r, c in np.argwhere(np.pad(np.zeros(canvas.shape), depth, constant_values=1)) - depth:
        canvas.paint(mark, (r, c), look.ink)


def _table(other: Picture, rng: Generator) -> np.ndarray:
    """What lies above another page's grid, or a grain."""
    if rng.random() < 0.3:
        grain = rng.normal(0, between(2, 40, rng), (round(between(3, CROP, rng)), round(between(3, CROP, rng))))
        return (cv2.resize(grain, (CROP, CROP))[..., None] + any_colour(rng)).clip(0, 255).astype(np.uint8)
    strip = other.pixels[: max(2, int(other.mesh[..., 1].min() - 4))]
    return cv2.resize(strip[:, : rng.integers(len(strip), 4 * len(strip))], (CROP, CROP))


def _crop(page: Picture, ground: Picture, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Planes of a piece of the page at some size and slant, lying on another, and the insides of its cells."""
    zoom = between(*_PITCHES, rng) / pitch(page.mesh)
    while zoom < 0.7:  # sampling alone would step over thin lines
        page, zoom = rescale(page, 0.5), 2 * zoom
    low, high = page.mesh.min(axis=(0, 1)), page.mesh.max(axis=(0, 1))
    middle = rng.uniform(low, high) + rng.normal(0, CROP / rng.choice([8, 8, 8, 1.5]), 2) / zoom
    slant = rng.choice([0, rng.normal(0, 6), rng.normal(0, 20)]) + 90 * rng.integers(4)
    matrix = cv2.getRotationMatrix2D(middle.tolist(), slant, zoom)
    matrix[:, 2] += CROP / 2 - middle
    matrix[0] = (matrix[0] - (0, 0, CROP / 2)) * between(0.8, 1.25, rng) + (0, 0, CROP / 2)
    pixels = _table(ground, rng)
    cv2.warpAffine(page.pixels, matrix, (CROP, CROP), pixels, borderMode=cv2.BORDER_TRANSPARENT)
    table = (np.arange(256)[:, None] / 255) ** between(0.7, 1.4, rng) * rng.normal(1, 0.05, 3) * 255
    pixels = cv2.LUT(pixels, table.clip(0, 255).astype(np.uint8)[None])
    pixels = compress(pixels, int(rng.integers(50, 95))) if rng.random() < 0.15 else pixels

    mesh = cv2.transform(page.mesh - 0.5, matrix) + 0.5
    corners = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2).reshape(-1, 4, 2)
    corners += (1 - _INSIDE) * (corners.mean(axis=1, keepdims=True) - corners)
    insides = cv2.fillPoly(np.zeros((2 * CROP,) * 2, np.uint8), list((2 * corners).astype(np.int32)), 255)
    return planes_of(pixels), cv2.resize(insides, (CROP // 2,) * 2, interpolation=cv2.INTER_AREA) / np.float32(255)


class Insides(nn.Module):
    """A small U-Net. Pictures × height × width × PLANES, with sides that 32 divides, to a logit for each place."""

    def __init__(self) -> None:
        super().__init__()
        widths = PLANES, 24, 48, 64, 80, 80
        pairs = list(pairwise(widths))
        self.down = nn.ModuleList(nn.Sequential(conv_layer(a, b, 3, 2), conv_layer(b, b)) for a, b in pairs)
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in pairs[:0:-1])
        self.up = nn.ModuleList(conv_layer(a, a) for a, _ in pairs[:0:-1])
        self.last = nn.Conv2d(widths[1], 4, 3, padding=1)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        levels = [planes.permute(0, 3, 1, 2)]
        for down in self.down:
            levels.append(down(levels[-1]))
        seen = levels.pop()
        for narrow, up in zip(self.narrow, self.up, strict=True):
            seen = up(levels.pop() + functional.interpolate(narrow(seen), scale_factor=2.0))
        return functional.pixel_shuffle(self.last(seen), 2)[:, 0]


def fit_insides(pages: list[Picture], steps: int, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    net, rng, losses = Insides(), np.random.default_rng(seed), []
    descent = Descent(net, outer=("last",))
    for step in range(1, steps + 1):
        crops = [_crop(pages[one], pages[other], rng) for one, other in rng.integers(len(pages), size=(_BATCH, 2))]
        planes, insides = (torch.from_numpy(np.stack(part)).to(DEVICE) for part in zip(*crops, strict=True))
        with in_half_precision():
            logits = net(planes).float()
        loss = functional.binary_cross_entropy_with_logits(logits, insides)
        descent.step(loss, _RATE * rate_at(step / steps))
        losses.append(loss.detach())
        if step % 500 == 0:
            print(f"insides, step {step}: loss {torch.stack(losses[-500:]).mean():.4f}", flush=True)
    return net.cpu().eval()
