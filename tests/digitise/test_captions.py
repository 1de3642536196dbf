"""Captions from the real Tesseract, whole and broken."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image, ImageDraw, ImageFont

from scanner.formats.puzzle_files import read_puzzles
from scanner.inputs.ocr import languages, sparse_words
from scanner.output.drawing import draw_grid
from scanner.output.fonts import bundled

pytestmark = pytest.mark.skipif(len(languages()) < 4, reason="Tesseract lacks English, Dutch, French or German")
CAPTIONS = ["Grille très difficile", "Rätsel für Könner"]
COMMAND = ["digitise", "0.png", "1.png", "-o", "all.json", "--jobs", "1"]


@pytest.mark.parametrize(("data", "words"), [(None, "no language data"), (b"cut short", "Tesseract failed")])
def test_a_failure_is_said_once_and_the_next_run_has_the_accents(binairo, made, monkeypatch, data, words):
    for number, caption in enumerate(CAPTIONS):
        draw_grid(made[number].clues, cell=80, caption=caption).image.save(f"{number}.png")
    Path("tessdata").mkdir()
    for language in languages() if data else ():
        Path(f"tessdata/{language}.traineddata").write_bytes(data)
    with monkeypatch.context() as broken:
        broken.setenv("TESSDATA_PREFIX", str(Path("tessdata").resolve()))
        run = binairo(*COMMAND)
    assert (run.code, run.err.count(words), "2 ready" in run.err) == (0, 1, True)
    assert "Already read" not in binairo(*COMMAND).err
    assert [record.caption for record in read_puzzles(Path("all.json").read_bytes())] == CAPTIONS


def tesseracts():
    return [child for child in psutil.Process().children() if child.name() == "tesseract"]


def read(text):
    picture = Image.new("L", (400, 100), 255)
    ImageDraw.Draw(picture).text((20, 30), text, 0, ImageFont.truetype(bundled(), 30))
    return " ".join(word.text for word, _ in sparse_words(np.asarray(picture)))


def test_tesseract_is_kept_for_any_thread_and_replaced_when_it_dies():
    texts = ["Puzzle 12", "", "Level 3", "Takuzu 456"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, texts)) == texts
    kept = tesseracts()
    assert (read("Puzzle 7"), tesseracts()) == ("Puzzle 7", kept)
    for tesseract in kept:
        tesseract.kill()
        tesseract.wait()
    assert read("Puzzle 8") == "Puzzle 8"
