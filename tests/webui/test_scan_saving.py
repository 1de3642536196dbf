"""What the scan page saves."""

import io
import zipfile

import scanner
from tests.webui.serving import CLUES, file_of, truth


def test_a_format_that_would_turn_entries_into_clues_says_so_first(visit):
    user = visit()
    user.type_grid(CLUES)
    user.press("Hint")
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
