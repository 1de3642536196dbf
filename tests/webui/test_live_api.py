"""The live view's route, and the state that the page carries for it."""

import base64
import io
import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from scanner.limits import MAX_SIDE
from scanner.pipeline.live import SPAN, Glimpse, Watch
from scanner.vision.live.following import SIDE, Landmark
from scanner.vision.seen import Mark, SeenGrid, Wall
from tests.filming import PUZZLE, frames_of, jpeg
from webui import create_app
from webui.fields import MAX_FIELD_BYTES
from webui.live_state import packed, unpacked


@pytest.fixture(scope="module")
def frames():
    return [jpeg(frame.pixels) for frame in frames_of(count=3)]


def post(client, data, **fields):
    return client.post("/api/live", data={"file": (io.BytesIO(data), "camera.jpg"), **fields})


def replies(frames, **fields):
    """Each from a server of its own."""
    told = []
    for number, data in enumerate(frames):
        state = told[-1]["state"] if told else ""
        told.append(post(create_app().test_client(), data, frame=number, state=state, **fields).json)
    return told


def test_no_server_needs_to_see_more_than_one_frame(frames):
    first, second, third = replies(frames, solve="true")
    assert [reply["advice"]["id"] for reply in (first, second, third)] == ["hold", "hold", "done"]
    assert np.shape(first["mesh"]) == (9, 9, 2) and not (first["capture"] or first["answer"] or second["answer"])
    assert third["capture"]["frame"] in third["frames"] == [0, 1, 2]
    assert third["capture"]["report"]["puzzles"][0]["rows"] == third["answer"]["rows"] == PUZZLE.rows
    assert third["answer"]["solution"] == list(PUZZLE.solution.rows)


def test_without_solve_no_reply_holds_the_answer(frames):
    told = replies(frames)
    assert told[-1]["capture"] and json.dumps(PUZZLE.solution.rows) not in json.dumps(told)


@pytest.mark.parametrize("state", ["{", "[]", '{"searched": 0}', '{"version": 1, "glimpses": [{}]}'])
def test_a_state_that_is_not_ours_is_refused(client, frames, state):
    response = post(client, frames[0], state=state)
    assert response.status_code == 400 and "leave it out" in response.json["error"]["message"]


@pytest.mark.parametrize("data", [b"10\n01\n", b"\xff\xd8\xff\xe0 and no more"])
def test_a_frame_that_is_no_picture_is_refused(client, data):
    assert post(client, data).status_code == 415


def test_a_damaged_state_never_fails_the_server(client, frames):
    sound, random = replies(frames[:2])[-1]["state"], Random(3)
    for _ in range(60):
        state = json.loads(sound)
        part = random.choice([state["landmark"], *state["glimpses"]])
        mesh_key, *keys = part if isinstance(part, dict) else (0, 1)
        key = random.choice([*keys, *[mesh_key] * 3])
        if key == mesh_key:
            mesh = np.array(part[key])
            meshes = [each.tolist() for each in (mesh * 0, mesh * 1e3, mesh * np.nan, -mesh, mesh[1:], mesh[:1])]
            part[key] = random.choice([*meshes, [part[key][0][1:], *part[key][1:]]])
        elif key in ("marks", "walls", 1):
            length = len(base64.urlsafe_b64decode(part[key])) or 10
            part[key] = base64.b64encode(random.choice([random.randbytes(length), bytes(length), b"\1"])).decode()
        else:
            part[key] = random.choice([None, -1, 0, 7, 1e99, "x", []])
        assert post(client, frames[2], frame=2, state=json.dumps(state), solve="true").status_code in (200, 400)


def test_the_largest_state_fits_a_field_and_comes_back_whole():
    mesh = np.dstack(np.mgrid[: MAX_SIDE + 1, : MAX_SIDE + 1]) * 20.5
    marks = ((Mark((0.2, 0.8, 0), by_hand=True, doubtful=True, pen=1), Mark((0, 0, 1), hidden=True)) * (MAX_SIDE // 2),)
    pairs = [((r, c), (r, c + 1)) for r in range(MAX_SIDE) for c in range(MAX_SIDE - 1)]
    walls = [Wall(cells, (0.2, 0, 0.8), True) for a, b in pairs for cells in ((a, b), (a[::-1], b[::-1]))]
    points = tuple(tuple(map(tuple, line)) for line in mesh.tolist())
    seen = SeenGrid(points, "sun-moon", marks * MAX_SIDE, tuple(walls), mirrored=True, zero_shape="dash")
    watch = Watch((Glimpse(4, (900, 1200), 0.2, seen),) * SPAN, Landmark(mesh, np.eye(SIDE, dtype=np.uint8)), 3, 2)
    text = packed(watch)
    again = unpacked(text)
    assert len(text) < MAX_FIELD_BYTES and vars(replace(again, landmark=watch.landmark)) == vars(watch)
    assert (again.landmark.mesh == mesh).all() and (again.landmark.picture == watch.landmark.picture).all()
