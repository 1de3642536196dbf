"""Tango at the play page."""

import io
import json

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import scanner
from models.simulator.camera import Shot, photograph
from models.simulator.canvas import Canvas
from models.simulator.page import Picture, draw_handwriting, entries_of
from models.simulator.pen import Writer
from scanner.puzzle.grid import OTHER
from scanner.puzzle.symmetry import TURNS
from tests.webui.playing import blanks, finish, stored
from tests.webui.serving import file_of

MADE = scanner.generate(signs=True, seed=1)
TANGO = MADE.clues
SIGNS = [sign.to_dict() for sign in TANGO.signs]
# As the first version with signs wrote it.
LINK = (
    "play#v=2&clues=______-___1__-______-_____1-______-__1___&signs=0d1s-2r0s-3r2s-4d0x-4d3s-5r1x-5r2x&style=sun-moon"
)


def saved_games(user):
    texts = user.page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('.game.'))")
    return [json.loads(text) for _, text in texts]


def shared_link(user, name):
    user.press(name)
    return user.page.get_by_label("Link", exact=True).input_value()


def set_up(user, form, button):
    user.page.locator(f"{form} [name=signs]").select_option(label="Tango")
    user.press(button)


def test_a_typed_tango_is_played_shared_and_finished(visit):
    user = visit()
    user.type_grid(str(TANGO).replace("1", "S").split("\n"))
    user.page.get_by_role("link", name="Play it here").click()
    user.sees("beside × differ", "#solo-help")
    assert user.page.locator("#solo-board .badge").count() == len(SIGNS)
    user.audit()

    user.cell(5, 1).tap()
    user.press("Place sun")
    user.sees("the sign between them is ×", "#solo-note")
    user.page.reload()
    assert user.cells_called("breaks a law") == [[5, 1], [5, 2]]
    user.press("Undo")
    user.page.locator("#solo-shields").click()
    user.press("Highlight a forced cell")
    user.sees("is forced (sign)", "#solo-note")
    finish(user, MADE.solution.rows)
    user.sees("Every cell is right", "#solo-note")
    assert [(game["version"], game["signs"]) for game in saved_games(user)] == [(2, SIGNS)]
    assert shared_link(user, "Share") == user.root + LINK


def test_tangos_with_the_same_clues_are_games_apart_and_travel_in_a_file(visit):
    user = visit(LINK)
    user.write(0, 0, "s")
    user.settle()
    user.go(LINK.replace("0d1s", "0d1s-0r2x"))
    user.cell(0, 2).and_(user.page.get_by_label("differs from")).wait_for()
    assert user.grid() == list(TANGO.rows)
    user.go("play#")
    backup = user.download("Export")[1]

    other = visit("play")
    other.upload(file_of("games.json", backup), "#backup-file")
    other.sees("2 games", "#backup-note")
    other.go(LINK)
    assert other.grid()[0] == "1....."


def test_a_link_that_lost_or_garbled_a_sign_is_refused(visit):
    user = visit("play")
    signs = LINK[LINK.index("&signs") : LINK.index("&style")]
    for old, new in [(signs, ""), ("5r2x&style=sun-moon", ""), ("5r2x", "5r5x"), ("5r2x", "5r2"), ("v=2", "v=1")]:
        user.go(LINK.replace(old, new))
        user.sees("damaged or cut short", "#toast")
        user.press("Dismiss")
    assert saved_games(user) == []


def test_a_fresh_tango_and_then_a_plain_game_of_the_first_version(visit):
    user = visit("play")
    set_up(user, "#new-game", "Play a fresh puzzle")
    assert len(user.grid()) == 6 and user.button("Place moon").is_visible()
    user.go("play#")
    user.page.locator("#new-game [name=signs]").select_option(label="Binairo")
    user.press("Play a fresh puzzle")
    assert len(user.grid()) == 8 and "#v=1&" in user.page.url
    assert sorted((game["version"], "signs" in game) for game in saved_games(user)) == [(1, False), (2, True)]


def test_an_arena_of_tango_prints_its_signs_and_takes_a_code_from_its_link(visit):
    table = visit("play#arena")
    set_up(table, "#arena-form", "Set up the match")
    table.sees("Lay a sheet face down")
    arena = stored(table, "arena")
    words = pypdfium2.PdfDocument(io.BytesIO(table.download("Print the sheets")[1]))[0].get_textpage().get_text_range()
    assert arena["version"] == 3 and "Tango Arena" in words and "Lines may repeat" in words
    table.press("Start the clock")

    player = visit(shared_link(table, "Link for a device"))
    player.press("Show the clues")
    finish(player, scanner.solve(scanner.Grid(arena["clues"], arena["signs"])).solution.rows)
    code = player.page.locator(".result-code").inner_text()
    table.press("Close")
    table.press("Enter code")
    table.page.get_by_label("The code on").fill(code)
    table.press("Hand in the code")
    table.sees("Verified", "#arena-players")


