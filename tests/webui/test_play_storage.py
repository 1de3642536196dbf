"""Games in the browser's storage, and in a file."""

import json
from datetime import date

from scanner.game.calendar import daily
from tests.webui.playing import (
    LINK,
    TUESDAY,
    blanks,
    finish,
    set_the_table,
    stored,
)
from tests.webui.serving import CLUES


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


def test_the_browser_is_asked_to_keep_the_games(visit):
    user = visit("play")
    user.page.evaluate("() => { navigator.storage.persist = async () => (window.askedToPersist = true); }")
    user.go(LINK)
    user.page.wait_for_function("() => window.askedToPersist")


def import_file(user, content):
    user.upload({"name": "games.json", "mimeType": "application/json", "buffer": content}, "#backup-file")


def test_the_streak_and_the_games_move_to_another_browser_and_overwrite_no_progress(visit):
    user = visit("play#day=2027-01-04", at=TUESDAY)
    finish(user, daily(date(2027, 1, 4)).solution.rows)
    user.sees("Binary Resonance")
    user.go("play#arena")
    set_the_table(user, ["Ada", "Bo"])
    user.go(LINK)
    user.write(0, 1, "0")
    user.settle()
    user.go("play#")
    name, backup = user.download("Export")
    assert name == "binairo-games-2027-01-05.json"

    other = visit(LINK, at=TUESDAY)
    other.settle()
    other.go("play#")
    import_file(other, backup)
    other.sees("Imported 1 solved day and 3 games")
    other.sees("1 day in a row")
    other.audit()
    other.go("play#arena")
    other.sees("Lay a sheet face down")
    other.go(LINK)
    other.write(0, 2, "1")
    assert other.grid()[0] == "1010.."

    other.go("play#")
    import_file(other, backup)
    other.sees("Imported 0 solved days and 0 games")
    other.go(LINK)
    assert other.grid()[0] == "1010.."


def exported(user):
    user.settle()
    user.go("play#")
    return user.download("Export")[1]


def test_an_older_file_changes_no_game_that_has_moved_on(visit):
    user = visit(LINK)
    for column in (1, 2):
        user.write(0, column, "1")
    backup = exported(user)
    user.go(LINK)
    user.press("Undo")
    user.press("Undo")
    user.write(3, 0, "0")
    newer = user.grid()
    user.go("play#")
    import_file(user, backup)
    user.sees("Kept as played here, with the file’s listed above as “imported”: Puzzle.", "#backup-note")
    import_file(user, backup)
    user.sees("Imported 0 solved days and 0 games")
    user.page.get_by_role("link", name="imported").click()
    assert user.grid() == ["1110..", *CLUES[1:]]
    user.go(LINK)
    assert user.grid() == newer


def test_a_finished_game_in_a_file_does_not_end_a_replay(visit):
    user = visit("play#day=2027-01-04", at=TUESDAY)
    monday = daily(date(2027, 1, 4))
    finish(user, monday.solution.rows)
    backup = exported(user)
    user.go("play#day=2027-01-04")
    user.press("Play it again")
    user.press("Yes")
    user.sees("3 shields")
    user.go("play#")
    import_file(user, backup)
    user.sees("Kept as played here", "#backup-note")
    user.go("play#day=2027-01-04")
    assert user.grid() == list(monday.clues.rows)


def test_the_files_battle_is_added_beside_the_one_here(visit):
    def battle_of(name):
        user = visit("play#battle")
        user.page.locator("#battle-form").get_by_label("Player 1").fill(name)
        user.press("Start the battle")
        return user, user.grid()

    (away, theirs), (home, ours) = battle_of("Ada"), battle_of("Cy")
    home.go("play#")
    import_file(home, exported(away))
    home.sees("Imported 0 solved days and 1 game")
    home.page.get_by_role("link", name="Ada, Player 2 · imported").click()
    assert home.grid() == theirs
    home.write(*blanks(theirs)[0], "0")
    home.page.reload()
    home.sees("Player 2 to play")
    home.go("play#battle")
    home.sees("Cy to play")
    assert home.grid() == ours


def test_a_file_that_cannot_be_imported_says_why_and_changes_nothing(visit):
    user = visit("play")
    records = {"arena": {"version": 2, "clues": 5}, "battle": {"version": 3}, "other": {}}
    for content, words in [
        (b"\xff\xd8 a photo", "holds no saved games"),
        (json.dumps({"format": "binairo-games", "version": 2, "records": {}}).encode(), "newer version"),
        (json.dumps({"format": "binairo-games", "version": 1, "records": records}).encode(), "3 records are damaged"),
    ]:
        import_file(user, content)
        user.sees(words, "#backup-note")
    assert user.page.evaluate("localStorage.length") == 0
