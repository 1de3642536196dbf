"""Tabs that are wiped and used again, since a new one costs twice as much to load a page in."""

from collections import defaultdict
from contextlib import contextmanager

_HAS_OWN_CLOCK = "Date.toString().includes('native code')"


class Tabs:
    """Each tab has a profile of its own. Between tests it keeps nothing but the site's files."""

    def __init__(self, root):
        self._root = root
        self._spare = defaultdict(list)

    @contextmanager
    def lent(self, browser, options, at=None, storage=None, script=None):
        spare = self._spare[browser, repr(options), bool(at), script]
        page = spare.pop() if spare else self._new(browser, options, script)
        if at:
            page.clock.set_fixed_time(at)
        if storage:
            page.goto(self._root + "health")
            page.evaluate("storage => Object.assign(localStorage, storage)", storage)
        yield page
        # Neither a service worker nor a clock that a test has set can be taken out again.
        is_alone = page.context.pages == [page] and options["service_workers"] == "block"
        if is_alone and (at or page.evaluate(_HAS_OWN_CLOCK)):
            self._wipe(page, options)
            spare.append(page)
        else:
            page.context.close()

    def _new(self, browser, options, script):
        context = browser.new_context(**options)
        if script:
            context.add_init_script(script)
        return context.new_page()

    def _wipe(self, page, options):
        if page.url.startswith("http"):
            page.evaluate("sessionStorage.clear()")
        page.goto("about:blank")  # first, since a page may store something as it is left
        page.unroute_all(behavior="ignoreErrors")
        page.context.set_offline(False)
        if page.viewport_size != options["viewport"]:
            page.set_viewport_size(options["viewport"])
        tools = page.context.new_cdp_session(page)
        tools.send("Storage.clearDataForOrigin", {"origin": self._root.rstrip("/"), "storageTypes": "all"})
        tools.send("Page.resetNavigationHistory")
        tools.detach()
