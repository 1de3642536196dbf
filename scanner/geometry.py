"""Where a grid lies in a picture."""

from scanner.messages import noun

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Mesh = tuple[tuple[Point, ...], ...]  # (rows + 1) × (columns + 1) lattice points
SIDES = ("right", "bottom", "left", "top")  # of a picture, clockwise from its x axis
SIDE_NAMES = {
    "right": noun("side-right", "the right"),
    "bottom": noun("side-bottom", "the bottom"),
    "left": noun("side-left", "the left"),
    "top": noun("side-top", "the top"),
}


def corners_of(mesh: Mesh) -> tuple[Point, ...]:
    """Clockwise from the grid's own top left."""
    return mesh[0][0], mesh[0][-1], mesh[-1][-1], mesh[-1][0]
