"""The live view on simulated clips, from frames to a captured puzzle."""

import cv2
import numpy as np
import pytest

from models.simulator.clips import is_whole
from models.simulator.framing import cut_off
from models.simulator.scenes import Position
from scanner.inputs.documents import load_pages
from scanner.pipeline.live import Watch, step
from scanner.vision.crops import pitch
from scanner.vision.live.advice import Advice
from scanner.vision.live.following import Landmark
from tests.filming import ANOTHER, PUZZLE, frames_of
from tests.webui.serving import SAMPLES


def watched(pictures, watch=None, first=0, wants_answer=False):
    """Each step, up to the capture."""
    steps = []
    for number, pixels in enumerate(pictures, first):
        steps.append(step(steps[-1].watch if steps else watch or Watch(), pixels, number, wants_answer))
        if steps[-1].is_captured:
            break
    return steps


def pixels_of(frames):
    return [frame.pixels for frame in frames]


def covered(frame, colour):
    pixels = frame.pixels.copy()
    return cv2.line(pixels, *(np.rint(frame.mesh[row, 4]).astype(int).tolist() for row in (5, 8)), colour, 120)


@pytest.fixture(scope="module")
def steady():
    return frames_of(count=10)


def test_a_clip_with_a_hand_and_glare_ends_in_the_whole_puzzle_without_a_doubt():
    frames = frames_of(count=12, approach=2, shake=0.02, blur=2, glare=0.12, hand=2)
    steps = watched(pixels_of(frames))
    puzzle = steps[-1].watch.puzzle()
    assert steps[-1].is_captured and list(puzzle.rows) == PUZZLE.rows and not puzzle.unsure
    assert puzzle.solution == PUZZLE.solution.rows
    assert not any(taken.is_whole for taken, frame in zip(steps, frames, strict=False) if not is_whole(frame))
    photo = frames[steps[-1].watch.best.frame]
    assert np.abs(puzzle.mesh - photo.mesh).max() < 0.2 * pitch(photo.mesh)


def test_the_photo_is_the_sharpest_frame(steady):
    pictures = [
        cv2.GaussianBlur(frame.pixels, (0, 0), blur) for frame, blur in zip(steady, (1.5, 0.1, 1.5), strict=False)
    ]
    assert watched(pictures)[-1].watch.best.frame == 1


def test_in_heavy_shake_a_mesh_is_followed_truly_or_given_up():
    first, *later = frames_of(count=6, shake=0.04)
    landmark, cell = Landmark.of(first.pixels, first.mesh), pitch(first.mesh)
    followed = [(mesh, frame.mesh) for frame in later if (mesh := landmark.follow(frame.pixels)) is not None]
    assert len(followed) >= 3 and max(np.abs(true - first.mesh).max() for _, true in followed) > 0.6 * cell
    assert all(np.abs(mesh - true).max() < 0.06 * cell for mesh, true in followed)
    assert landmark.follow(np.full_like(first.pixels, 200)) is None


def test_a_grid_is_followed_once_two_searches_agree_on_it(steady):
    first, second, third = (taken.watch for taken in watched(pixels_of(steady)))
    assert first.landmark is None and second.landmark is not None and third.landmark is second.landmark


def test_a_cell_that_never_shows_is_captured_in_the_end_as_a_doubt():
    def blotted(frame):
        x, y = np.rint(frame.mesh[3:5, 3:5].mean(axis=(0, 1))).astype(int).tolist()
        return cv2.circle(frame.pixels, (x, y), 42, (170, 115, 90), -1)

    steps = watched(map(blotted, frames_of(count=18)))
    assert steps[-1].is_captured and len(steps) > 5 and (3, 3) in steps[-1].watch.puzzle().doubtful


def test_an_answer_does_not_wait_for_a_cell_that_it_can_do_without(steady):
    row, column = next(cell for cell in PUZZLE.solution.cells() if PUZZLE.rows[cell[0]][cell[1]] == "." and min(cell))

    def blotted(frame):
        x, y = np.rint(frame.mesh[row : row + 2, column : column + 2].mean(axis=(0, 1))).astype(int).tolist()
        return cv2.circle(frame.pixels.copy(), (x, y), 30, (170, 115, 90), -1)

    steps = watched(map(blotted, steady), wants_answer=True)
    puzzle = steps[-1].watch.puzzle()
    assert len(steps) == 3 and puzzle.certain and (row, column) in puzzle.doubtful


@pytest.mark.parametrize("other", [ANOTHER, Position.new(10, seed=3)], ids=["same size", "larger"])
def test_another_puzzle_starts_afresh(steady, other):
    before = watched(pixels_of(steady[:2]))[-1].watch
    steps = watched(pixels_of(frames_of(other)), before, first=2)
    assert [glimpse.frame for glimpse in steps[0].watch.glimpses] == [2]
    assert list(steps[-1].watch.puzzle().rows) == other.rows


def test_old_frames_lapse(steady):
    before = watched(pixels_of(steady[:2]))[-1].watch
    assert len(step(before, steady[2].pixels, 50).watch.glimpses) == 1


@pytest.mark.parametrize("side", ["top", "right", "bottom", "left"])
def test_a_grid_that_is_cut_off_is_outlined_and_never_captured(steady, side):
    before = watched(pixels_of(steady[:2]))[-1].watch
    steps = watched([cut_off(frame, side, 1.5).pixels for frame in steady[2:6]], before, first=2)
    assert {taken.advice for taken in steps} == {Advice[side.upper()]}
    assert all(taken.mesh is not None and not taken.is_whole for taken in steps)


def test_a_corner_that_could_pass_for_a_puzzle_is_never_captured(steady):
    steps = watched(cut_off(cut_off(frame, "bottom", 2), "right", 2).pixels for frame in steady[:4])
    assert not any(taken.is_whole for taken in steps)


@pytest.mark.parametrize(("colour", "advice"), [((170, 115, 90), Advice.THUMB), ((255, 255, 255), Advice.GLARE)])
def test_what_stays_in_the_way_is_named_and_holds_the_capture_up(steady, colour, advice):
    pictures = [covered(frame, colour) for frame in steady]
    if advice == Advice.GLARE:  # which has no edge
        pictures = [np.maximum(f.pixels, cv2.blur(p, (41, 41))) for f, p in zip(steady, pictures, strict=True)]
    steps = watched(pictures)
    assert len(steps) == len(steady) and steps[-1].advice == advice
    steps = watched(pixels_of(steady), steps[-1].watch, first=len(steps))
    assert steps[-1].is_captured and list(steps[-1].watch.puzzle().rows) == PUZZLE.rows


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda pixels: np.full_like(pixels, 180), Advice.AIM),
        (lambda pixels: pixels // 16, Advice.LIGHT),
        (lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 12), Advice.STEADIER),
        (lambda pixels: cv2.resize(pixels, None, fx=0.11, fy=0.11, interpolation=cv2.INTER_AREA), Advice.CLOSER),
        (lambda pixels: next(load_pages(SAMPLES / "sudoku.jpg")).pixels, Advice.OTHER),
    ],
)
def test_one_line_says_what_would_help(steady, spoil, advice):
    assert step(Watch(), spoil(steady[0].pixels), 0).advice == advice


def test_of_two_puzzles_the_one_in_the_middle_is_taken(steady):
    pairs = zip(steady, frames_of(ANOTHER, count=4), strict=False)
    steps = watched(np.hstack([np.full_like(one.pixels, 150), one.pixels, other.pixels]) for one, other in pairs)
    assert steps[-1].is_captured and list(steps[-1].watch.puzzle().rows) == PUZZLE.rows
