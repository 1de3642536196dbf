import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

from benchmarks.oddities import countless_strokes, endless_fills, pdf_drawing
from scanner import limits
from scanner.errors import TooLargeError, UnreadableError
from scanner.inputs.documents import load_pages, open_document


def pdf(texts=("Puzzle",), size=(300, 200), **options):
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=size, **options)
    for text in texts:
        canvas.drawString(60, 150, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def test_pages_come_with_their_words_in_points():
    first, second = load_pages(pdf(["Binoxxo 12", "très dur"]))
    assert first.size == (300, 200)
    assert first.pixels.shape == (1334, 2000, 3)
    assert [word.text for word in first.words] == ["Binoxxo", "12"]
    assert (second.number, [word.text for word in second.words]) == (2, ["très", "dur"])


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_word_is_boxed_where_it_is_drawn_on_a_turned_and_cropped_page(rotation):
    document, buffer = pypdfium2.PdfDocument(pdf()), io.BytesIO()
    document[0].set_rotation(rotation)
    document[0].set_cropbox(20, 30, 280, 190)
    document.save(buffer)
    document.close()
    (page,) = load_pages(buffer.getvalue())
    assert page.size == ((160, 260) if rotation % 180 else (260, 160))
    ys, xs = np.nonzero(page.pixels[..., 0] < 128)
    ink = np.array([xs.min(), ys.min(), xs.max(), ys.max()]) * 260 / 2000
    assert np.abs(ink - page.words[0].box).max() < 4


@pytest.mark.parametrize("size", [(14_400, 14_400), (1e6, 1e6), (3, 3), (14_400, 1)])
def test_any_page_size_is_rendered_bounded(size):
    (page,) = load_pages(pdf(size=size))
    assert max(page.pixels.shape) == 2000


@pytest.mark.parametrize(
    ("data", "words"),
    [(pdf(encrypt="secret"), "password"), (pdf()[:300], "damaged"), (pdf([]), "without pages")],
    ids=range(3),
)
def test_a_pdf_that_cannot_be_opened_says_why(data, words):
    with pytest.raises(UnreadableError, match=words):
        list(load_pages(data))


def test_the_page_limit_is_named():
    with pytest.raises(TooLargeError, match="3 pages, over the limit of 2"):
        list(load_pages(pdf("abc"), max_pages=2))


def test_threads_do_not_disturb_each_other():
    files = [pdf([f"No{number}"]) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        words = pool.map(lambda data: next(load_pages(data)).words[0].text, files)
    assert list(words) == [f"No{number}" for number in range(12)]


def test_what_was_typed_into_a_form_is_drawn():
    def ink(value):
        buffer = io.BytesIO()
        canvas = Canvas(buffer, (100, 100))
        canvas.acroForm.textfield(value=value, x=20, y=20, width=60, height=60, fontSize=40, borderWidth=0)
        canvas.showPage()
        canvas.save()
        (page,) = load_pages(buffer.getvalue())
        return (page.pixels.max(axis=2) < 80).mean()

    assert ink("") == 0 and ink("0") > 0.005


def test_an_empty_pdf_is_not_called_locked_after_a_locked_one():
    for data, words in ((pdf(encrypt="secret"), "password"), (pdf([]), "without pages")):
        with pytest.raises(UnreadableError, match=words):
            list(load_pages(data))


@pytest.mark.parametrize(
    ("content", "limit", "value"),
    [(endless_fills(), "MAX_PDF_PAGE_SECONDS", 1), (countless_strokes(1_000_000), "MAX_DECODING_BYTES", 150_000_000)],
    ids=["time", "memory"],
)
def test_a_page_past_a_limit_is_refused_and_the_next_is_read(monkeypatch, content, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with open_document(pdf_drawing(content, b"0 0 595 421 re f")) as document:
        with pytest.raises(TooLargeError, match="page 1 of the PDF is over the limit"):
            document.page(1)
        assert document.page(2).pixels.mean() == pytest.approx(127, abs=1)


def test_a_renderer_that_is_killed_costs_one_page_at_most():
    def kill_renderers():
        for child in psutil.Process().children():
            if child.status() != psutil.STATUS_ZOMBIE and "scanner.inputs.pdf_process" in child.cmdline():
                child.kill()
                child.wait()

    with open_document(pdf("ab")) as document:
        kill_renderers()
        with pytest.raises(UnreadableError, match="Page 1"):
            document.page(1)
        assert document.page(2).words[0].text == "b"
    kill_renderers()
    assert next(load_pages(pdf("c"))).words[0].text == "c"
