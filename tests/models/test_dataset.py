import numpy as np

from models.dataset import UNKNOWN, crops_of, random_page
from models.simulator.fonts import BUNDLED
from models.simulator.pen import Specimens
from scanner.vision.cells.network import WEIGHTS, classify


def test_the_shipped_model_fits_the_simulator_and_knows_when_it_is_right():
    rng = np.random.default_rng(99)
    pages = [random_page(rng, [BUNDLED], Specimens()) for _ in range(30)]
    cells = classify(np.array([crops_of(page, rng) for page, _ in pages]))
    shape, _, by_hand, _ = np.moveaxis(np.array([labels for _, labels in pages]), 2, 0)
    right = cells.shapes.argmax(axis=2) == shape
    assert right.mean() > 0.94
    assert abs(cells.shapes.max(axis=2).mean() - right.mean()) < 0.02
    assert ((cells.hand > 0) == by_hand)[by_hand != UNKNOWN].mean() > 0.93


def test_the_weights_stay_under_two_megabytes():
    assert WEIGHTS.stat().st_size < 2_000_000
