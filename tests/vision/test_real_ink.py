from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scanner.vision.cells.network import Opinion, outputs_for
from scanner.vision.cells.vocabulary import Content

# "?" is pencilled notes, and "h" a pencilled 1.
CROPS = {
    "blurred-red-print": ["8..3.", ".7..1", "13..4", "..3.8", "71..."],
    "shadow": ["9.1.8", "...7.", ".1.3.", ".5...", "4.7.1"],
    "crumpled": ["4....", "7.1..", ".3..6", "9.74.", ".6..1"],
    "notes-and-erasures": ["2.7?3", ".6.?.", "6.?18", "..?35", "8.4??"],
    "pencilled": ["42687", "973h5", "51826", "h9563", "3847h"],
}
CONTENTS = {".": Content.EMPTY, "?": Content.EMPTY, "1": Content.PRINTED_1, "h": Content.WRITTEN_1}


@pytest.mark.parametrize("name", CROPS)
def test_real_cells_are_read(name):
    pixels = np.asarray(Image.open(Path(__file__).parent / "real" / f"{name}.jpg"))
    read = Opinion.of(outputs_for(pixels)).contents.argmax(axis=2)
    read[read == Content.WRITTEN_OTHER] = Content.PRINTED_OTHER
    assert read.tolist() == [[CONTENTS.get(cell, Content.PRINTED_OTHER) for cell in row] for row in CROPS[name]]
