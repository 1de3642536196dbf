"""Someone at a page in a real browser."""

import re
from contextlib import ExitStack

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

_SYMBOLS = {"0": "0", "O": "0", "black": "0", "moon": "0", "1": "1", "X": "1", "white": "1", "sun": "1", "empty": "."}


class Visitor:
    def __init__(self, page, root):
        self.root = root
        self.errors, self.requests = [], []
        self._expected = set()
        self._watching = ExitStack()
        self._watch(page)

    def _watch(self, page):
        self.page = page
        listeners = {
            "pageerror": lambda error: self.errors.append(error.stack),
            "console": self._note,
            "request": lambda request: self.requests.append(request.url),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            self._watching.callback(page.remove_listener, event, listener)

    def stop_watching(self):
        self._watching.close()

    def _note(self, message):
        refused = message.text.startswith("Failed to load resource") and any(w in message.text for w in self._expected)
        if message.type == "error" and not refused:
            self.errors.append(message.text)

    def expects_refusal(self, reason):
        """Chromium itself logs every failed request, so a test names the one that it provokes."""
        self._expected.add(str(reason))

    def go(self, path):
        self.page.goto(path if "://" in path else self.root + path)

    def reload(self):
        """Reload a scan, once the page says that it is stored."""
        self.sees("Kept on this device", "#keeping")
        self.page.reload()

    def new_tab(self):
        """Carry on at the same address in a tab that shares only the device's storage. Gives the tab that was left."""
        left = self.page
        self._watch(left.context.new_page())
        self.go(left.url)
        return left

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).first.click()

    def whole_hint(self):
        self.press("Which technique?")
        self.press("Show the move")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def upload(self, file, input="#file-input"):
        self.page.set_input_files(input, file)

    def type_grid(self, rows):
        self.press("Type a grid")
        self.page.get_by_label("One row a line").fill("\n".join(rows))
        self.press("Use this grid")

    def settle(self):
        """Wait for a board, and for the server's word on the last change to it."""
        expect(self.page.locator("[role=grid]:visible")).to_be_visible()
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def cell(self, row, column):
        return self.page.locator(f".view:not([hidden]) [data-cell=R{row + 1}C{column + 1}]")

    def labels(self):
        """What a screen reader says of each cell, row by row."""
        self.settle()
        rows = self.page.locator(".view:not([hidden]) [role=row]")
        return rows.evaluate_all("rows => rows.map(row => [...row.children].map(cell => cell.ariaLabel))")

    def grid(self):
        return ["".join(_SYMBOLS[re.search(r": (\w+)", label)[1]] for label in row) for row in self.labels()]

    def cells_called(self, words):
        return [[r, c] for r, row in enumerate(self.labels()) for c, label in enumerate(row) if words in label]

    def write(self, row, column, symbol):
        """Type into a cell. The click is sent without the pointer, which is slow, where it only selects."""
        self.cell(row, column).evaluate("cell => (cell.dispatchEvent(new Event('click')), cell.focus())")
        self.page.keyboard.press(symbol)

    def download(self, name):
        """The name and the content of the file that a button saves."""
        with self.page.expect_download() as waiting:
            self.press(name)
        return waiting.value.suggested_filename, waiting.value.path().read_bytes()

    def audit(self):
        """No serious axe finding, and no sideways scrolling."""
        if not self.page.evaluate("Boolean(window.axe)"):
            self.page.evaluate(Axe().axe_script)
        findings = self.page.evaluate("axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)")
        serious = [finding for finding in findings if finding["impact"] in ("serious", "critical")]
        assert [(finding["id"], [node["html"] for node in finding["nodes"]]) for finding in serious] == []
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
