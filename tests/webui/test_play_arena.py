"""The arena's table and a player's device, in Chromium at phone size against a real server."""

import json
from datetime import timedelta

import pytest

import scanner
from tests.webui.playing import (
    LINK,
    TUESDAY,
    above_the_fold,
    blanks,
    card,
    discard_and_restore,
    expect,
    finish,
    hold,
    photograph,
    press_for,
    set_the_table,
    solution_of,
    stale_tab,
    type_code,
)
from tests.webui.serving import CLUES, SOLUTION


def test_arena_on_paper_and_on_a_device(visit):
    table = visit("play#arena", at=TUESDAY)
    clues = set_the_table(table, ["Ada", "Bo"])
    solution = solution_of(clues)
    assert [list(puzzle.rows) for puzzle in scanner.scan(table.download("Print the sheets")[1]).puzzles] == [clues] * 2
    table.press("Link for a device")
    link = table.page.get_by_label("Link", exact=True).input_value()
    table.press("Close")
    table.press("Start the clock")
    table.audit()

    table.press("Shield")
    photograph(table, clues, scanner.Grid(clues))
    table.press("Spend a shield")
    table.press("Highlight a forced cell")
    table.sees("is forced")
    table.press("Back to solving")

    table.page.clock.set_fixed_time(TUESDAY.replace(minute=1))
    table.press("Done!")
    slip = blanks(clues)[0]
    photograph(table, clues, solution.replace({slip: "10"[int(solution[slip])]}), turn=90)
    table.press("Verify")
    table.sees("1 cell is wrong")
    table.audit()
    table.cell(*slip).dispatch_event("click")
    table.cell(*slip).press(solution[slip])
    table.press("Verify")
    table.sees("For another player: does Ada’s paper show", "#asking")
    table.press("Yes")
    table.sees("Verified, 1:00")

    device = visit(link, at=TUESDAY)
    device.press("Show the clues")
    assert device.grid() == clues
    assert device.button("Undo").count() == 0
    device.page.clock.set_fixed_time(TUESDAY.replace(minute=2))
    finish(device, solution.rows)
    code = device.page.locator(".result-code").inner_text()

    table.page.clock.set_fixed_time(TUESDAY.replace(minute=2))
    table.page.reload()
    table.press("Enter code")
    for typed in (code[:5] + str((int(code[5]) + 1) % 10) + code[6:], code):
        table.page.get_by_label("The code on").fill(typed)
        table.press("Hand in the code")
        if typed != code:
            table.sees("does not fit")
    # The target is 3:36. Ada: 250 + 50 for time + 200 for two shields. Bo: 250 + 30 + 500 flawless + 300.
    table.sees("1. Ada 500 Wins the match Solved in 1:00 2. Bo 1,080 Master of the Binary Matrix", "#standings")
    table.audit()


def test_a_sprint_ends_with_its_countdown(visit):
    table = visit("play#arena", at=TUESDAY)
    set_the_table(table, ["Ada", "Bo", "Cy"], countdown="180")
    table.press("Start the clock")
    table.sees("3:00", "#arena-clock")
    table.page.clock.set_fixed_time(TUESDAY.replace(minute=3))
    table.sees("Time is up")
    table.sees("Cy – No right grid in time", "#standings")
    assert table.button("Done!").count() == 0


def set_clock(user, seconds):
    user.page.clock.set_fixed_time(TUESDAY + timedelta(seconds=seconds))


@pytest.fixture
def table(visit):
    """A three-minute sprint on CLUES, just started."""
    unplayed = {"seconds": None, "verified": False, "shields_spent": 0, "illegal_placements": 0}
    players = [{"name": name, **unplayed} for name in ("Ada", "Bo", "Cy")]
    setting = {"clues": CLUES, "style": "xo", "difficulty": "easy", "countdown": 180, "players": players}
    arena = {"version": 1, **setting, "startedAt": None, "endedAfter": None}
    table = visit("play", at=TUESDAY, storage={"binairo.play.arena": json.dumps(arena)})
    table.go("play#arena")
    table.press("Start the clock")
    return table


RIGHT = scanner.Grid(SOLUTION)
WRONG = RIGHT.replace({(0, 1): "1"})
CODE = "1000 0500 0091"  # 0:05 on CLUES, flawless


def hand_in(table, name, seconds, grid):
    set_clock(table, seconds)
    press_for(table, name, "Done!")
    photograph(table, CLUES, grid)
    table.press("Verify")


