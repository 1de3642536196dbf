"""The order in which a sheet's grids are read, however the sheet lies in the picture."""

from collections.abc import Sequence

import numpy as np


def reading_order(meshes: Sequence[np.ndarray], upright: Sequence[np.ndarray]) -> list[int]:
    """Indices of `meshes` by lines from the sheet's top left. The meshes in `upright` show which way that is."""
    to_sheet = _to_sheet(upright)
    xs, ys = ([(mesh @ axis) for mesh in meshes] for axis in to_sheet)
    waiting = sorted(range(len(meshes)), key=lambda index: ys[index].min())
    ordered: list[int] = []
    while waiting:
        # Grids share a line where the middle of one is level with some part of the topmost.
        top = ys[waiting[0]]
        line = [index for index in waiting if ys[index].mean() <= top.max() or ys[index].min() <= top.mean()]
        ordered += sorted(line, key=lambda index: xs[index].mean())
        waiting = [index for index in waiting if index not in line]
    return ordered


def _to_sheet(upright: Sequence[np.ndarray]) -> np.ndarray:
    """The matrix from the picture's axes to those along which most of the grids' rows and columns run."""
    if not upright:
        return np.eye(2)
    axes = np.array([[np.diff(mesh, axis=axis).mean(axis=(0, 1)) for axis in (1, 0)] for mesh in upright])
    axes /= np.linalg.norm(axes, axis=2, keepdims=True)
    agreeing = np.einsum("aij,bij->abi", axes, axes).min(axis=2) > 0.7
    return np.linalg.pinv(axes[agreeing[agreeing.sum(axis=1).argmax()]].mean(axis=0).T)
