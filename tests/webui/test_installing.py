"""The installed page: without its server, across a release, and as a share target."""

import io
import shutil
import socket

import pytest
from PIL import Image

from tests.webui.serving import CLUES, ROOT, SAMPLES, SOLUTION, serve, truth

DIGITS = truth("digits.jpg")[0]

# What a phone's share sheet sends, as the manifest tells it to.
SHARE_FORM = """async () => {
  const manifest = await (await fetch(document.querySelector("[rel=manifest]").href)).json();
  const { action, method, enctype, params } = manifest.share_target;
  const made = (tag, values) => Object.assign(document.createElement(tag), values);
  const form = made("form", { id: "sheet", action, method, enctype });
  form.append(made("input", { type: "file", multiple: true, name: params.files[0].name }));
  form.append(made("textarea", { name: params.text }));
  document.body.append(form);
}"""


def installed(visit, url=""):
    user = visit(url, service_workers="allow")
    user.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    return user


def share(user, file=None, text=""):
    user.page.evaluate(SHARE_FORM)
    if file:
        user.upload(file, "#sheet input")
    user.page.fill("#sheet textarea", text)
    with user.page.expect_navigation():
        user.page.evaluate("document.getElementById('sheet').submit()")


def test_the_manifest_names_icons_of_the_sizes_that_it_claims(client):
    for icon in client.get("/manifest.webmanifest").json["icons"]:
        with client.get(icon["src"]) as response:
            assert "{}x{}".format(*Image.open(io.BytesIO(response.data)).size) == icon["sizes"]


@pytest.mark.parametrize(
    "browser_flags", [["--headless"]]
)  # any flag brings the whole browser; the shell installs nothing
def test_the_browser_finds_the_page_installable(visit):
    user = installed(visit)
    tools = user.page.context.new_cdp_session(user.page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # as every test's profile is


def test_scans_open_without_the_server_and_a_new_release_replaces_the_kept_one(visit, tmp_path):
    with serve() as first:
        user = installed(visit, first.url)
        user.upload(SAMPLES / "digits.jpg")
        user.sees("Kept on this device", "#keeping")
        assert user.grid() == DIGITS["rows"]
    user.expects_refusal("ERR_CONNECTION_REFUSED")
    user.go(first.url)
    user.page.locator("#recent .scan").click()
    assert user.grid() == DIGITS["rows"]
    user.press("Solve")
    user.sees("could not be reached")

    shutil.copytree(ROOT / "webui", tmp_path / "webui")
    with (tmp_path / "webui/static/js/appearance.js").open("a") as script:
        script.write("document.title = 'The next release';")
    (old,) = user.page.evaluate("caches.keys()")
    with serve(port=first.port, cwd=tmp_path, PYTHONPATH=str(ROOT)):
        user.go(first.url)
        assert user.page.title() == "The next release"
        for _ in range(300):
            if old not in user.page.evaluate("caches.keys()"):
                break
            user.page.wait_for_timeout(100)
    with socket.create_server(("127.0.0.1", first.port)):  # and now the address is silent
        user.go(first.url + "?from=home")
        user.sees("digits.jpg", "#recent")
        assert user.page.title() == "The next release"


def test_a_shared_picture_becomes_one_scan_that_outlives_a_reload(visit):
    user = installed(visit)
    share(user, SAMPLES / "digits.jpg")
    assert user.grid() == DIGITS["rows"]
    user.reload()
    user.press("Solve")
    assert user.grid() == DIGITS["solution"]
    user.press("Scan another puzzle")
    user.sees("digits.jpg", "#recent")
    assert user.page.locator("#recent li").count() == 1
    assert user.page.evaluate("caches.open('binairo.shared').then((shelf) => shelf.keys())") == []

    share(user, text="\n".join(CLUES))
    assert user.grid() == CLUES
    user.go("#shared=long-ago")
    user.sees("share it again", "#toast")


def test_the_server_answers_a_share_that_no_service_worker_took(client):
    page = client.post("/share", data={"text": "\n".join(CLUES)}, headers={"Origin": "null", "Sec-Fetch-Site": "none"})
    assert all(row in page.text for row in SOLUTION)
