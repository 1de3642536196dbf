"""What a player does at the play page."""

import io
import json
import re
from contextlib import contextmanager
from datetime import datetime

from playwright.sync_api import expect

import scanner
from scanner.output.drawing import draw_grid
from tests.webui.serving import CLUES
from tests.webui.visitor import Visitor


def link_to(clues, rows=None):
    grids = {"clues": clues, "rows": rows}
    fields = "".join(f"&{name}={'-'.join(grid).replace('.', '_')}" for name, grid in grids.items() if grid)
    return f"play#v=1{fields}&style=digits"


LINK = link_to(CLUES)
TUESDAY = datetime(2027, 1, 5, 12)


def blanks(rows):
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "."]


def solution_of(rows):
    return scanner.solve(scanner.Grid(rows)).solution


PLAY_ELSEWHERE = """rows => {
  const games = Object.keys(localStorage).filter((key) => key.startsWith("binairo.play.game."));
  const [key, game] = games.map((key) => [key, JSON.parse(localStorage[key])]).filter(([, { state }]) => !state.score)
    .reduce((latest, each) => (each[1].touched > latest[1].touched ? each : latest));
  localStorage[key] = JSON.stringify({ ...game, state: { ...game.state, rows }, touched: game.touched + 1 });
}"""


def finish(user, solution):
    """Make the last move. The others are stored as if made in another tab, since each takes a round trip."""
    user.settle()
    empty = user.page.locator("#solo .cell:not(.clue, .entry)")
    row, column = (int(number) - 1 for number in re.findall(r"\d+", empty.last.get_attribute("data-cell")))
    user.page.evaluate(PLAY_ELSEWHERE, scanner.Grid(solution).without([(row, column)]).rows)
    expect(empty).to_have_count(1)
    user.write(row, column, solution[row][column])


def type_the_rest(user, solution):
    """Type the missing symbols, moving by the arrow keys. They go at once: a real key takes a round trip."""
    rows = user.grid()
    keys = ["Home", *["ArrowUp"] * len(rows)]
    for line, solved in zip(rows, solution, strict=True):
        for symbol, right in zip(line.rstrip("01"), solved, strict=False):
            keys += [right, "ArrowRight"] if symbol == "." else ["ArrowRight"]
        keys += ["Home", "ArrowDown"]
    user.cell(0, 0).focus()
    press = "key => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))"
    user.page.evaluate(f"keys => keys.forEach({press})", keys)


def stored(user, name):
    return json.loads(user.page.evaluate("name => localStorage.getItem('binairo.play.' + name)", name))


def set_the_table(user, names, countdown="0"):
    form = user.page.locator("#arena-form")
    for number, name in enumerate(names, 1):
        form.get_by_label(f"Player {number}").fill(name)
    for field, value in {"size": "6", "style": "xo", "countdown": countdown}.items():
        form.locator(f"[name={field}]").select_option(value)
    user.press("Set up the match")
    user.sees("Lay a sheet face down")
    return stored(user, "arena")["clues"]


def photograph(user, clues, grid, turn=0):
    photo = io.BytesIO()
    draw_grid(grid, "xo", hand=blanks(clues)).image.rotate(turn, expand=True).save(photo, "PNG")
    user.upload({"name": "sheet.png", "mimeType": "image/png", "buffer": photo.getvalue()}, "#sheet-file")
    user.page.locator("#hand-in-note", has_text=re.compile("Confirm|Is this what")).wait_for()
    while (doubts := user.page.locator("#hand-in-doubts [aria-pressed=true]")).count():
        doubts.first.click()


def card(table, name):
    return table.page.locator("#arena-players li", has=table.page.get_by_role("heading", name=name))


def press_for(table, name, label):
    card(table, name).get_by_role("button", name=label).click()


def type_code(table, code):
    table.page.get_by_label("The code on").fill(code)
    table.press("Hand in the code")


def above_the_fold(user, selector):
    user.page.set_viewport_size({"width": 360, "height": 720})
    user.page.locator(selector).wait_for()
    user.page.evaluate("scrollTo(0, 0)")
    expect(user.page.locator(selector)).to_be_in_viewport(ratio=1)


def stale_tab(user):
    """A second tab that hears of no change to storage, like one that a phone has frozen."""
    tab = Visitor(user.page.context.new_page(), user.root)
    tab.page.on("pageerror", lambda error: user.errors.append(error.stack))
    tab.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    tab.go(user.page.url)
    user.page.bring_to_front()  # or each of its clicks waits seconds for a frame
    return tab


def discard_and_restore(user):
    """End the tab with no unload event, as a phone does, and open its address anew."""
    user.new_tab().close()


@contextmanager
def hold(user, pattern):
    """A slow line: requests made within the block go out at its end."""
    held = []
    user.page.route(pattern, lambda route: held.append(route) if held is not None else route.continue_())
    with user.page.expect_request(pattern):
        yield
    user.page.evaluate("0")  # Lets the handler above hear of the last request.
    waiting, held = held, None
    for route in waiting:
        route.continue_()
