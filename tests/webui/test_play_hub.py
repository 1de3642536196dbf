"""The hub, the calendar and links into the play page."""

import json
from datetime import date, timedelta

from scanner.game.calendar import daily
from tests.webui.playing import LINK, TUESDAY, blanks, expect, finish, hold, link_to, set_the_table
from tests.webui.serving import CLUES


def test_the_calendar_from_monday_to_a_streak(visit):
    user = visit("play", at=TUESDAY)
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


MONDAY = daily(date(2027, 1, 4))


def test_a_days_score_stays_however_many_games_follow(visit):
    user = visit("play#day=2027-01-04", at=TUESDAY)
    finish(user, MONDAY.solution.rows)
    user.sees("1,120 Binary Resonance")
    game = json.loads(user.page.evaluate("localStorage['binairo.play.game.day.2027-01-04']"))
    later = json.dumps({**game, "day": None, "touched": game["touched"] + 1})
    user.page.evaluate(
        "games => Object.assign(localStorage, games)", {f"binairo.play.game.{n}": later for n in range(25)}
    )
    user.go(LINK)
    user.sees("3 shields")
    user.go("play#calendar")
    user.page.get_by_role("link", name="Monday 4 January").click()
    user.sees("1,120 Binary Resonance")
    user.page.go_back()
    user.sees("4 1,120", "#month")


def test_a_shared_daily_puzzle_counts_for_the_streak(visit):
    sender = visit("play#day=2027-01-04", at=TUESDAY)
    sender.press("Share")
    link = sender.page.get_by_label("Link", exact=True).input_value()
    friend = visit(link, at=TUESDAY)
    finish(friend, MONDAY.solution.rows)
    friend.sees("Binary Resonance")
    friend.go("play#")
    friend.sees("1 day in a row")

    latecomer = visit(link, at=TUESDAY + timedelta(100))
    latecomer.sees("Monday 4 January", "#solo-title")
    latecomer.go(f"{LINK}&day=2027-01-04")
    latecomer.sees("Puzzle", "#solo-title")


def test_a_daily_puzzle_begun_on_paper_counts_too(visit):
    user = visit(link_to(MONDAY.clues.rows, MONDAY.solution.without(blanks(MONDAY.clues.rows)[:2]).rows), at=TUESDAY)
    finish(user, MONDAY.solution.rows)
    user.sees("Binary Resonance")
    user.go("play#")
    user.sees("1 day in a row")


def test_an_arena_and_a_battle_are_there_to_carry_on(visit):
    user = visit("play#battle")
    user.press("Start the battle")
    clues = user.grid()
    user.go("play#arena")
    set_the_table(user, ["Ada", "Bo"])
    user.press("Start the clock")
    user.go("play#")
    user.sees("Carry on Arena · 6×6 · Ada, Bo Carry on Battle · 10×10 · Player 1, Player 2", "#unfinished")
    user.audit()
    user.page.get_by_role("link", name="Carry on Battle").click()
    assert user.grid() == clues
    user.page.go_back()
    user.page.get_by_role("link", name="Carry on Arena").click()
    user.press("End the match")
    user.press("Yes")
    user.sees("The match is over")
    user.page.go_back()
    user.sees("See the result Arena", "#unfinished")


def test_a_bad_link_says_why(visit):
    user = visit("play")
    user.expects_refusal(400)
    for link, words in [
        (LINK.replace("v=1", "v=3"), "newer version"),
        (LINK[:30], "cut short"),
        ("play#v=1&clues=____-____-____-____&style=xo", "more than one solution"),
        (f"{LINK}&day=2027-01", "cut short"),
        (link_to(["000...", *CLUES[1:]]), "no solution"),
        ("play#day=2026-02-31", "no such date"),
        ("play#day=2999-01-01", "no puzzle for that day yet"),
    ]:
        user.go(link)
        user.sees(words, "#toast")
        user.sees("Today’s puzzle")


def test_a_hub_left_open_overnight_moves_on_to_the_new_day(visit):
    user = visit("play", at=TUESDAY)
    user.sees("Tuesday 5 January")
    user.page.clock.set_fixed_time(TUESDAY + timedelta(1))
    user.sees("10×10 · medium")
    user.page.get_by_role("link", name="Play today’s puzzle").click()
    user.sees("Wednesday 6 January", "#solo-title")


def test_a_game_that_opens_slowly_does_not_follow_the_player_back_to_the_hub(visit):
    user = visit("play")
    user.sees("No streak yet")
    with user.page.expect_request_finished(lambda request: "play/solo" in request.url), hold(user, "**/api/play/solo"):
        with user.page.expect_request("**/api/play/solo"):
            user.go(LINK)
        user.page.go_back()
    user.page.get_by_text("How to play").click()
    expect(user.page.locator("#solo")).to_be_hidden()
