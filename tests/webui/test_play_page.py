"""Each way to play, to its end, in Chromium at phone size against a real server."""

from datetime import date

import pytest

import scanner
from scanner.game.calendar import daily
from tests.webui.playing import LINK, TUESDAY, blanks, finish, photograph, set_the_table, solution_of, stored
from tests.webui.serving import CLUES, SAMPLES, SOLUTION, truth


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
    finish(user, SOLUTION)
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


def test_damaged_newer_and_full_storage_each_get_a_message(visit):
    user = visit("play")
    for record, words in [
        ("{broken", "damaged"),
        ('{"version": 1, "clues": 5}', "damaged"),
        ('{"version": 2}', "newer"),
    ]:
        user.page.evaluate("record => localStorage.setItem('binairo.play.game.x', record)", record)
        user.page.reload()
        user.sees(words, "#toast")
    assert stored(user, "game.x") == {"version": 2}

    user.page.evaluate("""() => {
      localStorage.clear();
      for (let size = 1 << 22, key = 0; size; ) try { localStorage[key++] = "x".repeat(size); } catch { size >>= 1; }
    }""")
    user.go(LINK)
    user.sees("storage is full", "#toast")
    user.cell(0, 1).tap()
    assert user.grid()[0] == "10.0.."


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (LINK.replace("v=1", "v=2"), "newer version"),
        (LINK[:30], "cut short"),
        ("play#v=1&clues=____-____-____-____&style=xo", "more than one solution"),
        ("play#day=2999-01-01", "no puzzle for that day yet"),
    ],
)
def test_a_bad_link_says_why(visit, link, words):
    user = visit("play")
    user.expects_refusal(400)
    user.go(link)
    user.sees(words, "#toast")
    user.sees("Today’s puzzle")


def test_battle_to_its_end(visit):
    user = visit("play#battle")
    for number, name in enumerate(("Ada", "<b>Bo</b>"), 1):
        user.page.locator("#battle-form").get_by_label(f"Player {number}").fill(name)
    user.press("Start the battle")
    clues = user.grid()
    solution, empty = solution_of(clues), blanks(clues)

    user.cell(*empty[0]).tap()
    user.press(f"Place {1 - int(solution[empty[0]])}")
    user.sees("Ada loses 150")
    user.audit()
    user.page.reload()
    assert user.grid() == clues

    scores = [-150, 0]
    for turn, (row, column) in enumerate(empty, 1):
        later = empty[turn:]
        scores[turn % 2] += 10 + 100 * (all(r != row for r, _ in later) + all(c != column for _, c in later))
        user.write(row, column, solution[row, column])
        user.page.locator(f"#battle-game [data-cell=R{row + 1}C{column + 1}]:is(.entry, .rival)").wait_for()
    user.sees(f"{scores[0]:,} to {scores[1]:,}")
    user.sees("A draw" if scores[0] == scores[1] else f"{('Ada', '<b>Bo</b>')[scores[1] > scores[0]]} wins the battle")


def test_arena_on_paper_and_on_a_device(visit):
    table = visit("play#arena")
    table.page.clock.set_fixed_time(TUESDAY)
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
    table.sees("Verified, 1:00")

    device = visit(link)
    device.page.clock.set_fixed_time(TUESDAY)
    device.press("Show the clues")
    assert device.grid() == clues
    assert device.button("Undo").count() == 0
    device.page.clock.set_fixed_time(TUESDAY.replace(minute=2))
    finish(device, solution.rows)
    code = device.page.locator(".result-code").inner_text()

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
    table = visit("play#arena")
    table.page.clock.set_fixed_time(TUESDAY)
    set_the_table(table, ["Ada", "Bo", "Cy"], countdown="180")
    table.press("Start the clock")
    table.sees("3:00", "#arena-clock")
    table.page.clock.set_fixed_time(TUESDAY.replace(minute=3))
    table.sees("Time is up")
    table.sees("Cy – No right grid in time", "#standings")
    assert table.button("Done!").count() == 0
