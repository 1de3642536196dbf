"""The coach in the routes and on a phone."""

import io
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import scanner
from benchmarks.coaching import game
from models.simulator.camera import Shot, photograph
from models.simulator.look import Look
from models.simulator.pen import Writer
from models.simulator.scenes import Position
from scanner.puzzle.hints import walk
from scanner.puzzle.rules import STRICT
from tests.webui.playing import LINK, blanks
from tests.webui.serving import CLUES, SOLUTION


def hint_from(client, **fields):
    return client.post("/api/hint", json={"rows": CLUES, **fields}).json["puzzles"][0]["hints"][0]


def test_the_route_gives_a_hint_in_steps(client):
    where, how, what = (hint_from(client, step=step) for step in ("where", "how", "what"))
    assert {key for key, value in where.items() if value} == {"line", "message", "id"}
    assert {key for key, value in how.items() if value} == {"line", "message", "id", "technique", "title", "tier"}
    assert what == hint_from(client) and what["cell"] and what["line"] == where["line"]
    assert hint_from(client, rows=["00....", *["......"] * 4, "11.0.."], last=[0, 1])["cell"] == [0, 2]


@pytest.mark.parametrize("field", [{"step": "why"}, {"last": [9, 9]}])
def test_a_bad_step_or_last_move_is_named(client, field):
    reply = client.post("/api/hint", json={"rows": CLUES, **field})
    assert reply.status_code == 400 and repr(*field) in reply.json["error"]["message"]


def test_from_a_photo_with_a_slip_to_the_finished_grid(visit):
    puzzle = scanner.generate(6, "medium", seed=3)
    games = (game(puzzle.clues, puzzle.solution, STRICT, Random(seed)) for seed in range(50))
    grid, slip = next(each for each in games if 2 <= len(scanner.check(each[0], puzzle.clues).mistakes) <= 4)
    verdict, photo, rng = scanner.check(grid, puzzle.clues), io.BytesIO(), np.random.default_rng(1)
    entries = {cell: value for cell, value in grid.marks().items() if puzzle.clues[cell] == "."}
    played = replace(Position.new(6, 3), clues=puzzle.clues, solution=puzzle.solution, entries=entries)
    page = played.draw("digits", Look(), rng, Writer.random(np.random.default_rng([1, 18])))
    Image.fromarray(photograph(page, Shot(), rng).pixels).save(photo, "JPEG")
    user = visit()
    user.upload({"name": "stuck.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()})
    user.press("Check my work")
    user.press("Show me where")
    user.sees(f"began at row {slip[0] + 1}, column {slip[1] + 1}", "#notes")
    assert user.cells_called("where it began") == [list(slip)]
    for cell in verdict.mistakes:
        user.write(*cell, ".")
    user.press("Hint")
    while "." in "".join(user.grid()):
        user.sees("Look at", "#verdict")
        assert (len(user.cells_called("line to look at")), user.cells_called("next move")) == (6, [])
        user.whole_hint()
        user.press("Fill it in, and the next hint")
    user.sees("every cell is right", "#verdict")
    assert user.grid() == list(puzzle.solution.rows)


def test_a_supposition_is_drawn_in_steps_and_can_be_practised(visit):
    clues = scanner.generate(6, technique="triplet-avoidance-corner", seed=1).clues
    move, user = next(walk(clues)), visit()
    user.type_grid(clues.rows)
    user.press("Hint")
    expect(user.button("Practise this technique")).to_be_hidden()
    user.whole_hint()
    assert user.cells_called("supposed") == sorted(map(list, [move.cell, *(step.cell for step in move.steps)]))
    assert user.cells_called("breaks a law") == sorted(map(list, move.broken))
    user.press("Practise this technique")
    user.page.wait_for_url("**/play#*")
    assert scanner.hint(user.grid()).hints[0].technique == move.technique


def test_a_newcomer_sees_the_laws_and_pencil_marks_are_kept_or_wiped_at_once(visit):
    user, cells = visit(LINK), blanks(CLUES)[:2]
    user.sees("Never put three equal symbols side by side.", "#solo")
    for ending in ("Wipe them", "Keep the pencil marks"):
        assert user.grid() == CLUES
        user.press("Suppose, in pencil")
        for row, column in cells:
            user.write(row, column, SOLUTION[row][column])
        user.page.reload()
        assert (user.grid(), user.cells_called("supposed")) == (CLUES, [*map(list, cells)])
        user.press(ending)
        assert user.cells_called("supposed") == []
    assert user.cells_called("entry") == [*map(list, cells)]

    counts = user.page.locator("#solo-board .counts text").first
    expect(counts).to_be_hidden()
    user.press("Appearance")
    user.page.get_by_label("Show how many of each symbol").check()
    user.page.reload()
    first = user.grid()[0]
    expect(counts).to_be_visible()
    expect(counts).to_have_text(f"{first.count('0')}:{first.count('1')}")
    expect(user.page.locator("#solo-laws ol")).to_be_hidden()