def filled_in(pdf, work, turn=0):
    """A simulated photo of a printed sheet, on which someone has drawn the suns and moons of `work`."""
    rng, canvas = np.random.default_rng(1), Canvas((6, 6), 72, 0.6, (255, 255, 255))
    (left, top), _, (right, _), _ = scanner.scan(pdf).puzzles[0].corners
    scale, side = 6 * canvas.cell / (right - left), len(canvas.pixels)
    page = np.asarray(pypdfium2.PdfDocument(pdf)[0].render(scale=scale).to_pil().convert("RGB"))
    canvas.pixels[:] = page[round(top * scale) - canvas.edge :, round(left * scale) - canvas.edge :][:side, :side]
    hand = [row.replace(".", "h") for row in TANGO.rows]
    draw_handwriting(canvas, entries_of(work.rows, "sun-moon", hand), Writer.random(rng), rng)
    photo, file = photograph(Picture.of(canvas), Shot(tilt=0.02), rng).pixels, io.BytesIO()
    Image.fromarray(photo).rotate(turn, expand=True).save(file, "JPEG", quality=90)
    return file_of("sheet.jpg", file.getvalue(), "image/jpeg")


@pytest.fixture
def printed(visit):
    """An arena of TANGO that has just started, and its sheets."""
    table = visit("play#arena")
    table.page.route("**/api/generate?*", lambda route: route.fulfill(json={"rows": TANGO.rows, "signs": SIGNS}))
    set_up(table, "#arena-form", "Set up the match")
    pdf = table.download("Print the sheets")[1]
    table.press("Start the clock")
    return table, pdf


def test_a_tango_on_paper_gets_a_shield_is_refused_and_is_verified(printed):
    (table, pdf), slip = printed, blanks(TANGO.rows)[0]

    def show(work, turn):
        table.upload(filled_in(pdf, work, turn), "#sheet-file")
        assert table.grid() == list(work.rows)
        while (doubts := table.page.locator("#hand-in-doubts [aria-pressed=true]")).count():
            doubts.first.click()

    table.press("Shield")
    show(MADE.solution.without(blanks(TANGO.rows)[12:]), 0)
    table.press("Spend a shield")
    table.press("Highlight a forced cell")
    table.sees("is forced")
    table.press("Back to solving")

    table.press("Done!")
    show(MADE.solution.replace({slip: OTHER[MADE.solution[slip]]}), 90)
    table.press("Verify")
    table.sees("1 cell is wrong")
    table.write(*slip, MADE.solution[slip])
    table.press("Verify")
    table.press("Yes")
    table.sees("Verified", "#arena-players")


def test_a_doubt_about_a_printed_sign_asks_nothing_of_the_player(printed):
    (table, pdf), cell, wall = printed, [0, 0], [[2, 3], [2, 4]]

    def with_doubts(route):
        report = scanner.scan(photo["buffer"]).to_dict()
        report["puzzles"][0] |= {"doubtful": [cell, *wall], "doubtful_marks": [cell], "doubtful_walls": [wall]}
        route.fulfill(json=report)

    photo = filled_in(pdf, MADE.solution)
    table.page.route("**/api/scan", with_doubts)
    table.press("Done!")
    table.upload(photo, "#sheet-file")
    assert table.cells_called("please check") == [cell]


def test_a_battle_of_tango(visit):
    user = visit("play#battle")
    set_up(user, "#battle-form", "Start the battle")
    user.sees("Player 1 to play")
    battle = stored(user, "battle")
    solution, cell = scanner.solve(scanner.Grid(battle["clues"], battle["signs"])).solution, blanks(battle["clues"])[0]
    user.write(*cell, OTHER[solution[cell]])
    user.sees("Player 1 loses 150")
    assert user.page.locator("#battle-board .badge").count() == len(battle["signs"])


@pytest.mark.parametrize("turns", range(4))
def test_the_signs_say_which_way_up_a_sheet_with_few_clues_is(client, turns):
    seen = TURNS[-turns].apply(MADE.solution)
    sheet = {"clues": seen.rows, "signs": [sign.to_dict() for sign in seen.signs]}
    asked = {"clues": TANGO.without([(1, 3), (3, 5)]).rows, "signs": SIGNS, "grids": [sheet]}
    assert client.post("/api/play/match", json=asked).json == {"index": 0, "quarter_turns": turns}
