from dataclasses import replace

import numpy as np
import pytest

from models.simulator.pen import Writer
from scanner.inputs.page import Page
from scanner.vision.read_page import read_page


@pytest.fixture
def rng():
    return np.random.default_rng(11)


@pytest.fixture
def biro():
    neat = {"width": 0.045, "size": 0.58, "scatter": 0.05, "upstroke": 0.3, "footed": False, "slashed": False}
    return replace(Writer.random(np.random.default_rng(0)), colour=(25, 45, 150), opacity=0.9, grain=0.1, **neat)


@pytest.fixture
def see():
    return lambda pixels, **help: read_page(Page(pixels, pixels.shape[1::-1]), **help)


@pytest.fixture
def rows_of():
    return lambda grid: ["".join(mark.symbol for mark in row) for row in grid.marks]


@pytest.fixture
def read(see, rows_of):
    """The rows of every puzzle in a picture."""
    return lambda pixels, **help: [rows_of(grid) for grid in see(pixels, **help).grids]
