import subprocess
import sys
from itertools import chain

import pytest

from tests.messages.pseudo import english_in
from tests.webui.serving import CLUES, SAMPLES, WITH_LASTING_FILES, serve

WORDS_ON_SCREEN = """() => [
  document.title,
  document.body.innerText,
  ...[...document.querySelectorAll("*")].flatMap((element) =>
    ["aria-label", "alt", "title", "placeholder"].map((name) => element.getAttribute(name) ?? "")),
].join(" ")"""
MISFITS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.clientWidth > 1);
  const box = (element) => element.getBoundingClientRect();
  const spills = (element) => element.scrollWidth > element.clientWidth + 1;
  const clipsAnOption = (select) => {
    const unbounded = select.cloneNode(true);
    Object.assign(unbounded.style, { position: "fixed", width: "max-content" });
    select.after(unbounded);
    const needed = unbounded.offsetWidth;
    unbounded.remove();
    return needed > select.offsetWidth + 1;
  };
  const pushesCloseDown = (title) => box(title.nextElementSibling).top >= box(title).bottom;
  return [
    ...shown("html, dialog, button, .button, .card, .last-edit, .segments, .segments span").filter(spills),
    ...shown("select").filter(clipsAnOption),
    ...shown("dialog h2").filter(pushesCloseDown),
  ].map((element) => element.innerText.slice(0, 40));
}"""


@pytest.mark.parametrize(
    ("accepted", "code"),
    [("de-CH, en;q=0.8", "de"), ("it, fr;q=0.5, nl;q=0.7", "nl"), ("fr;q=0, ja", "en"), ("*", "en"), (";;=", "en")],
)
def test_a_page_follows_the_browser(client, accepted, code):
    for path in ("/", "/play", "/nowhere"):
        reply = client.get(path, headers={"Accept-Language": accepted})
        assert f'<html lang="{code}">' in reply.text
        assert "Accept-Language" in reply.vary


def test_the_switch_is_remembered_without_javascript_and_never_reaches_the_api(client):
    assert "Spelen" in client.get("/?lang=nl").text
    assert "Spelen" in client.get("/?lang=nl-BE", headers={"Accept-Language": "fr"}).text
    assert "Opgelost" in client.post("/", data={"text": "\n".join(CLUES)}).text
    reply = client.post("/api/solve", json={"rows": CLUES}, headers={"Accept-Language": "fr"})
    assert reply.json["puzzles"][0]["notes"][0]["text"] == "Solved: this is the only solution."


def test_the_api_takes_lang_in_the_query_the_body_or_the_form(client):
    replies = [
        client.post("/api/hint?lang=de", json={"rows": CLUES}),
        client.post("/api/hint", json={"rows": CLUES, "lang": "de"}),
        client.post("/api/scan", data={"text": "\n".join(CLUES), "mode": "hint", "lang": "de"}),
    ]
    for reply in replies:
        (hint,) = reply.json["puzzles"][0]["hints"]
        assert (hint["technique"], hint["title"], hint["id"]) == ("Doublet sandwich", "Paar oder Lücke", "hint-beside")
    error = client.post("/api/solve", json={"rows": 5, "lang": "fr"}).json["error"]
    assert (error["code"], error["id"], error["message"][:8]) == ("usage", "bad-field", "Le champ")
    assert client.post("/api/solve?lang=xx", json={"rows": CLUES}).status_code == 400


def test_the_switch_keeps_the_open_scan_and_outlasts_the_tab(visit):
    user = visit(locale="nl-BE")
    user.page.locator("[data-opens=typing]").first.click()
    user.page.locator("#typing textarea").fill("\n".join(CLUES))
    user.press("Dit rooster gebruiken")
    user.press("Oplossen")
    user.sees("Opgelost: dit is de enige oplossing.")
    user.sees("Bewaard op dit apparaat")
    user.page.get_by_role("link", name="Français").click()
    user.sees("est la seule solution.")
    user.new_tab()
    user.go("play")
    user.sees("La grille du jour")


def tour(visit, root, locale="de-CH"):
    """Each screen's name, with the visitor who has it open."""
    first = visit(root, locale=locale)
    from tests.webui import touring

    plain = visit(root, locale=locale, java_script_enabled=False)
    first.root = plain.root = root
    yield from ((name, first) for name in chain(touring.scan_screens(first), touring.play_screens(first)))
    yield from ((name, plain) for name in touring.plain_screens(plain))


def test_no_screen_shows_english_in_a_pseudo_language(visit, pseudo_product):
    with serve(cwd=pseudo_product, program=WITH_LASTING_FILES) as server:
        found = {name: english_in(user.page.evaluate(WORDS_ON_SCREEN)) for name, user in tour(visit, server.url)}
    assert len(found) > 30
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize("locale", ["de-CH", "fr", "nl"])
def test_every_screen_fits_a_small_phone(visit, server, locale):
    found = {name: user.page.evaluate(MISFITS) for name, user in tour(visit, server.url, locale)}
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_the_review_sheet_and_the_overview_show_no_english(visit, pseudo_product, tmp_path):
    photos = [SAMPLES / "half-solved.jpg", SAMPLES / "discs.jpg"]
    for command in (["digitise", "--no-ocr"], ["check"]):
        line = [sys.executable, "-m", "scanner", *command, *photos, "-o", f"{tmp_path}/", "--lang", "de", "-j", "1"]
        subprocess.run(line, cwd=pseudo_product, capture_output=True)
    for name, drawn in (("review.html", ".cell"), ("overview.html", "section")):
        user = visit((tmp_path / name).as_uri())
        user.page.locator(drawn).first.wait_for()
        assert english_in(user.page.evaluate(WORDS_ON_SCREEN)) == set()
