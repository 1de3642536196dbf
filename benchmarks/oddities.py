"""Damaged, odd and oversized picture files, each made from a seed."""

import io
import os
import random
import struct
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from scanner import limits

SAMPLE = Path(__file__).parents[1] / "samples" / "xo.jpg"
FORMATS = ("JPEG", "progressive", "PNG", "WEBP", "HEIC", "AVIF", "TIFF", "pages", "BMP", "GIF", "PDF")

Maker = Callable[[random.Random], bytes]


def saved(image: Image.Image, format: str = "PNG", **options: object) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def pdf(sizes: list[tuple[float, float]], picture: bytes | None = None, password: str | None = None) -> bytes:
    buffer = io.BytesIO()
    canvas = Canvas(buffer, encrypt=password, invariant=True)
    for size in sizes:
        canvas.setPageSize(size)
        canvas.drawString(10, 10, "Puzzle 7")
        if picture:
            canvas.drawImage(ImageReader(io.BytesIO(picture)), 0, 0, *size)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


@cache
def sample() -> Image.Image:
    with Image.open(SAMPLE) as photo:
        return photo.resize((420, 420 * photo.height // photo.width), Image.Resampling.LANCZOS)


@cache
def intact(format: str) -> bytes:
    """The sample photo as one of FORMATS."""
    exif = Image.Exif()
    exif.update({0x0112: 1, 0x010F: "Camera"})
    if format == "PDF":
        return pdf([sample().size], intact("JPEG"))
    if format == "HEIC":
        buffer = io.BytesIO()
        pillow_heif.from_pillow(sample()).save(buffer)
        return buffer.getvalue()
    if format == "progressive":
        return saved(sample(), "JPEG", progressive=True)
    if format == "pages":
        return saved(sample(), "TIFF", compression="tiff_lzw", save_all=True, append_images=[sample().convert("1")])
    return saved(sample(), format, exif=exif)


def truncated(rng: random.Random) -> bytes:
    data = intact(rng.choice(FORMATS))
    return data[: rng.choice([rng.randrange(200), rng.randrange(len(data)), len(data) - rng.randint(1, 20)])]


def flipped(rng: random.Random) -> bytes:
    data = bytearray(intact(rng.choice(FORMATS)))
    for _ in range(rng.choice([1, 2, 8, 50])):
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    return bytes(data)


def bad_header(rng: random.Random) -> bytes:
    """Damage near either end, where the sizes, offsets and tables are."""
    data = bytearray(intact(rng.choice(FORMATS)))
    for _ in range(rng.randint(1, 4)):
        at = rng.choice([rng.randrange(4, 60), rng.randrange(4, 700), -rng.randint(1, 300)])
        data[at] = rng.choice([0, 1, 0x7F, 0xFF, rng.randrange(256)])
    return bytes(data)


def spliced(rng: random.Random) -> bytes:
    """A stretch lost, zeroed or repeated, as by a broken transfer."""
    data = intact(rng.choice(FORMATS))
    start, length = rng.randrange(len(data)), rng.choice([1, 16, 512, 4096])
    return data[:start] + rng.choice([b"", bytes(length), 2 * data[start : start + length]]) + data[start + length :]


def sliver(rng: random.Random) -> bytes:
    sides = rng.choice(
        [(1, 1), (2, 2), (1, 900), (30_000, 10), (30_000, 1), (rng.randint(1, 90), rng.randint(1, 3000))]
    )
    size = sides if rng.random() < 0.5 else sides[::-1]
    image = sample().resize(size) if rng.random() < 0.5 else Image.new("RGB", size, rng.choice(["white", "black"]))
    return saved(image, rng.choice(["PNG", "JPEG", "BMP", "TIFF", "GIF"]))


def noise(rng: random.Random) -> bytes:
    size = rng.randint(8, 1200), rng.randint(8, 1200)
    mode, grain = rng.choice(["1", "L", "RGB", "RGBA"]), rng.choice([1, 1, 3, 12])
    coarse = max(1, size[0] // grain), max(1, size[1] // grain)
    image = Image.frombytes(mode, coarse, rng.randbytes(4 * coarse[0] * coarse[1]))
    return saved(image.resize(size, Image.Resampling.NEAREST), compress_level=1)


def ruled(size: tuple[int, int], step: int, ink: str, width: Callable[[], int] = lambda: 1) -> Image.Image:
    image = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(image)
    for at in range(0, max(size), step):
        pen.line([(at, 0), (at, size[1])], ink, width())
        pen.line([(0, at), (size[0], at)], ink)
    return image


def graph_paper(rng: random.Random) -> bytes:
    size, step = (rng.randint(200, 2400), rng.randint(200, 2400)), rng.choice([3, 6, 10, 16, 25, 40, 90])
    image = ruled(size, step, rng.choice(["black", "lightblue", "grey"]), lambda: rng.choice([1, 1, 1, 2]))
    return saved(image.rotate(rng.choice([0, 0, 4, 45]), fillcolor="white"), "JPEG")


def chequerboard(rng: random.Random) -> bytes:
    step = rng.choice([1, 2, 4, 7, 12, 20])
    rows, columns = np.ogrid[: rng.randint(50 * step, 2000), : rng.randint(50 * step, 2000)]
    return saved(Image.fromarray((rows // step + columns // step) % 2 == 0))


def odd_mode(rng: random.Random) -> bytes:
    """Part or all of the sample, in an unusual mode, with any orientation tag."""
    width, height = sample().size
    part = (rng.randrange(width // 2), rng.randrange(height // 2), rng.randint(width // 2, width), height)
    image = sample().crop(part) if rng.random() < 0.5 else sample()
    mode = rng.choice(["1", "P", "PA", "LA", "CMYK", "YCbCr", "LAB", "I", "I;16", "F"])
    exif = Image.Exif()
    exif[0x0112] = rng.randrange(11)
    return saved(image.convert("L" if mode[0] in "IF" else "RGB").convert(mode), "TIFF", exif=exif)


def odd_pdf(rng: random.Random) -> bytes:
    sides = (0, 0.01, 1, 200, 14_400, 1e6, 1e9)
    picture = rng.choice([None, intact("JPEG")])
    sizes = [(rng.choice(sides), rng.choice(sides)) for _ in range(rng.choice([0, 1, 1, 2]))]
    return pdf(sizes, picture, password=rng.choice([None, None, None, "secret", ""]))


def junk(rng: random.Random) -> bytes:
    return intact(rng.choice(FORMATS))[: rng.choice([0, 4, 16, 40])] + rng.randbytes(rng.randrange(3000))


MAKERS: tuple[Maker, ...] = (
    *(truncated, flipped, bad_header) * 3,
    *(spliced, sliver, noise, graph_paper, chequerboard, odd_mode, odd_pdf, junk),
)


def make(seed: int) -> tuple[str, bytes]:
    """The kind and the content of one input."""
    maker = MAKERS[seed % len(MAKERS)]
    return maker.__name__, maker(random.Random(seed))


def pdf_drawing(*contents: bytes) -> bytes:
    """A page for each of these content streams, in which `/G gs` turns translucency on."""
    pages = b" ".join(b"%d 0 R" % (3 + 2 * index) for index in range(len(contents)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(contents), pages)]
    for content in map(zlib.compress, contents):
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</ExtGState<</G<</ca 0.5>>>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2)
        )
        objects.append(b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(content), content))
    body = b"".join(b"%d 0 obj%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def endless_fills() -> bytes:
    return b"/G gs\n" + b"0 0 595 842 re f\n" * 50_000


def countless_strokes(count: int = 10_000_000) -> bytes:
    return b"0 0 m 1 1 l S\n" * count


def write_costly(folder: Path) -> dict[Path, str]:
    """Small PDFs that pass a limit only while they are drawn."""
    (folder / "fills.pdf").write_bytes(pdf_drawing(endless_fills()))
    (folder / "strokes.pdf").write_bytes(pdf_drawing(countless_strokes()))
    return {folder / "fills.pdf": "20 seconds", folder / "strokes.pdf": "800 MB"}


def write_oversized(folder: Path) -> dict[Path, str]:
    """A file just past each limit, with the words that must name that limit. None takes much room on disk."""
    png = bytearray(intact("PNG"))
    png[16:24] = struct.pack(">II", 8100, 8100)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    jpeg, gif, bmp = (bytearray(intact(format)) for format in ("JPEG", "GIF", "BMP"))
    struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, 14_500, 14_500)
    struct.pack_into("<HH", gif, 6, 65_000, 65_000)
    struct.pack_into("<ii", bmp, 18, 100_000, 100_000)
    progressive = bytearray(saved(Image.new("RGB", (8, 8)), "JPEG", progressive=True, subsampling=0))
    struct.pack_into(">HH", progressive, progressive.index(b"\xff\xc2") + 5, 14_100, 14_100)
    webp = bytearray(saved(Image.new("RGB", (8, 8)), "WEBP"))
    struct.pack_into("<HH", webp, webp.index(b"\x9d\x01\x2a") + 3, 8100, 8100)
    dot = Image.new("1", (1, 1))
    files: dict[str, tuple[bytes | bytearray, int, str]] = {
        "pixels.jpg": (jpeg, 0, "210 million"),
        "pixels.png": (png, 0, "65 million"),
        "pixels.gif": (gif, 0, "65 million"),
        "pixels.bmp": (bmp, 0, "65 million"),
        "pixels.tif": (saved(Image.new("1", (8100, 8100)), "TIFF", compression="group4"), 0, "65 million"),
        "memory.jpg": (progressive, 0, "800 MB"),
        "pixels.webp": (webp, 0, "65 million"),
        "bytes.jpg": (intact("JPEG"), limits.MAX_PICTURE_BYTES + 1, "50 MB"),
        "bytes.pdf": (intact("PDF"), limits.MAX_DOCUMENT_BYTES + 1, "500 MB"),
        "bytes.tif": (intact("TIFF"), limits.MAX_DOCUMENT_BYTES + 1, "500 MB"),
        "bytes.txt": (b"0110\n", limits.MAX_TEXT_BYTES + 1, "20 MB"),
        "pages.pdf": (pdf([(99, 99)] * (limits.MAX_PAGES + 1)), 0, "1,000"),
        "pages.tif": (saved(dot, "TIFF", save_all=True, append_images=[dot] * limits.MAX_PAGES), 0, "1,000"),
        "side.txt": ((b"." * 41 + b"\n") * 41, 0, "40 cells"),
    }
    for name, (data, length, _) in files.items():
        (folder / name).write_bytes(data)
        os.truncate(folder / name, length or len(data))
    return {folder / name: words for name, (_, _, words) in files.items()}
