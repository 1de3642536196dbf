"""One player's game, in Chromium at phone size against a real server."""

from datetime import date, timedelta

import pytest

from scanner.game.calendar import daily
from tests.webui.playing import (
    LINK,
    TUESDAY,
    above_the_fold,
    blanks,
    discard_and_restore,
    finish,
    hold,
    link_to,
    stale_tab,
    type_the_rest,
)
from tests.webui.serving import CLUES, SAMPLES, SOLUTION, truth


def test_taps_undo_shields_and_a_reload(visit):
    user = visit(LINK)
    user.settle()
    # Two quick taps pass through a 0 that would make a triplet.
    user.cell(2, 3).evaluate("cell => [1, 2].forEach(() => cell.dispatchEvent(new Event('click')))")
    user.cell(0, 1).tap()
    assert user.grid()[:3] == ["10.0..", "..00.1", ".001.1"]
    user.press("Undo")
    assert user.grid()[0] == CLUES[0]
    (game,) = user.page.evaluate("Object.values(localStorage).map(JSON.parse)")
    assert game["state"]["illegal_placements"] == 0

    user.cell(0, 2).tap()
    assert [0, 2] in user.cells_called("breaks a law")
    user.page.reload()
    assert user.grid()[:3] == ["1.00..", "..00.1", ".001.1"]
    user.press("3 shields")
    user.audit()
    user.press("Clear the wrong entries")
    user.sees("Cleared 1 wrong entry")
    user.press("2 shields")
    user.press("Highlight a forced cell")
    user.sees("is forced")
    assert len(user.cells_called("next move")) == 1

    finish(user, SOLUTION)
    user.sees("No shield spent, no illegal placement\t0")
    user.sees("Shields left\t100")


def test_a_scanned_puzzle_is_carried_on_and_shared_without_its_entries(visit):
    (puzzle,) = truth("half-solved.jpg")
    user = visit()
    user.upload(SAMPLES / "half-solved.jpg")
    user.page.get_by_role("link", name="Play it here").click()
    user.sees("3 shields")
    assert user.grid() == puzzle["rows"]
    entries = user.cells_called("entry")
    user.press("Share")
    user.page.get_by_alt_text("QR code").wait_for()
    user.audit()
    friend = visit(user.page.get_by_label("Link", exact=True).input_value())
    assert entries and set(blanks(friend.grid())) == {*blanks(puzzle["rows"]), *map(tuple, entries)}


def test_moves_made_offline_are_kept(visit):
    user = visit(LINK)
    user.settle()
    user.expects_refusal("ERR_INTERNET_DISCONNECTED")
    user.page.context.set_offline(True)
    type_the_rest(user, SOLUTION)
    user.sees("your moves are kept")
    user.page.context.set_offline(False)
    user.page.reload()
    user.sees("Binary Resonance")


def test_a_second_tab_does_not_undo_the_first(visit):
    user = visit(LINK)
    user.settle()
    other = user.page.context.new_page()
    other.goto(user.page.url)
    other.locator("#solo [data-cell=R1C2]").click()
    user.page.locator("#solo [data-cell=R1C2].entry").wait_for()
    other.close()
    user.page.reload()
    assert user.grid()[0] == "10.0.."


@pytest.fixture
def user(visit):
    user = visit(LINK)
    user.settle()
    return user


def test_the_clock_of_a_stale_tab_does_not_save_over_a_move(user):
    stale = stale_tab(user)
    stale.settle()
    user.write(0, 1, "0")
    stale.page.locator("#solo [data-cell=R1C2].entry").wait_for()
    stale.page.close()
    discard_and_restore(user)
    assert user.grid()[0] == "10.0.."


def test_a_symbol_that_is_passed_through_is_no_placement_however_slowly(user):
    # A 0 would make a triplet in each of these cells.
    user.cell(2, 3).tap()
    user.press("Place 1")
    user.cell(2, 0).tap()
    user.settle()
    user.sees("Change row 3, column 1 now to keep the flawless bonus")
    discard_and_restore(user)
    user.cell(2, 0).tap()
    user.cell(1, 1).tap()
    user.settle()
    user.press("Undo")
    assert user.grid()[1:3] == ["..00.1", "1001.1"]
    type_the_rest(user, SOLUTION)
    user.sees("No shield spent, no illegal placement\t500")


def test_every_fault_is_shown_when_it_counts(user):
    user.cell(2, 3).tap()
    user.cell(0, 1).tap()
    user.sees("No flawless bonus: 1 illegal move at row 3, column 4")
    user.cell(2, 0).tap()
    user.cell(2, 0).tap()
    user.press("Place 0")
    user.sees("No flawless bonus: 2 illegal moves, last at row 3, column 1")
    above_the_fold(user, "#solo-faults")


def spend_on_a_highlight(user):
    user.page.locator("#solo-shields").click()
    user.press("Highlight a forced cell")


def test_a_shield_is_not_spent_offline_nor_twice_on_one_hint(user):
    user.expects_refusal("ERR_INTERNET_DISCONNECTED")
    user.page.context.set_offline(True)
    for _ in range(2):
        spend_on_a_highlight(user)
        user.sees("no shield was spent", "#toast")
        user.sees("3 shields")
    user.page.context.set_offline(False)
    spend_on_a_highlight(user)
    user.sees("is forced")
    spend_on_a_highlight(user)
    user.sees("already on screen", "#toast")
    user.sees("2 shields")


def test_help_that_comes_slowly_is_not_wiped_by_the_moves_made_meanwhile(user):
    with hold(user, "**/api/play/solo"):
        spend_on_a_highlight(user)
        user.sees("Asking…")
        user.write(3, 5, "0")
    assert user.grid()[3] == ".....0"
    user.sees("is forced")


def test_playing_again_asks_first_and_the_hub_tells_the_truth(visit):
    user = visit("play#day=2027-01-04", at=TUESDAY - timedelta(1))
    finish(user, daily(date(2027, 1, 4)).solution.rows)
    user.press("Play it again")
    user.sees("will be replaced", "#asking")
    user.press("No, carry on")
    user.sees("Binary Resonance")
    user.press("Play it again")
    user.press("Yes")
    user.sees("3 shields")
    user.go("play#")
    user.sees("1 day in a row")
    user.sees("Solved. Play it once more")


def test_what_was_solved_on_paper_earns_no_bonus(visit):
    user = visit(link_to(CLUES, SOLUTION))
    user.sees("Already solved")
    assert "Binary Resonance" not in user.page.locator("#solo").inner_text()
    user.press("Play it again")
    user.sees("3 shields")
    assert user.grid() == CLUES

    user = visit(link_to(CLUES, ["1.1010", *SOLUTION[1:]]))
    finish(user, SOLUTION)
    user.sees("550 Binary Resonance")
    user.sees("begun on paper earns no bonus")
