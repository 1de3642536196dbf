"""Where a grid lies in a picture."""

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Mesh = tuple[tuple[Point, ...], ...]  # (rows + 1) × (columns + 1) lattice points
SIDES = ("right", "bottom", "left", "top")  # of a picture, clockwise from its x axis


def corners_of(mesh: Mesh) -> tuple[Point, ...]:
    """Clockwise from the grid's own top left."""
    return mesh[0][0], mesh[0][-1], mesh[-1][-1], mesh[-1][0]