def end_the_match(table):
    table.press("End the match")
    table.press("Yes")


def play_on_a_device(visit, chance):
    """Finish five seconds after the clues appear, and give the code."""
    device = visit(LINK + "&arena=1", at=TUESDAY)
    device.page.evaluate("chance => { Math.random = () => chance; }", chance)
    set_clock(device, 12)
    device.sees("a code appears here")
    device.press("Show the clues")
    device.settle()
    set_clock(device, 17)
    finish(device, SOLUTION)
    above_the_fold(device, ".result-code")
    device.sees("Press Done! at the table")
    return device.page.locator(".result-code").inner_text()


def test_two_devices_with_one_result_have_their_own_codes_in_plain_view(visit, table):
    set_clock(table, 17)
    for name, chance in (("Ada", 0.1), ("Bo", 0.9)):
        press_for(table, name, "Enter code")
        type_code(table, play_on_a_device(visit, chance))
        table.sees(f"{name} Verified, 0:17")


def test_the_tables_clock_decides(table):
    hand_in(table, "Ada", 12, RIGHT)
    table.sees("Verified, 0:12")
    set_clock(table, 17)
    press_for(table, "Bo", "Enter code")
    set_clock(table, 30)
    type_code(table, CODE)
    table.sees("Bo Verified, 0:17")
    end_the_match(table)
    table.sees("1. Ada 1,110 Wins the match", "#standings")


def test_a_code_counts_once_in_time_and_keeps_the_shields_spent_at_the_table(table):
    set_clock(table, 3)
    press_for(table, "Ada", "Enter code")
    type_code(table, CODE)
    table.sees("took longer than the table's clock", "#code-trouble")
    table.press("Close")
    table.sees("Ada Solving")

    press_for(table, "Ada", "Shield")
    photograph(table, CLUES, WRONG)
    spend(table, "Clear the wrong entries", "Cleared 1")
    table.press("Back to solving")
    set_clock(table, 20)
    press_for(table, "Ada", "Done!")
    table.press("Enter code")
    type_code(table, CODE)
    table.sees("Ada Verified, 0:20 · 1 shield spent")

    press_for(table, "Bo", "Enter code")
    type_code(table, CODE)
    table.sees("handed in for Ada", "#code-trouble")
    table.press("Close")
    end_the_match(table)
    table.sees("The match is over")
    assert table.button("Enter code").count() == 0


@pytest.mark.parametrize("dodge", ["retake", "discard the tab"])
def test_a_refused_sheet_is_not_forgotten(table, dodge):
    hand_in(table, "Ada", 10, WRONG)
    table.sees("1 cell is wrong")
    if dodge == "discard the tab":
        discard_and_restore(table)
        table.sees("Ada Sheet refused, solving again · 1 fault")
    set_clock(table, 50)
    if dodge == "discard the tab":
        press_for(table, "Ada", "Done!")
    photograph(table, CLUES, RIGHT)
    table.press("Verify")
    table.sees("Verified, 0:50")
    end_the_match(table)
    table.sees("1. Ada 600", "#standings")


def test_a_stale_tab_erases_no_hand_in(table):
    stale = stale_tab(table)
    stale.sees("Ada Solving")
    hand_in(table, "Ada", 12, RIGHT)
    table.sees("Verified, 0:12")
    press_for(stale, "Bo", "Done!")
    table.page.reload()
    table.sees("Ada Verified, 0:12 Bo Stopped at 0:12")


def test_a_pending_hand_in_outlasts_the_sprint(table):
    set_clock(table, 170)
    press_for(table, "Bo", "Done!")
    set_clock(table, 181)
    expect(table.button("Ada is done")).to_have_count(0)
    table.press("Back to the table")
    table.sees("Bo stopped in time, and can still hand in")
    table.press("New arena")
    table.sees("Bo can still hand in", "#asking")
    table.press("No, carry on")
    press_for(table, "Bo", "Hand in the sheet")
    photograph(table, CLUES, RIGHT)
    table.press("Verify")
    table.sees("1. Bo 1,060 Wins the match Master", "#standings")


