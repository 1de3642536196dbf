"""The second reader: grids whose symbols are the colours of whole cells."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from scanner.styles import Style
from scanner.vision.cells.network import Shape
from scanner.vision.crops import CELL, CROP

_COLOURFUL = 20  # CIELAB chroma above which a colour is no grey
_DISTINCT = 14  # CIELAB distance under which two groups are shades of one
_TIGHT = 0.2  # a group's spread against the distance to the next; light and shade across paper are looser

# Between a tile's rim and whatever dot or icon it carries in the middle.
_OFFSETS = np.abs(np.arange(CROP) + 0.5 - CROP / 2) / CELL
_FACE = (np.hypot(_OFFSETS[:, None], _OFFSETS) < 0.34) & (np.maximum(_OFFSETS[:, None], _OFFSETS) > 0.16)


@dataclass(frozen=True, eq=False)
class Tiles:
    style: Style
    chances: np.ndarray  # rows × columns × 3: of 0, 1 and blank


def face_colours(crops: np.ndarray) -> np.ndarray:
    """The CIELAB colour of each cell of rows × columns × CROP × CROP × 3 RGB crops."""
    medians = np.median(crops[:, :, _FACE][:, :, ::3], axis=2)
    return cv2.cvtColor(medians.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)


def dark_cells(colours: np.ndarray) -> np.ndarray:
    """The probability that a cell is inked solid, judged against the paper nearby so that shadows do not count."""
    lightness = np.ascontiguousarray(colours[..., 0])
    paper = cv2.dilate(lightness, np.ones((5, 5), np.uint8))
    return 1 / (1 + np.exp(25 * (lightness / (paper + 1) - 0.5)))


def read_tiles(colours: np.ndarray, shapes: np.ndarray) -> Tiles | None:
    """None unless the cells fall into two symbols' colours, with or without a third for blanks."""
    tiles = _squares_and_dots(colours, shapes) or _by_groups(colours)
    return tiles and _by_lettering(tiles, shapes)


def _by_lettering(tiles: Tiles, shapes: np.ndarray) -> Tiles:
    """Where only the lighter tiles carry a legible 0, or the darker a 1, the lettering outranks the colour."""
    zeroness = shapes[..., Shape.RING] - shapes[..., Shape.ONE]
    darker, lighter = (np.average(zeroness, weights=tiles.chances[..., value] + 1e-9) for value in (0, 1))
    return (
        Tiles("digits", tiles.chances[..., [1, 0, 2]]) if lighter - darker > 0.6 and tiles.style == "squares" else tiles
    )


def _squares_and_dots(colours: np.ndarray, shapes: np.ndarray) -> Tiles | None:
    """On paper, where white is the blank, Unruly prints black squares and marks the white ones with a dot."""
    black = dark_cells(colours)
    dot = (1 - black) * shapes[..., Shape.DOT]
    if min(black.sum(), dot.sum()) < max(1.5, 0.25 * max(black.sum(), dot.sum())):
        return None
    if black.mean() > 0.58 or np.median(_chroma(colours[black < 0.5])) > _COLOURFUL:
        return None  # a dark theme's blanks, between coloured tiles
    dotted, not_black = (np.median(colours[cells], axis=0) for cells in (dot >= min(0.5, dot.max()), black < 0.5))
    if np.linalg.norm(dotted - not_black) > _DISTINCT or shapes[black > 0.5, Shape.DOT].sum() > 0.3 * black.sum():
        return None  # an app, whose dots mark the clues of both colours
    return Tiles("discs", np.dstack([black, dot, 1 - black - dot]))


def _by_groups(colours: np.ndarray) -> Tiles | None:
    flat = colours.reshape(-1, 3)
    groups = _groups(flat)
    if len(groups) < 2:
        return None
    distances = np.linalg.norm(flat[:, None] - groups, axis=2)
    nearest = distances.argmin(axis=1)
    shares = np.bincount(nearest, minlength=len(groups)) / len(flat)
    if np.median(distances.min(axis=1)) > _TIGHT * min(np.linalg.norm(a - b) for a, b in combinations(groups, 2)):
        return None
    blank = [_blank_group(groups, shares)] if len(groups) == 3 else []
    zero, one = (group for group in np.argsort(groups[:, 0]) if group not in blank)
    if min(shares[[zero, one]]) < (0.2 if blank else 0.65) * max(shares[[zero, one]]):
        return None
    if not _mingled(nearest.reshape(colours.shape[:2]), zero, one):
        return None
    # A cell twice as far from one group as from another is sure; one midway, such as a hover preview, is not.
    closeness = np.zeros((len(flat), 3))
    closeness[:, : len(groups)] = (distances[:, [zero, one, *blank]].astype(float) + 1) ** -6
    chances = (closeness / closeness.sum(axis=1, keepdims=True)).reshape(colours.shape)
    return Tiles("squares" if _chroma(groups[[zero, one]]).max() > _COLOURFUL else "discs", chances)


def _groups(colours: np.ndarray) -> np.ndarray:
    """The middles of up to three groups of colours, by k-medians from the best of several starts."""
    for count in (3, 2):
        starts = colours[:: max(1, len(colours) // 6)]
        fits = [_k_medians(colours, start, count) for start in (*starts, colours.mean(axis=0))]
        groups = min(fits, key=lambda g: np.square(colours[:, None] - g).sum(axis=2).min(axis=1).sum())
        gaps = [np.linalg.norm(a - b) for a, b in combinations(groups, 2)]
        if min(gaps) > max(_DISTINCT, 0.22 * max(gaps)):
            return groups
    return colours[:1]


def _k_medians(colours: np.ndarray, start: np.ndarray, count: int) -> np.ndarray:
    groups = start[None]
    while len(groups) < count:  # the next starts far off, but not at a lone outlier
        distances = np.linalg.norm(colours[:, None] - groups, axis=2).min(axis=1)
        groups = np.vstack([groups, colours[np.argsort(distances)[-1 - len(colours) // 40]]])
    for _ in range(3):
        nearest = np.linalg.norm(colours[:, None] - groups, axis=2).argmin(axis=1)
        groups = np.array(
            [np.median(colours[nearest == k], axis=0) if k in nearest else groups[k] for k in range(count)]
        )
    return groups


def _blank_group(groups: np.ndarray, shares: np.ndarray) -> int:
    if shares.max() > 0.58:  # no symbol fills much over half a grid
        return int(shares.argmax())
    chroma = _chroma(groups)
    if np.sum(chroma > _COLOURFUL) >= 2:
        return int(chroma.argmin())
    return int(np.argsort(groups[:, 0])[1])


def _mingled(groups: np.ndarray, zero: int, one: int) -> bool:
    """Whether the two colours are scattered as symbols are: not in bands or patches, nor as on a chessboard."""
    for colour in (zero, one):
        cells = (groups == colour).astype(np.uint8)
        runs = [cv2.morphologyEx(np.pad(cells, 1), cv2.MORPH_OPEN, np.ones(k, np.uint8)) for k in ((1, 3), (3, 1))]
        if cells.sum() > 6 and np.maximum(*runs).sum() > 0.85 * cells.sum():
            return False
    return not (groups[2:] == groups[:-2]).all()


def _chroma(colours: np.ndarray) -> np.ndarray:
    return np.hypot(colours[..., 1], colours[..., 2])
