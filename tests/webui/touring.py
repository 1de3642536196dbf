"""A walk through every screen that depends on no word, so that it can be taken in any language."""

import io

from PIL import Image
from playwright.sync_api import expect

from scanner.output.drawing import draw_grid
from tests.webui.playing import blanks, finish, link_to, solution_of, stored
from tests.webui.serving import CLUES, SAMPLES, SOLUTION

WRONG = ["1110..", *CLUES[1:]]


def png(image, name="a.png"):
    data = io.BytesIO()
    image.save(data, "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": data.getvalue()}


def click(user, selector, then=None):
    user.page.locator(selector).locator("visible=true").first.click()
    if then:
        expect(user.page.locator(then).first).to_be_visible()


def dialog(user, opener):
    click(user, opener, "dialog[open]")
    yield user.page.locator("dialog[open]").get_attribute("id")
    user.page.keyboard.press("Escape")


def scan_screens(user):
    """Yields the name of each screen while it shows."""
    user.go("")
    yield "start"
    for name in ("appearance", "typing", "printing"):
        yield from dialog(user, f"[data-opens={name}]")
    click(user, "#go-live", "#toast .toast, #live-advice:not(:empty)")
    yield "live"
    user.go("")
    user.upload(SAMPLES / "half-solved.jpg")
    user.settle()
    yield "result"
    for mode in ("check", "hint", "solve", "save"):
        click(user, f"[data-mode={mode}]")
        user.settle()
        if mode in ("check", "hint") and user.page.locator("#actions button").count():
            click(user, "#actions button")
            user.settle()
        yield mode
    user.cell(0, 2).click()
    user.settle()
    yield "changed"
    click(user, "#redo-corners", "#corner-form")
    yield "corners"
    user.go("")
    user.expects_refusal(422)
    user.upload(png(Image.new("RGB", (600, 400), "white")))
    expect(user.page.locator("#mark-corners")).to_be_visible()
    yield "trouble"
    user.go("")
    user.upload([png(draw_grid(solution_of(CLUES), "xo", hand=blanks(CLUES)).image, f"{n}.png") for n in (1, 2)])
    click(user, "#pile-saving summary")
    yield "pile"
    user.go("")
    click(user, "#recent-list [data-key^=delete]", "#recent .question")
    yield "recent"
    user.expects_refusal(404)
    user.go("nowhere")
    yield "problem"


def plain_screens(user):
    """For a browser without JavaScript."""
    user.go("")
    yield "plain-start"
    user.page.locator("textarea[name=text]:visible").fill("\n".join(WRONG))
    click(user, "button[value=hint]")
    click(user, "summary")
    yield "plain-answer"


def play_screens(user):
    user.go(link_to(CLUES, WRONG))
    user.settle()
    yield "solo"
    yield from dialog(user, "#solo-share")
    yield from dialog(user, "#solo-shields")
    user.go("play#")
    expect(user.page.locator("#today-facts")).not_to_be_empty()
    click(user, "#hub summary")
    yield "hub"
    yield from dialog(user, "#unfinished button")
    click(user, "a[href='#calendar']", "#month .day")
    yield "calendar"
    user.go(link_to(CLUES) + "&arena=1")
    expect(user.page.locator("#leave-lobby")).to_be_visible()
    yield "lobby"
    click(user, "#leave-lobby")
    user.settle()
    finish(user, SOLUTION)
    expect(user.page.locator("#solo-score")).to_be_visible()
    yield "score"
    user.go("play#battle")
    expect(user.page.locator("#battle-form")).to_be_visible()
    yield "battle-setup"
    click(user, "#battle-form button")
    user.settle()
    user.write(*blanks(stored(user, "battle")["clues"])[0], "0")
    user.settle()
    yield "battle"
    yield from arena_screens(user)


def arena_screens(user):
    user.go("play#arena")
    user.page.locator("#arena-form [name=size]").select_option("6")
    yield "arena-setup"
    click(user, "#arena-form button", "#arena-start")
    yield "arena-ready"
    click(user, "#arena-start", "#arena-players .primary")
    yield "arena"
    click(user, "#arena-players .primary", "#hand-in-actions button")
    yield "hand-in"
    clues = stored(user, "arena")["clues"]
    user.upload(png(draw_grid(solution_of(clues), "digits", hand=blanks(clues)).image), "#sheet-file")
    user.settle()
    yield "sheet"
    while (doubts := user.page.locator("#hand-in-doubts [aria-pressed=true]")).count():
        doubts.first.click()
    click(user, "#hand-in-actions .primary", "#arena-end")
    click(user, "#arena-end")
    click(user, "#asking [value=yes]", "#standings li")
    yield "standings"
