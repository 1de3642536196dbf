import os
import shutil
from types import SimpleNamespace

import pytest

os.environ["LANGUAGE"] = "en"  # whatever the locale of whoever runs the tests

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser_flags():
    return []


@pytest.fixture(scope="module")
def browser(browser_flags):
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed (the browser extra has it)")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not on PATH")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM + browser_flags)


@pytest.fixture(scope="session")
def class_photos(tmp_path_factory):
    """The `folder` of a class of thirty, and each pupil's work as `truth`."""
    from tests.classroom import photograph_class

    folder = tmp_path_factory.mktemp("class")
    return SimpleNamespace(folder=folder, truth=photograph_class(folder, 30))


@pytest.fixture(scope="session")
def pseudo_product(tmp_path_factory):
    """A folder to run the product from, in which `de` is a pseudo-language."""
    from tests.messages.pseudo import copy_of_product

    return copy_of_product(tmp_path_factory.mktemp("pseudo"))
