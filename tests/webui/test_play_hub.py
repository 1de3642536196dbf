"""The hub, the calendar and links into the play page."""

from datetime import date, timedelta

import pytest

from scanner.game.calendar import daily
from tests.webui.playing import LINK, TUESDAY, expect, finish, hold, link_to
from tests.webui.serving import CLUES


def test_the_calendar_from_monday_to_a_streak(visit):
    user = visit("play")
    user.page.clock.set_fixed_time(TUESDAY)
    user.page.reload()
    user.sees("8×8 · easy · No streak yet")
    user.audit()
    user.page.get_by_role("link", name="Calendar").click()
    user.page.get_by_role("link", name="Monday 4 January").click()
    monday = daily(date(2027, 1, 4))
    assert user.grid() == list(monday.clues.rows)
    user.audit()
    finish(user, monday.solution.rows)
    user.sees("Binary Resonance")
    user.sees("No shield spent, no illegal placement\t500")
    user.audit()

    user.go("play#day=2027-01-05")
    user.sees("Tuesday 5 January", "#solo-title")
    finish(user, daily(TUESDAY.date()).solution.rows)
    user.sees("Binary Resonance")
    user.go("play#calendar")
    user.sees("2 days in a row")
    assert user.page.get_by_role("link", name="solved").count() == 2
    assert user.page.get_by_role("link", name="Wednesday 6 January").count() == 0
    user.audit()


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (LINK.replace("v=1", "v=3"), "newer version"),
        (LINK[:30], "cut short"),
        ("play#v=1&clues=____-____-____-____&style=xo", "more than one solution"),
        (link_to(["000...", *CLUES[1:]]), "no solution"),
        ("play#day=2026-02-31", "no such date"),
        ("play#day=2999-01-01", "no puzzle for that day yet"),
    ],
)
def test_a_bad_link_says_why(visit, link, words):
    user = visit("play")
    user.expects_refusal(400)
    user.go(link)
    user.sees(words, "#toast")
    user.sees("Today’s puzzle")


def test_a_hub_left_open_overnight_moves_on_to_the_new_day(visit):
    user = visit("play")
    user.page.clock.set_fixed_time(TUESDAY)
    user.page.reload()
    user.sees("Tuesday 5 January")
    user.page.clock.set_fixed_time(TUESDAY + timedelta(1))
    user.sees("10×10 · medium")
    user.page.get_by_role("link", name="Play today’s puzzle").click()
    user.sees("Wednesday 6 January", "#solo-title")


def test_a_game_that_opens_slowly_does_not_follow_the_player_back_to_the_hub(visit):
    user = visit("play")
    user.sees("No streak yet")
    with user.page.expect_request_finished(lambda request: "play/solo" in request.url), hold(user, "**/api/play/solo"):
        user.go(LINK)
        user.page.go_back()
    user.page.get_by_text("How to play").click()
    expect(user.page.locator("#solo")).to_be_hidden()
