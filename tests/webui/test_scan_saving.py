"""What the scan page saves."""

import scanner
from tests.webui.serving import CLUES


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
