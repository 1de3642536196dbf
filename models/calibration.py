"""Make the network's probabilities honest, fit the thresholds of doubt, and say how well both hold."""

from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import torch

from models.batches import batches_of, planes_of_all
from models.example import Example
from models.losses import content_loss, wall_loss
from models.network import Reader
from models.optimising import DEVICE
from scanner.vision.cells import vocabulary as says
from scanner.vision.cells.marks import LEGIBLE, novelty
from scanner.vision.cells.network import opinion_on
from scanner.vision.cells.vocabulary import OTHER, Kind

FACTORS = np.arange(0.5, 1.2, 0.025).tolist()  # that are tried on the logits
_BANDS = (0, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1)
_SURE_FROM = np.round(1 - np.geomspace(0.15, 0.03, 12), 3).tolist()
_NOVEL_FROM = 1.5, 2.0, 3.0, 4.0, 6.0
_SILENT_COST = 12  # of a cell that is sure and wrong, against one that is right and doubted
_PUZZLES = Kind.DIGITS, Kind.XO, Kind.DISCS, Kind.GREY_TILES, Kind.COLOURED_TILES, Kind.SUN_MOON
_CELL = np.dtype([("confidence", float), ("novelty", float), ("legible", bool), ("right", bool), ("stranger", bool)])


@torch.no_grad()
def calibrate(net: Reader, examples: list[Example]) -> None:
    """Scale the logits of cells and of walls by the factors that fit best."""
    sizes = [{name: part.to(DEVICE) for name, part in batch.items()} for batch in batches_of(examples)]
    batches = [(net(planes_of_all(batch["pixels"])), batch) for batch in sizes]
    for loss, slices in ((content_loss, [says.CONTENT]), (wall_loss, [says.WALL_RIGHT, says.WALL_BELOW])):
        losses = [
            sum(len(outputs) * loss(outputs * factor, truths).item() for outputs, truths in batches)
            for factor in FACTORS
        ]
        for part in slices:
            net.sharpness[part] *= FACTORS[np.argmin(losses)]


def cell_readings(weights: Path, examples: list[Example]) -> np.ndarray:
    """Each labelled cell as the scanner reads it. A grid that may be read either way round is left out."""
    readings = [np.empty(0, _CELL)]
    for example in (each for each in examples if not each.truth.either_way):
        opinion, accepted = opinion_on(example.pixels, weights), example.truth.contents
        read = opinion.contents.argmax(axis=2)
        is_stranger = np.isin(accepted, [1 << other for other in OTHER]) & (example.truth.kind in _PUZZLES)
        fields = opinion.contents.max(axis=2), novelty(opinion), np.isin(read, LEGIBLE), accepted >> read & 1
        readings.append(np.rec.fromarrays([*fields, is_stranger], dtype=_CELL)[accepted > 0])
    return np.concatenate(readings)


def puzzles_among(examples: list[Example]) -> list[Example]:
    return [example for example in examples if example.truth.kind in _PUZZLES]


def _are_sure(cells: np.ndarray, sure: float, novel: float) -> np.ndarray:
    return cells["legible"] & (cells["confidence"] > sure) & (cells["novelty"] < novel)


def fitted_thresholds(cells: np.ndarray) -> dict[str, float]:
    """Those at which needless doubts and silent errors together cost least."""

    def cost(thresholds: tuple[float, float]) -> float:
        sure = _are_sure(cells, *thresholds)
        return np.sum(~sure & cells["legible"] & cells["right"]) + _SILENT_COST * np.sum(sure & ~cells["right"])

    return dict(zip(("sure", "novel"), min(product(_SURE_FROM, _NOVEL_FROM), key=cost), strict=True))


def figures(cells: np.ndarray, thresholds: dict[str, float]) -> dict[str, Any]:
    sure = _are_sure(cells, **thresholds)
    return {
        "cells": len(cells),
        "needlessly doubted": int(np.sum(~sure & cells["legible"] & cells["right"])),
        "sure and wrong": int(np.sum(sure & ~cells["right"])),
        "strangers": int(cells["stranger"].sum()),
        "sure strangers": int(np.sum(sure & cells["stranger"])),
        "reliability": reliability(cells["confidence"], cells["right"]),
    }


def reliability(claimed: np.ndarray, right: np.ndarray) -> dict[str, str]:
    """Readings by the network's confidence, against how many were right."""
    bands = {f"{low} to {high}": (low < claimed) & (claimed <= high) for low, high in _BANDS}
    return {
        name: f"{right[band].mean():.2%} of {band.sum():,} right, {claimed[band].mean():.2%} claimed"
        for name, band in bands.items()
        if band.any()
    }