@pytest.mark.parametrize("way_back", ["button", "phone and reload"])
def test_going_back_for_a_rival_keeps_the_photo_and_the_stopped_time(table, way_back):
    set_clock(table, 10)
    press_for(table, "Ada", "Done!")
    photograph(table, CLUES, RIGHT)
    set_clock(table, 20)
    assert table.button("Back to solving").count() == 0
    table.button("Back to the table").last.click() if way_back == "button" else table.page.go_back()
    press_for(table, "Bo", "Done!")
    table.sees("Stopped at 0:20", "#hand-in-title")
    table.page.go_back()
    if "reload" in way_back:
        table.page.reload()
    press_for(table, "Ada", "Back to solving")
    table.sees("Ada’s photo and stopped time will be lost", "#asking")
    table.press("No, carry on")
    press_for(table, "Ada", "Hand in the sheet")
    expect(table.page.locator("#hand-in-board image")).to_be_visible()
    set_clock(table, 30)
    table.press("Cy is done")
    table.press("Verify")
    table.sees("Ada Verified, 0:10 Bo Stopped at 0:20")
    table.sees("Cy Stopped at 0:30")
    table.page.go_back()
    table.sees("Today’s puzzle")


def test_a_refused_photo_can_be_corrected_later_if_a_rival_vouches_for_it(table):
    hand_in(table, "Ada", 10, WRONG)
    table.sees("1 cell is wrong")
    table.page.go_back()
    set_clock(table, 40)
    press_for(table, "Ada", "Correct the reading")
    table.write(0, 1, "0")
    table.press("Verify")
    table.sees("does Ada’s paper show O in R1C2?", "#asking")
    table.press("No, carry on")
    table.sees("Sheet refused at 0:10")
    table.press("Verify")
    table.press("Yes")
    table.sees("Ada Verified, 0:10 Bo")


def test_an_unfinished_sheet_cannot_be_completed_by_tapping(table):
    press_for(table, "Ada", "Done!")
    photograph(table, CLUES, RIGHT.without([(3, 3)]))
    table.write(3, 3, SOLUTION[3][3])
    table.press("Verify")
    table.sees("1 cell is empty")
    table.sees("The photo shows nothing in R4C4", "#toast")


def test_a_new_arena_always_asks_first(table):
    end_the_match(table)
    table.press("New arena")
    table.sees("The standings will be lost", "#asking")
    table.press("No, carry on")
    table.sees("No right grid in time", "#standings")
    table.press("New arena")
    table.press("Yes")
    set_the_table(table, ["Di", "Ed"])
    table.press("New arena")
    table.sees("its printed sheets", "#asking")


def test_a_sprint_counts_down_on_the_players_device(visit, table):
    table.press("Link for a device")
    device = visit(table.page.get_by_label("Link", exact=True).input_value(), at=TUESDAY)
    device.press("Show the clues")
    device.settle()
    set_clock(device, 50)
    device.page.reload()
    device.sees("2:10", "#solo-clock")
    set_clock(device, 180)
    device.sees("Time is up")
    device.write(0, 1, "0")
    assert device.grid() == CLUES


def test_a_double_tap_on_verify_on_a_slow_line(table):
    press_for(table, "Ada", "Done!")
    photograph(table, CLUES, RIGHT)
    with hold(table, "**/api/play/**"):
        table.button("Verify").evaluate("button => [1, 2].forEach(() => button.click())")
    table.sees("Ada Verified, 0:00")
    table.page.wait_for_load_state("networkidle")
    expect(table.page.locator("#toast")).to_be_empty()


def test_a_time_stopped_offline_stands(table):
    table.sees("Ada Solving")
    table.expects_refusal("ERR_INTERNET_DISCONNECTED")
    table.page.context.set_offline(True)
    set_clock(table, 12)
    press_for(table, "Ada", "Done!")
    table.sees("What you press is kept", "#toast")
    set_clock(table, 40)
    table.page.context.set_offline(False)
    table.sees("Stopped at 0:12")


def spend(table, shield, words):
    table.press("Spend a shield")
    table.press(shield)
    table.sees(words)


def test_no_shield_is_offered_on_paper_when_none_is_left(table):
    press_for(table, "Ada", "Shield")
    photograph(table, CLUES, WRONG)
    spend(table, "Highlight a forced cell", "Look again")
    spend(table, "Check that no lines are equal", "No two full lines")
    spend(table, "Clear the wrong entries", "Cleared 1")
    expect(table.button("Spend a shield")).to_have_count(0)
    table.press("Back to solving")
    table.sees("3 shields spent")
    assert card(table, "Ada").get_by_role("button").all_inner_texts() == ["Done!", "Enter code"]
