import pytest
from PIL import Image

import scanner
from scanner.vision import read_page
from scanner.vision.seen import Sighting


@pytest.fixture
def scanned(monkeypatch):
    """The puzzle that a scan gives where the reader sees this grid."""

    def scan(seen, **keywords):
        monkeypatch.setattr(read_page, "read_page", lambda page, **_: Sighting((seen,), ()))
        (puzzle,) = scanner.scan(Image.new("RGB", (600, 600), "white"), **keywords).puzzles
        return puzzle

    return scan
