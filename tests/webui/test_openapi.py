"""The API's description of itself, held against real requests and replies."""

import io
import json
import re
from fnmatch import fnmatch

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from tests.webui.serving import CLUES, ROOT, SAMPLES
from webui import create_app

WRONG = {"rows": ["11.0..", *CLUES[1:]], "hand": [".h....", *["......"] * 5], "doubtful": [[1, 2]]}


@pytest.fixture(scope="module")
def description():
    return create_app().test_client().get("/api/openapi.json").json


@pytest.fixture
def call(client, description):
    """Make a request, and check it and its reply. Here no object may have a key that is not described."""
    closed = {
        name: schema | {"additionalProperties": False} for name, schema in description["components"]["schemas"].items()
    }

    def check(value, schema):
        Draft202012Validator(schema | {"components": {"schemas": closed}}).validate(value)

    def checked(path, status=200, **request):
        ((method, operation),) = description["paths"][path].items()
        reply = client.open(path, method=method, **request)
        assert reply.status_code == status, reply.text
        if status == 200 and "json" in request:
            check(request["json"], operation["requestBody"]["content"]["application/json"]["schema"])
        if status == 200 and "query_string" in request:
            parameters = {each["name"]: each["schema"] for each in operation["parameters"]}
            check(request["query_string"], {"properties": parameters, "additionalProperties": False})
        ((media_type, content),) = operation["responses"]["200" if status == 200 else "default"]["content"].items()
        assert fnmatch(reply.mimetype, media_type)
        if media_type == "application/json":
            check(reply.json, content["schema"])
        return reply.json

    return checked


def upload(name, **fields):
    return {"file": (io.BytesIO((SAMPLES / name).read_bytes()), name), **fields}


def test_it_is_valid_openapi_for_the_routes_of_the_manual(description):
    validate(description)
    table = "".join(re.findall(r"^\| `(?:GET|POST) [^|]*", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE))
    assert set(description["paths"]) == set(re.findall(r"/[\w/.]+", table))
    assert all(operation["description"] for path in description["paths"].values() for operation in path.values())


def test_it_tells_the_fields_and_their_choices(description):
    schemas = description["components"]["schemas"]
    form = description["paths"]["/api/scan"]["post"]["requestBody"]["content"]["multipart/form-data"]["schema"]
    assert schemas[form["$ref"].split("/")[-1]]["properties"]["file"]["format"] == "binary"
    assert schemas["Stuck"]["properties"]["step"]["enum"] == ["where", "how", "what"]
    assert schemas["Stuck"]["required"] == ["rows"]
    assert "solved" in schemas["Puzzle"]["properties"]["status"]["enum"]


def test_scans_fit_it(call):
    report = call("/api/scan", data=upload("half-solved.jpg", mode="check", pictures="true", from_page="1", al="1"))
    assert report["puzzles"][0]["mistakes"] and report["pictures"] and report["ignored"]
    assert call("/api/scan", 422, data=upload("sudoku.jpg", from_page="1"))["skipped"][0]["words"]
    (typed,) = call("/api/scan", data={"text": "\n".join(CLUES)})["puzzles"]
    for puzzle in (typed, report["puzzles"][0]):
        call("/api/solve", json={key: puzzle[key] for key in ("rows", "caption", "mesh", "picture_size", "doubts")})
    call("/api/overlay", data={"puzzle": json.dumps(typed)})


def test_answers_fit_it(call):
    tango = call("/api/generate", query_string={"signs": True, "size": "6", "seed": "1", "lang": "nl"})
    for puzzle in (WRONG, {"rows": ["111.", "....", "....", "...."]}, {key: tango[key] for key in ("rows", "signs")}):
        for path in ("/api/solve", "/api/check", "/api/hint", "/api/export"):
            call(path, json=puzzle)
    for step in ("where", "how"):
        assert call("/api/hint", json={"rows": CLUES, "step": step, "clues": CLUES})["puzzles"][0]["hints"]
    practice = call("/api/generate", query_string={"technique": "triplet-avoidance-corner", "size": "8", "seed": "1"})
    rows, hint = practice["rows"], {"steps": []}
    while not hint["steps"]:  # on to the supposition
        (hint,) = call("/api/hint", json={"rows": rows})["puzzles"][0]["hints"]
        row, column = hint["cell"]
        rows[row] = rows[row][:column] + hint["value"] + rows[row][column + 1 :]


def test_files_errors_and_the_rest_fit_it(call):
    call("/api/export", json={"puzzles": [WRONG, WRONG], "format": "svg"})
    call("/api/sheet", query_string={"size": "6", "count": 1, "paper": "letter"})
    call("/api/sheet", 400, query_string={"count": 13})
    call("/api/solve", 400, json={"row": CLUES})
    call("/api/solve", 403, json=WRONG, headers={"Origin": "https://stranger.example"})
    call("/health")
    call("/api/openapi.json")
