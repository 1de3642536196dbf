"""What the first release's scan page left in a browser, captured with a corrected scan on its screen.

It held the scan itself in memory alone. What outlived it was the chosen look, a history entry and the link to play on.
"""

import json
from pathlib import Path

from tests.webui.serving import truth

RELEASED = json.loads((Path(__file__).parent / "released/scan-page.json").read_text(encoding="utf-8"))


def test_its_tab_comes_back_at_the_start_in_the_chosen_look(visit):
    user = visit()
    user.page.evaluate(
        "left => { Object.assign(localStorage, left.localStorage); history.pushState(left.history, '') }", RELEASED
    )
    user.page.reload()
    user.sees("Take a photo")
    assert user.page.evaluate("({...document.documentElement.dataset})").items() >= {
        ("theme", "dark"),
        ("contrast", "high"),
    }
    user.press("Half solved")
    assert user.grid() == truth("half-solved.jpg")[0]["rows"]
    user.press("Scan another puzzle")
    user.sees("Take a photo")


def test_its_link_to_play_on_holds_the_corrected_grid(visit):
    (puzzle,) = truth("half-solved.jpg")
    user = visit(RELEASED["play_link"])
    assert user.grid() == [*puzzle["rows"][:2], "0...1.01", *puzzle["rows"][3:]]
