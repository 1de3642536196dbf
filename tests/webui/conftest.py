from contextlib import ExitStack

import pytest

from tests.webui.serving import WITH_LASTING_FILES, serve
from tests.webui.tabs import Tabs
from webui import create_app

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"},
}


@pytest.fixture
def app():
    return create_app()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def server():
    with serve(program=WITH_LASTING_FILES) as running:
        yield running


@pytest.fixture(scope="session")
def tabs(server):
    return Tabs(server.url)


@pytest.fixture
def visit(chromium, browser_flags, server, tabs):
    """Open a page in an empty profile. The test fails on any console error that it did not expect.

    From the first load on, the clock may stand `at` a moment, a `script` run first, and `storage` hold something.
    """
    from tests.webui.visitor import Visitor

    browser, visitors = chromium(*browser_flags), []

    def open_page(path="", screen="phone", at=None, storage=None, script=None, **options):
        # With a service worker each test would fetch every file of the release.
        options = {**SCREENS[screen], "reduced_motion": "reduce", "service_workers": "block", **options}
        visitor = Visitor(leaving.enter_context(tabs.lent(browser, options, at, storage, script)), server.url)
        leaving.callback(visitor.stop_watching)
        visitors.append(visitor)
        visitor.go(path)
        return visitor

    with ExitStack() as leaving:
        yield open_page
    assert [error for visitor in visitors for error in visitor.errors] == []
