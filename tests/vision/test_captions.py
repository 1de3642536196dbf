import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from scanner.inputs.ocr import can_ocr
from scanner.inputs.page import Page, Word
from scanner.output.fonts import bundled
from scanner.vision.captions import caption_for

RULES = [
    "Fill the grid so that every row and column",
    "holds as many of one digit as of the other,",
    "with never three alike.",
]


def mesh(left, top, side=200):
    return tuple(tuple((left + side * c / 4, top + side * r / 4) for c in range(5)) for r in range(5))


def line(text, left, top, size=10):
    for word in text.split():
        yield Word(word, (left, top, left := left + 0.5 * size * len(word), top + size))
        left += 0.3 * size


def captions(meshes, *lines):
    page = Page(np.zeros((8, 6, 3), "u1"), (600, 800), words=tuple(word for words in lines for word in words))
    return [caption_for(page, one, [other for other in meshes if other != one], ocr=False) for one in meshes]


def test_grids_side_by_side_each_take_their_own():
    found = captions([mesh(50, 100), mesh(300, 100)], line("No. 1 easy", 50, 80), line("No. 2 hard", 300, 80))
    assert found == ["No. 1 easy", "No. 2 hard"]


@pytest.mark.parametrize("tops", [(80, 320), (305, 545)], ids=["above", "below"])
def test_words_between_two_grids_follow_the_habit_of_the_page(tops):
    found = captions([mesh(50, 100), mesh(50, 340)], line("First", 50, tops[0]), line("Second", 50, tops[1]))
    assert found == ["First", "Second"]


def test_a_title_above_and_a_date_below():
    assert captions([mesh(50, 100)], line("Binoxxo", 50, 70, 20), line("3 May", 200, 305)) == ["Binoxxo · 3 May"]


def test_instructions_labels_and_clues_are_no_caption():
    rules = [line(text, 50, 140 + 12 * number) for number, text in enumerate(RULES)]
    labels = [line(str(number), 70 + 50 * number, 186) for number in range(4)]
    assert captions([mesh(50, 200)], line("Binary", 50, 118, 18), *rules, *labels, line("0 1", 70, 220)) == ["Binary"]


def test_one_heading_serves_a_page_of_grids():
    assert captions([mesh(20, 100), mesh(380, 100), mesh(20, 330)], line("Sheet 3", 280, 70)) == ["Sheet 3"] * 3


@pytest.mark.skipif(not can_ocr(), reason="Tesseract is not installed")
def test_a_sideways_photo_is_read_only_when_asked():
    picture = Image.new("RGB", (600, 700), "#d8d2c0")
    pen = ImageDraw.Draw(picture)
    pen.text((100, 140), "Takuzu 217 Medium", "#222", ImageFont.truetype(bundled(), 26))
    pen.rectangle((100, 200, 500, 600), outline="black", width=3)
    page = Page(np.array(picture.transpose(Image.Transpose.ROTATE_90)), (1400, 1200))
    turned = tuple(tuple((2 * y, 2 * (600 - x)) for x, y in row) for row in mesh(100, 200, 400))
    assert caption_for(page, turned, [], ocr=True) == "Takuzu 217 Medium"
    assert caption_for(page, turned, [], ocr=False) is None
