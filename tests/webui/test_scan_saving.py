"""What the scan page saves."""

import io
import zipfile

import numpy as np
from PIL import Image

import scanner
from tests.webui.serving import CLUES, SAMPLES, file_of, truth


def test_a_format_that_would_turn_entries_into_clues_says_so_first(visit):
    user = visit()
    user.type_grid(CLUES)
    user.press("Hint")
    user.whole_hint()
    user.press("Fill it in, and the next hint")
    user.press("Save")
    user.page.get_by_label("Keep my entries").check()
    user.audit()
    for format in ("rows", "binoxxo", "csv", "unruly", "json", "jsonl", "svg"):
        user.page.locator("#saving select").select_option(format)
        warned = "cannot tell your entries from the clues" in user.page.locator("#saving").inner_text()
        _, content = user.download("Download it all as clues" if warned else "Download the puzzle")
        (puzzle,) = scanner.scan(content).puzzles
        assert puzzle.grid != scanner.Grid(CLUES)
        assert warned == (puzzle.clues != scanner.Grid(CLUES)), format


def test_every_puzzle_as_a_drawing_comes_in_a_zip(visit):
    grids = [puzzle["rows"] for puzzle in truth("two-puzzles.jpg")]
    user = visit()
    user.upload(file_of("two.txt", "\n\n".join(map("\n".join, grids)).encode()))
    user.press("Save")
    user.page.get_by_label("Every puzzle in this file").check()
    for format in ("png", "svg"):
        user.page.locator("#saving select").select_option(format)
        name, content = user.download("Download the puzzle")
        archive = zipfile.ZipFile(io.BytesIO(content))
        assert name == "binairo-2-puzzles.zip"
        assert archive.namelist() == [f"puzzle-1-6x6.{format}", f"puzzle-2-8x8.{format}"]
        assert [list(scanner.scan(archive.read(file)).puzzles[0].rows) for file in archive.namelist()] == grids


def test_the_saved_picture_shows_the_changes_and_the_ground_on_the_screen(visit):
    (puzzle,) = scanner.scan(SAMPLES / "half-solved.jpg").puzzles

    def saved():
        user.settle()
        return Image.open(io.BytesIO(user.download("Save picture")[1]))

    def inked(picture, cell):
        """The blue digit on the white patch that covers a cell: only a 1 has ink in its middle."""
        corners = np.array(puzzle.mesh)[cell[0] : cell[0] + 2, cell[1] : cell[1] + 2].reshape(4, 2)
        corners *= picture.width / puzzle.picture_size[0]
        upright = picture.transform((50, 50), Image.Transform.QUAD, corners[[0, 2, 3, 1]].ravel().tolist())
        pixels = np.asarray(upright, int)[5:-5, 5:-5]
        ink = pixels[..., 2] - pixels[..., 0] > 120
        assert np.median(pixels) > 245 and ink.any()
        return "1" if ink[20, 18:24].any() else "0"

    user = visit()
    user.upload(SAMPLES / "half-solved.jpg")
    for cell in puzzle.mistakes:
        user.write(*cell, puzzle.solution[cell[0]][cell[1]])
    user.press("Hint")
    user.whole_hint()
    (hinted,) = user.cells_called("next move")
    user.press("Fill it in, and the next hint")
    user.press("Solve")
    picture = saved()
    for row, column in (*puzzle.mistakes, hinted):
        assert inked(picture, (row, column)) == puzzle.solution[row][column]

    user.page.get_by_label("Clean", exact=True).check()
    assert min(saved().getpixel((2, 2))) > 235
