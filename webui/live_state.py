"""A live view's `Watch` as text for the page to carry, so that the server need keep nothing.

It is JSON, with arrays in base64 and their numbers whole, so that no text can hold a NaN. The largest is under the
limit for a form's field.
"""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from scanner.errors import UsageError
from scanner.limits import MAX_SIDE
from scanner.pipeline.live import SPAN, Glimpse, Watch
from scanner.styles import Style
from scanner.vision.live.following import SIDE, Landmark
from scanner.vision.seen import Mark, SeenGrid, Wall
from webui.fields import Count

_CERTAIN = 65535
_TENTHS = 10  # of a pixel
_Pixels = Annotated[int, Field(ge=1, le=10**6)]
_MARK = np.dtype([("chances", "<u2", 3), ("by_hand", "?"), ("doubtful", "?"), ("hidden", "?"), ("pen", "?")])
_WALL = np.dtype([("chances", "<u2", 3), ("doubtful", "?"), ("row", "u1"), ("column", "u1"), ("down", "?")])


class _Lattice(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    rows: int = Field(ge=2, le=MAX_SIDE)
    columns: int = Field(ge=2, le=MAX_SIDE)
    mesh: bytes

    def points(self) -> np.ndarray:
        return np.frombuffer(self.mesh, "<i4").reshape(self.rows + 1, self.columns + 1, 2) / _TENTHS


class _Landmark(_Lattice):
    picture: bytes


class _Glimpse(_Lattice):
    frame: Count
    size: tuple[_Pixels, _Pixels]
    sharpness: int = Field(ge=0, le=_CERTAIN)
    style: Style
    mirrored: bool
    zero_shape: str | None = Field(pattern="^(dash|dot)$")
    marks: bytes
    walls: bytes


class _State(BaseModel):
    version: Literal[2]
    searched: Count
    since: Count
    glimpses: list[_Glimpse] = Field(max_length=SPAN)
    landmark: _Landmark | None


def packed(watch: Watch) -> str:
    glimpses, mark = list(map(_of_glimpse, watch.glimpses)), watch.landmark
    landmark = _Landmark(**_of_mesh(mark.mesh), picture=mark.picture.tobytes()) if mark else None
    state = _State(version=2, searched=watch.searched, since=watch.since, glimpses=glimpses, landmark=landmark)
    return state.model_dump_json()


def unpacked(text: str) -> Watch:
    try:
        state, landmark = _State.model_validate_json(text), None
        if given := state.landmark:
            landmark = Landmark(given.points(), np.frombuffer(given.picture, "u1").reshape(SIDE, SIDE))
        return Watch(tuple(map(_glimpse, state.glimpses)), landmark, state.searched, state.since)
    except ValueError as error:
        raise UsageError(
            "field-state", "The field 'state' is not as the last answer gave it; leave it out to start afresh."
        ) from error


def _of_glimpse(glimpse: Glimpse) -> _Glimpse:
    seen = glimpse.seen
    marks = [(_whole(m.chances), m.by_hand, m.doubtful, m.hidden, m.pen) for row in seen.marks for m in row]
    walls = [(_whole(w.chances), w.doubtful, *min(w.cells), w.cells[0][0] != w.cells[1][0]) for w in seen.walls]
    return _Glimpse(
        **_of_mesh(np.array(seen.mesh)),
        frame=glimpse.frame,
        size=glimpse.size,
        sharpness=round(glimpse.sharpness * _CERTAIN),
        style=seen.style,
        mirrored=seen.mirrored,
        zero_shape=seen.zero_shape,
        marks=np.array(marks, _MARK).tobytes(),
        walls=np.array(walls, _WALL).tobytes(),
    )


def _glimpse(given: _Glimpse) -> Glimpse:
    marks = np.frombuffer(given.marks, _MARK).reshape(given.rows, given.columns).tolist()
    walls = tuple(
        Wall(((row, column), (row + down, column + (not down))), _chances(chances), doubtful)
        for chances, doubtful, row, column, down in np.frombuffer(given.walls, _WALL).tolist()
    )
    if any(wall.cells[1][0] >= given.rows or wall.cells[1][1] >= given.columns for wall in walls):
        raise ValueError("a wall lies outside its grid")
    seen = SeenGrid(
        mesh=tuple(tuple((x, y) for x, y in line) for line in given.points().tolist()),
        style=given.style,
        marks=tuple(tuple(Mark(_chances(chances), *rest) for chances, *rest in row) for row in marks),
        walls=walls,
        mirrored=given.mirrored,
        zero_shape=given.zero_shape,
    )
    return Glimpse(given.frame, given.size, given.sharpness / _CERTAIN, seen)


def _of_mesh(mesh: np.ndarray) -> dict[str, Any]:
    points = np.rint(mesh * _TENTHS).astype("<i4")
    return {"rows": mesh.shape[0] - 1, "columns": mesh.shape[1] - 1, "mesh": points.tobytes()}


def _whole(chances: tuple[float, float, float]) -> list[int]:
    return [round(min(1, max(0, chance)) * _CERTAIN) for chance in chances]


def _chances(wholes: Any) -> tuple[float, float, float]:
    first, second, third = (wholes / _CERTAIN).tolist()
    return first, second, third
