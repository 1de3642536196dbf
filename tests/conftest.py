import os
import pickle
import shutil
from functools import cache
from types import SimpleNamespace

import pytest
from filelock import FileLock

os.environ["LANGUAGE"] = "en"  # whatever the locale of whoever runs the tests
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does: more would only spin

UNUSED_FEATURES = [
    # Each new window would otherwise spend a second of processor time on pages of Chromium's own.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    # Playwright turns these off, but only the last list counts.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
    "LensOverlay,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect",
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
]
QUIET_CHROMIUM = [
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session", autouse=True)
def without_emoji():
    """So that a seed draws the same picture on a machine that has the font and on one that lacks it."""
    from models.simulator import shapes

    shapes.EMOJI_FONT = shapes.EMOJI_FONT.with_name("absent")


@pytest.fixture(scope="module")
def browser_flags():
    return []


@pytest.fixture(scope="session")
def chromium():
    """`chromium(*flags)` is started once for all the tests. Without flags it is the cheaper shell, if installed."""
    from playwright import sync_api as api

    api.expect.set_options(timeout=30_000)

    @cache
    def launch(*flags):
        names = ["chromium-headless-shell"] * (not flags) + ["chromium", "chromium-browser", "google-chrome"]
        program = next(filter(None, map(shutil.which, names)), None) or pytest.skip("Chromium is not on PATH")
        return playwright.chromium.launch(executable_path=program, args=[*QUIET_CHROMIUM, *flags])

    with api.sync_playwright() as playwright:
        yield launch


@pytest.fixture
def browser(chromium, browser_flags):
    browser = chromium(*browser_flags)
    earlier = set(browser.contexts)
    yield browser
    for context in set(browser.contexts) - earlier:
        context.close()


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` gives what `make(folder)` gave in the first worker to ask. Tests only read the folder."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def fetch(name, make):
        result = shared / f"{name}.pickle"
        with FileLock(shared / f"{name}.lock"):
            if not result.exists():
                result.write_bytes(pickle.dumps(make(shared / name)))
            return pickle.loads(result.read_bytes())

    return fetch


@pytest.fixture(scope="session")
def class_photos(made_once):
    """The `folder` of a class of thirty, and each pupil's work as `truth`."""
    from tests.classroom import photograph_class

    return made_once("class", lambda folder: SimpleNamespace(folder=folder, truth=photograph_class(folder, 30)))


@pytest.fixture(scope="session")
def pseudo_product(tmp_path_factory):
    """A folder to run the product from, in which `de` is a pseudo-language."""
    from tests.messages.pseudo import copy_of_product

    return copy_of_product(tmp_path_factory.mktemp("pseudo"))
