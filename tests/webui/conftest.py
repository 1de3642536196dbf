import pytest

from tests.webui.serving import serve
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
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a page in a fresh profile. The test fails on any console error that it did not expect."""
    pytest.importorskip("axe_playwright_python", reason="axe is not installed (the browser extra has it)")
    from tests.webui.visitor import Visitor

    visitors = []

    def open_page(path="", screen="phone", **options):
        options.setdefault("service_workers", "block")  # or each test would fetch every file of the release
        context = browser.new_context(**SCREENS[screen], reduced_motion="reduce", **options)
        visitors.append(Visitor(context.new_page(), server.url))
        visitors[-1].go(path)
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
