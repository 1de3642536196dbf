"""What version 0.1.0 left with its players still opens, and shows what it showed then.

`released/play-page.json` holds that version's browser storage byte for byte, its links and a code.
`play-page-2.json` is of the release that first stored matches as events, with an exported file. Never rewrite them.
"""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.webui.playing import LINK, blanks, photograph, press_for, solution_of, type_code, type_the_rest
from tests.webui.serving import CLUES, file_of

RELEASED = json.loads((Path(__file__).parent / "released" / "play-page.json").read_text(encoding="utf-8"))
SECOND = json.loads((Path(__file__).parent / "released" / "play-page-2.json").read_text(encoding="utf-8"))
CAPTURED = datetime(2027, 1, 6, 12, tzinfo=UTC)
ARENA_CLUES = ["..1...", "1..1..", ".....0", ".1....", "...0.0", "..10.."]
STANDINGS = (
    "1. Ada 500 Wins the match Solved in 1:00 2. Bo 590 Master of the Binary Matrix Solved in 1:30 "
    "3. Cy 480 Solved in 1:40 4. Di – No right grid in time"
)


@pytest.fixture
def come_back(visit):
    def open_with(name, path, seconds=0):
        at = CAPTURED + timedelta(seconds=seconds)
        return visit(path, at=at, storage=RELEASED[name]["storage"], timezone_id="UTC")

    return open_with


def test_a_solo_game_with_its_unsent_moves_shields_and_undo(come_back):
    user = come_back("solo", "play")
    user.sees("Puzzle · 6×6 · 0:06")
    user.page.get_by_role("link", name="Carry on").click()
    assert user.grid() == ["1.10..", "..00.1", ".00..1", "0.....", "00.1..", "11..00"]
    user.sees("2 shields")
    for _ in range(5):
        user.cell(0, 0).press("u")
    assert user.grid() == CLUES


def test_a_share_link(visit):
    assert visit(RELEASED["solo"]["link"]).grid() == CLUES


def test_a_streak_with_its_scores_and_an_open_day(come_back):
    user = come_back("streak", "play")
    user.sees("2 days in a row")
    user.page.get_by_role("link", name="Carry on").click()
    assert user.grid()[0] == "0.1..1.0.1"
    assert user.cells_called("entry") == [[0, 0]]
    user.go("play#day=2027-01-05")
    user.sees("Solved in 0:04 1,420 Binary Resonance")


def test_a_battle_plays_on(come_back):
    user = come_back("battle", "play#battle")
    assert user.grid()[:2] == ["1011001100", "....1....1"]
    assert user.cells_called("second player") == [[0, 1], [0, 4], [0, 6], [0, 9]]
    user.sees("Ada −260 Bo −10", "#battle-scores")
    user.sees("Bo to play R10C10 is not 0: Ada loses 150.")
    user.write(9, 9, "1")
    user.sees("Bo earns 10")
    user.page.reload()
    user.sees("Ada −260 Bo 0", "#battle-scores")


def test_an_arena_that_is_only_set_can_start(come_back):
    table = come_back("arena set", "play#arena")
    table.sees("6×6 · medium · 4 players")
    table.press("Start the clock")
    table.sees("Di Solving")
    table.sees("10:00", "#arena-clock")


def test_a_running_arena_takes_a_code_and_a_pending_sheet(come_back):
    table = come_back("arena", "play#arena", seconds=100)
    table.sees("8:20", "#arena-clock")
    table.sees("Ada Verified, 1:00 · 1 shield spent Bo Stopped at 1:30")
    press_for(table, "Cy", "Enter code")
    type_code(table, RELEASED["device finished"]["code"])
    table.sees("Cy Verified, 1:40 · 1 shield spent")
    table.page.reload()
    press_for(table, "Bo", "Hand in the sheet")
    photograph(table, ARENA_CLUES, solution_of(ARENA_CLUES))
    table.press("Verify")
    table.press("End the match")
    table.press("Yes")
    table.sees(STANDINGS, "#standings")


def test_a_finished_arena_keeps_its_standings(come_back):
    come_back("arena over", "play#arena", seconds=86_400).sees(STANDINGS, "#standings")


def test_an_arena_game_on_a_device_ends_in_the_same_code(come_back):
    device = come_back("device", RELEASED["device"]["link"], seconds=100)
    assert set(blanks(ARENA_CLUES)) - set(blanks(device.grid())) == {(0, 0)}
    device.sees("R4C4 is forced")
    type_the_rest(device, solution_of(ARENA_CLUES).rows)
    device.sees(RELEASED["device finished"]["code"])
    come_back("device finished", RELEASED["device"]["link"], seconds=500).sees(RELEASED["device finished"]["code"])


@pytest.mark.parametrize("kept_in", ["storage", "export"])
def test_the_games_of_the_second_release(visit, kept_in):
    user = visit("play", at=CAPTURED + timedelta(seconds=100), timezone_id="UTC")
    if kept_in == "storage":
        user.page.evaluate("storage => Object.assign(localStorage, storage)", SECOND["storage"])
    else:
        user.upload(file_of("games.json", SECOND["export"].encode()), "#backup-file")
        user.sees("Imported 2 solved days and 6 games.")
    user.page.evaluate("localStorage.removeItem('binairo.play.game.day.2027-01-04')")  # as it did after twenty more
    user.go("play#calendar")
    user.sees("2 days in a row")
    user.sees("4 1,120 5 1,420", "#month")
    user.go(SECOND["daily link"])
    user.sees("1,420 Binary Resonance")
    user.go(LINK)
    user.sees("Puzzle", "#solo-title")
    assert user.grid() == ["1010..", *CLUES[1:]]
    user.go(LINK + "&arena=1")
    user.sees("1:30", "#solo-clock")
    assert user.grid() == ["10.0..", *CLUES[1:]]
    user.go("play#battle")
    user.sees("Ada −140 Bo 10", "#battle-scores")
    assert user.grid()[0] == "1001.1.1.."
    user.go("play#arena")
    user.sees("Cy Verified, 1:00 Di Sheet refused, solving again · 1 fault")
    user.sees("Ed Stopped at 1:20")
