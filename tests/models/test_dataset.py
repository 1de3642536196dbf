import numpy as np

from models.pages import random_example
from models.sheets import Stock
from scanner.vision.cells.network import SURE, Opinion, outputs_for
from scanner.vision.cells.vocabulary import Kind


def test_the_shipped_weights_fit_the_simulator_and_know_when_they_are_right():
    rng, claimed, right = np.random.default_rng(99), [], []
    for example in (random_example(Stock(), 6, rng) for _ in range(80)):
        if example.truth.either_way or example.truth.kind == Kind.SYMBOLS:  # neither symbol is the 0
            continue
        contents, accepted = Opinion.of(outputs_for(example.pixels)).contents, example.truth.contents
        claimed += contents.max(axis=2)[accepted > 0].tolist()
        right += (accepted >> contents.argmax(axis=2) & 1)[accepted > 0].tolist()
    assert np.mean(right) > 0.96
    assert abs(np.mean(claimed) - np.mean(right)) < 0.02
    assert np.mean(right, where=np.greater(claimed, SURE)) > 0.99
