"""A live view's `Watch` as text for the page to carry, so that the server need keep nothing.

It is JSON, with marks and walls as arrays in base64, so that the largest is under the limit for a form's field.
"""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from scanner.errors import UsageError
from scanner.limits import FARTHEST_PIXEL, MAX_SIDE
from scanner.pipeline.live import SPAN, Glimpse, Watch
from scanner.styles import Style
from scanner.vision.live.following import SIDE, Landmark
from scanner.vision.seen import Mark, SeenGrid, Wall
from webui.fields import Count

_CERTAIN = 65535
_Pixels = Annotated[int, Field(ge=1, le=FARTHEST_PIXEL)]
_Coordinate = Annotated[float, Field(gt=-FARTHEST_PIXEL, lt=FARTHEST_PIXEL)]
_LINES = Field(min_length=3, max_length=MAX_SIDE + 1)
_Mesh = Annotated[tuple[Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], _LINES], ...], _LINES]
_MARK = np.dtype([("chances", "<u2", 3), ("by_hand", "?"), ("doubtful", "?"), ("hidden", "?"), ("pen", "?")])
_WALL = np.dtype([("chances", "<u2", 3), ("doubtful", "?"), ("row", "u1"), ("column", "u1"), ("down", "?")])


class _Glimpse(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    mesh: _Mesh
    frame: Count
    size: tuple[_Pixels, _Pixels]
    sharpness: float = Field(ge=0, le=1)
    style: Style
    mirrored: bool
    zero_shape: Literal["dash", "dot"] | None
    marks: bytes
    walls: bytes


class _State(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    searched: Count
    since: Count
    glimpses: list[_Glimpse] = Field(max_length=SPAN)
    landmark: tuple[_Mesh, bytes] | None


def packed(watch: Watch) -> str:
    glimpses, mark = list(map(_of_glimpse, watch.glimpses)), watch.landmark
    landmark = (mark.mesh.round(1).tolist(), mark.picture.tobytes()) if mark else None
    return _State(searched=watch.searched, since=watch.since, glimpses=glimpses, landmark=landmark).model_dump_json()


def unpacked(text: str) -> Watch:
    try:
        state, landmark = _State.model_validate_json(text), None
        if state.landmark:
            mesh, picture = state.landmark
            landmark = Landmark(np.array(mesh), np.frombuffer(picture, "u1").reshape(SIDE, SIDE))
        return Watch(tuple(map(_glimpse, state.glimpses)), landmark, state.searched, state.since)
    except ValueError as error:
        raise UsageError(
            "field-state", "The field 'state' is not as the last answer gave it; leave it out to start afresh."
        ) from error


def _of_glimpse(glimpse: Glimpse) -> _Glimpse:
    seen = glimpse.seen
    marks = [(_whole(m.chances), m.by_hand, m.doubtful, m.hidden, m.pen) for row in seen.marks for m in row]
    walls = [(_whole(w.chances), w.doubtful, *min(w.cells), w.cells[0][0] != w.cells[1][0]) for w in seen.walls]
    arrays = {"marks": np.array(marks, _MARK).tobytes(), "walls": np.array(walls, _WALL).tobytes()}
    return _Glimpse.model_validate(vars(glimpse) | vars(seen) | arrays | {"mesh": np.round(seen.mesh, 1).tolist()})


def _glimpse(given: _Glimpse) -> Glimpse:
    rows, columns = np.subtract(np.shape(given.mesh)[:2], 1)
    marks = np.frombuffer(given.marks, _MARK).reshape(rows, columns).tolist()
    walls = tuple(
        Wall(((row, column), (row + down, column + (not down))), _chances(chances), doubtful)
        for chances, doubtful, row, column, down in np.frombuffer(given.walls, _WALL).tolist()
    )
    if any(wall.cells[1][0] >= rows or wall.cells[1][1] >= columns for wall in walls):
        raise ValueError("a wall lies outside its grid")
    seen = SeenGrid(
        mesh=given.mesh,
        style=given.style,
        marks=tuple(tuple(Mark(_chances(chances), *rest) for chances, *rest in row) for row in marks),
        walls=walls,
        mirrored=given.mirrored,
        zero_shape=given.zero_shape,
    )
    return Glimpse(given.frame, given.size, given.sharpness, seen)


def _whole(chances: tuple[float, float, float]) -> list[int]:
    return [round(min(1, max(0, chance)) * _CERTAIN) for chance in chances]


def _chances(wholes: Any) -> tuple[float, float, float]:
    first, second, third = (wholes / _CERTAIN).tolist()
    return first, second, third
