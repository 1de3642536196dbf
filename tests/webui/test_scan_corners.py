"""Marking a grid's corners on the scan page."""

import io
from functools import cache
from itertools import combinations
from math import dist

import pytest
from PIL import Image
from playwright.sync_api import expect

import scanner
from tests.webui.serving import SAMPLES, file_of, truth

FIRST, SECOND = (puzzle["rows"] for puzzle in truth("two-puzzles.jpg"))
CHANGED = ["0" + FIRST[0][1:], *FIRST[1:]]


@cache
def two_puzzles():
    return scanner.scan(SAMPLES / "two-puzzles.jpg")


def marking_a_changed_puzzle(visit):
    user = visit()
    user.upload(SAMPLES / "two-puzzles.jpg")
    user.cell(0, 0).tap()
    expect(user.button("Wrong size or wrong grid?")).to_be_in_viewport(ratio=1)
    user.press("Wrong size or wrong grid?")
    user.sees("Your changes to 1 cell will be kept")
    return user


def handle_centres(user):
    boxes = [handle.bounding_box() for handle in user.page.locator(".handle").all()]
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def test_dragging_the_corners_reads_the_grid_between_them(visit):
    second = two_puzzles().puzzles[1]
    user = visit(screen="desktop")
    user.upload(SAMPLES / "two-puzzles.jpg")
    user.press("Mark the grid’s corners")
    user.audit()
    box = user.page.locator("#corner-tool img").bounding_box()
    scale = box["width"] / second.picture_size[0]
    for index in (1, 2, 0, 3):
        x, y = second.corners[index]
        user.page.locator(".handle").nth(index).hover()
        user.page.mouse.down()
        user.page.mouse.move(box["x"] + x * scale, box["y"] + y * scale, steps=2)
        user.page.mouse.up()
    user.press("Read this grid")
    assert user.grid() == SECOND
    user.sees("Puzzle 2 of 2")


def test_changes_move_to_a_new_reading_of_the_same_cells(visit):
    user = marking_a_changed_puzzle(visit)
    user.page.reload()
    user.press("Read this grid")
    assert user.grid() == CHANGED
    user.sees("Puzzle 1 of 2")
    user.press("Undo")
    assert user.grid() == FIRST


def test_changes_stay_with_the_earlier_reading_if_the_cells_differ(visit):
    def without_the_last_row(route):
        report = two_puzzles().to_dict()
        first = report["puzzles"][0]
        cut = {**first, **{key: first[key][:-1] for key in ("rows", "hand", "mesh")}}
        route.fulfill(json={**report, "puzzles": [cut]})

    user = marking_a_changed_puzzle(visit)
    user.page.route("**/api/scan", without_the_last_row)
    user.press("Read this grid")
    assert user.grid() == FIRST[:-1]
    user.sees("stay with the earlier reading, puzzle 2", "#toast")
    user.press("Next puzzle")
    assert user.grid() == CHANGED


def test_a_failed_reading_can_be_cancelled_and_its_size_is_not_kept(visit):
    user = marking_a_changed_puzzle(visit)
    user.expects_refusal(400)
    size = user.page.get_by_label("Rows × columns")
    size.fill("99")
    user.press("Read this grid")
    expect(user.page.locator("#corner-state")).to_have_attribute("data-tone", "bad")
    user.press("Cancel")
    assert user.grid() == CHANGED

    user.upload(SAMPLES / "xo.jpg")
    user.sees("8×8", "#puzzle-title")
    user.press("Wrong size or wrong grid?")
    expect(size).to_have_value("")


@pytest.mark.parametrize("shape", [(500, 6000), (6000, 500)], ids=["long", "wide"])
def test_the_handles_stand_apart_on_a_sliver_of_a_picture(visit, shape):
    picture = io.BytesIO()
    Image.new("RGB", shape, "white").save(picture, "PNG")
    user = visit()
    user.expects_refusal(422)
    user.upload(file_of("sliver.png", picture.getvalue(), "image/png"))
    expect(user.page.locator("#reading .primary:visible")).to_have_text("Mark the corners")
    user.press("Mark the corners")
    handle = user.button("Top left corner")
    expect(handle).to_be_in_viewport()
    before = handle_centres(user)
    assert min(dist(*pair) for pair in combinations(before, 2)) > 60
    handle.press("Shift+ArrowRight")
    assert handle_centres(user)[0][0] > before[0][0] + 5

    frame = user.page.locator("#corner-tool .frame")
    frame.evaluate("frame => frame.scrollTo(0, 0)")
    expect(handle).not_to_be_in_viewport()
    frame.tap()
    expect(handle).to_be_in_viewport()


def test_an_unsure_size_is_asked_about_and_the_reply_is_kept(visit, server):
    _, report = server.scan("digits.jpg", (SAMPLES / "digits.jpg").read_bytes(), pictures="1")
    report["puzzles"][0].update(size_unsure=True, open_sides=["left"], status="unknown")
    user = visit()
    user.page.route("**/api/scan", lambda route: route.fulfill(json=report))
    user.upload(SAMPLES / "digits.jpg")
    user.sees("Does the puzzle have 10 rows and 10 columns?")
    user.press("Solve")
    user.sees("it may go on at the left", "#verdict")
    user.press("Yes, that is its size")
    user.reload()
    user.sees("Solved", "#verdict")
    assert user.page.locator("#size-question").is_hidden()
