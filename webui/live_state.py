"""A live view's `Watch` as text for the page to carry, so that the server need keep nothing.

It is JSON, with arrays in base64 and their numbers whole, so that no text can hold a NaN. The largest is under the
limit for a form's field.
"""

import base64
import json
from typing import Any, get_args

import numpy as np

from scanner.errors import UsageError
from scanner.limits import MAX_SIDE
from scanner.messages import say
from scanner.pipeline.live import SPAN, Glimpse, Watch
from scanner.styles import Style
from scanner.vision.live.following import SIDE, Landmark
from scanner.vision.seen import Mark, SeenGrid, Wall
from webui.fields import Fields

LAST_FRAME = 10**9
_VERSION = 1
_CERTAIN = 65535
_TENTHS = 10  # of a pixel
_MARK = np.dtype([("chances", "<u2", 3), ("by_hand", "?"), ("doubtful", "?"), ("hidden", "?"), ("pen", "?")])
_WALL = np.dtype([("chances", "<u2", 3), ("doubtful", "?"), ("row", "u1"), ("column", "u1"), ("down", "?")])


def packed(watch: Watch) -> str:
    glimpses = list(map(_of_glimpse, watch.glimpses))
    state = {"version": _VERSION, "searched": watch.searched, "since": watch.since, "glimpses": glimpses}
    if landmark := watch.landmark:
        state["landmark"] = {**_of_mesh(landmark.mesh), "picture": _text(landmark.picture)}
    return json.dumps(state)


def unpacked(text: str) -> Watch:
    try:
        fields, landmark = Fields.parse(text), None
        fields.whole("version", _VERSION, _VERSION)
        if "landmark" in fields:
            given = fields.object("landmark")
            landmark = Landmark(_mesh(given), _array(given, "picture", "u1").reshape(SIDE, SIDE))
        searched, since = (fields.whole(name, 0, LAST_FRAME) for name in ("searched", "since"))
        return Watch(tuple(map(_glimpse, fields.objects("glimpses", SPAN))), landmark, searched, since)
    except (UsageError, ValueError) as error:
        raise UsageError(
            say("field-state", "The field 'state' is not as the last answer gave it; leave it out to start afresh.")
        ) from error


def _of_glimpse(glimpse: Glimpse) -> dict[str, Any]:
    seen = glimpse.seen
    marks = [(_whole(m.chances), m.by_hand, m.doubtful, m.hidden, m.pen) for row in seen.marks for m in row]
    walls = [(_whole(w.chances), w.doubtful, *min(w.cells), w.cells[0][0] != w.cells[1][0]) for w in seen.walls]
    return {
        **_of_mesh(np.array(seen.mesh)),
        "frame": glimpse.frame,
        "width": glimpse.size[0],
        "height": glimpse.size[1],
        "sharpness": round(glimpse.sharpness * _CERTAIN),
        "style": seen.style,
        "mirrored": seen.mirrored,
        "zero_shape": seen.zero_shape,
        "marks": _text(np.array(marks, _MARK)),
        "walls": _text(np.array(walls, _WALL)),
    }


def _glimpse(fields: Fields) -> Glimpse:
    mesh = _mesh(fields)
    rows, columns = np.subtract(mesh.shape[:2], 1)
    marks = _array(fields, "marks", _MARK).reshape(rows, columns).tolist()
    walls = tuple(
        Wall(((row, column), (row + down, column + (not down))), _chances(chances), doubtful)
        for chances, doubtful, row, column, down in _array(fields, "walls", _WALL).tolist()
    )
    if any(wall.cells[1][0] >= rows or wall.cells[1][1] >= columns for wall in walls):
        raise ValueError("a wall lies outside its grid")
    seen = SeenGrid(
        mesh=tuple(tuple((x, y) for x, y in line) for line in mesh.tolist()),
        style=fields.choice("style", get_args(Style)),
        marks=tuple(tuple(Mark(_chances(chances), *rest) for chances, *rest in row) for row in marks),
        walls=walls,
        mirrored=fields.flag("mirrored"),
        zero_shape=fields.choice("zero_shape", ("dash", "dot")) if "zero_shape" in fields else None,
    )
    size = fields.whole("width", 1, 10**6), fields.whole("height", 1, 10**6)
    return Glimpse(fields.whole("frame", 0, LAST_FRAME), size, fields.whole("sharpness", 0, _CERTAIN) / _CERTAIN, seen)


def _of_mesh(mesh: np.ndarray) -> dict[str, Any]:
    points = np.rint(mesh * _TENTHS).astype("<i4")
    return {"rows": mesh.shape[0] - 1, "columns": mesh.shape[1] - 1, "mesh": _text(points)}


def _mesh(fields: Fields) -> np.ndarray:
    lines = (fields.whole(name, 2, MAX_SIDE) + 1 for name in ("rows", "columns"))
    return _array(fields, "mesh", "<i4").reshape(*lines, 2) / _TENTHS


def _whole(chances: tuple[float, float, float]) -> list[int]:
    return [round(min(1, max(0, chance)) * _CERTAIN) for chance in chances]


def _chances(wholes: np.ndarray) -> tuple[float, float, float]:
    first, second, third = (wholes / _CERTAIN).tolist()
    return first, second, third


def _text(array: np.ndarray) -> str:
    return base64.b64encode(array.tobytes()).decode()


def _array(fields: Fields, name: str, dtype: np.dtype | str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(fields.text(name)), dtype)
