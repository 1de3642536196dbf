"""What a player does at the play page."""

import io
import json
from datetime import datetime

import scanner
from scanner.render.drawing import draw_grid
from tests.webui.serving import CLUES

LINK = "play#v=1&clues=" + "-".join(CLUES).replace(".", "_") + "&style=digits"
TUESDAY = datetime(2027, 1, 5, 12)


def blanks(rows):
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "."]


def solution_of(rows):
    return scanner.solve(scanner.Grid(rows)).solution


def finish(user, solution):
    """Type the missing symbols, moving by the arrow keys."""
    rows = user.grid()
    user.cell(0, 0).focus()
    for key in ["Home", *["ArrowUp"] * len(rows)]:
        user.page.keyboard.press(key)
    for row, line in enumerate(rows):
        for column, symbol in enumerate(line.rstrip("01")):
            if symbol == ".":
                user.page.keyboard.press(solution[row][column])
            user.page.keyboard.press("ArrowRight")
        user.page.keyboard.press("Home")
        user.page.keyboard.press("ArrowDown")


def stored(user, name):
    return json.loads(user.page.evaluate("name => localStorage.getItem('binairo.play.' + name)", name))


def set_the_table(user, names, countdown="0"):
    form = user.page.locator("#arena-form")
    for number, name in enumerate(names, 1):
        form.get_by_label(f"Player {number}").fill(name)
    for field, value in {"size": "6", "style": "xo", "countdown": countdown}.items():
        form.locator(f"[name={field}]").select_option(value)
    user.press("Set the table")
    user.sees("Lay a sheet face down")
    return stored(user, "arena")["clues"]


def photograph(user, clues, grid, turn=0):
    photo = io.BytesIO()
    draw_grid(grid, "xo", hand=blanks(clues)).image.rotate(turn, expand=True).save(photo, "PNG")
    user.upload({"name": "sheet.png", "mimeType": "image/png", "buffer": photo.getvalue()}, "#sheet-file")
    user.page.locator("#hand-in-board").wait_for()
    while (doubts := user.page.locator("#hand-in-doubts [aria-pressed=true]")).count():
        doubts.first.click()


def card(table, name):
    return table.page.locator("#arena-players li", has=table.page.get_by_role("heading", name=name))


def press_for(table, name, label):
    card(table, name).get_by_role("button", name=label).click()


def type_code(table, code):
    table.page.get_by_label("The code on").fill(code)
    table.press("Hand in the code")
