"""Film a page with a phone in the hand: it swings in, shakes and hunts for focus, under moving glare and a hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.camera import Shot, compress, photograph
from models.simulator.colours import mix
from models.simulator.page import Picture

FRAME = 720, 960  # width and height
_SKINS = (75.0, 45.0, 32.0), (245.0, 195.0, 170.0)


@dataclass(frozen=True)
class Take:
    """The conditions of a clip. Lengths are against the grid's side, and times are in frames, five to a second."""

    fill: float = 0.75  # the grid's share of the frame's width
    approach: int = 0  # frames in which the grid swings into view
    shake: float = 0.01
    blur: float = 0.0  # pixels, at the worst of the focus
    glare: float = 0.0  # its radius
    hand: int = 0  # frames for which a hand lies on the grid, once that is in view

    @classmethod
    def random(cls, rng: Generator) -> "Take":
        return cls(
            fill=rng.uniform(0.62, 0.8),
            approach=int(rng.integers(3)),
            shake=rng.uniform(0.008, 0.03),
            blur=rng.uniform(0.5, 3),
            glare=rng.uniform(0.08, 0.16) * (rng.random() < 0.5),
            hand=int(rng.integers(1, 4)) * (rng.random() < 0.5),
        )


def film(page: Picture, take: Take, rng: Generator) -> Iterator[Picture]:
    """Frames without end. The paper's bend, its shadows and its print are the same in all, as their errors would be."""
    side = take.fill * FRAME[0]
    light = Shot.random(rng, side / np.ptp(page.mesh[..., 0]))
    still = replace(light, border=0.1, exposure=rng.uniform(0.5, 0.95), glare=0, blur=0.5, shake=0, noise=1, quality=95)
    scene = photograph(page, replace(still, sharpening=0), rng)
    middle = scene.mesh.mean(axis=(0, 1))
    way_in, way_of_glare, way_of_hand = (_direction(angle) for angle in rng.uniform(0, 2 * np.pi, 3))
    skin, focus_phase, glare_phase = mix(*_SKINS, rng.random()), *rng.uniform(0, 2 * np.pi, 2)
    drift, time = np.zeros(4), -take.approach  # across, down, turn and zoom
    while True:
        jolt = rng.normal(0, take.shake, 4) * (1, 1, 0.7, 0.5)
        drift = 0.6 * drift + jolt
        matrix = cv2.getRotationMatrix2D(middle.tolist(), np.degrees(drift[2]), 1 + drift[3])
        matrix[:, 2] += np.divide(FRAME, 2) - middle + side * (drift[:2] + 0.4 * min(0, time) * way_in)
        pixels = cv2.warpAffine(scene.pixels, matrix, FRAME, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
        mesh = cv2.transform(scene.mesh - 0.5, matrix) + 0.5
        centre = mesh.mean(axis=(0, 1))
        if take.glare:
            place = centre + 0.55 * side * np.sin(glare_phase + 0.55 * time) * way_of_glare
            pixels += _shine(place, take.glare * side) * (255 - pixels)
        if time < take.hand:
            sideways = 0.22 * (time - take.hand / 2) * way_of_hand[::-1] * (1, -1)
            hand = _hand(centre + side * (0.12 * way_of_hand + sideways), way_of_hand, side) * bool(take.hand)
            pixels += hand * (np.array(skin, np.float32) * still.exposure - pixels)
        pixels = cv2.filter2D(pixels, -1, _streak(0.2 * side * jolt[:2]))
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.4 + take.blur * max(0, np.sin(focus_phase + 1.3 * time)) ** 2)
        pixels = pixels * rng.uniform(0.95, 1.05) + light.noise * rng.standard_normal((*FRAME[::-1], 1), np.float32)
        yield Picture(compress(pixels.clip(0, 255).astype(np.uint8), 85), mesh)
        time += 1


def is_whole(frame: Picture) -> bool:
    return bool((frame.mesh > 0).all() and (frame.mesh < FRAME).all())


def _direction(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle)])


def _shine(place: np.ndarray, radius: float) -> np.ndarray:
    across, down = (np.exp(-np.square((np.arange(n) - at) / radius)) for n, at in zip(FRAME, place, strict=True))
    return (1.8 * np.outer(down, across)).clip(0, 1).astype(np.float32)[..., None]


def _hand(tip: np.ndarray, outward: np.ndarray, side: float) -> np.ndarray:
    """A pointing finger, the fist behind it and the arm, as a soft mask."""
    mask = np.zeros(FRAME[::-1], np.float32)
    for start, end, width in ((0.07, 0.6, 0.14), (0.62, 0.8, 0.45), (0.8, 3, 0.36)):
        ends = (np.rint(tip + side * reach * outward).astype(int).tolist() for reach in (start, end))
        cv2.line(mask, *ends, 1, round(width * side))
    return cv2.blur(mask, (7, 7))[..., None]


def _streak(movement: np.ndarray) -> np.ndarray:
    """The kernel that smears a picture along the way that the camera went while its shutter was open."""
    reach = np.rint(movement / 2).astype(int)
    half = int(np.abs(reach).max())
    kernel = cv2.line(np.zeros((2 * half + 1,) * 2, np.float32), (half - reach).tolist(), (half + reach).tolist(), 1)
    return kernel / kernel.sum()
