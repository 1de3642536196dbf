"""Simulated clips of plainly printed puzzles."""

from itertools import islice

import cv2
import numpy as np

from models.simulator.clips import Take, film
from models.simulator.look import Look
from models.simulator.scenes import Position

PUZZLE, ANOTHER = Position.new(8, seed=1), Position.new(8, seed=2)


def frames_of(position=PUZZLE, count=8, seed=0, **conditions):
    rng = np.random.default_rng(seed)
    return list(islice(film(position.draw("digits", Look(), rng), Take(**conditions), rng), count))


def jpeg(pixels):
    return cv2.imencode(".jpg", pixels[..., ::-1])[1].tobytes()
