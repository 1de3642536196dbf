"""Decode picture files, within the limits, no larger than is needed."""

import ctypes
import io
import logging
import math
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import numpy as np
from PIL import ExifTags, Image, ImageOps

from scanner import limits
from scanner.errors import ScannerError, TooLargeError, UnreadableError
from scanner.inputs.opening import Kind, plugin_for
from scanner.inputs.page import OWN_AUTHOR, Document, Page, Word, side_to_read
from scanner.inputs.pixels import check_memory, coefficient_bytes, is_deep, to_eight_bits, to_rgb
from scanner.messages import noun

# The reader wants about 1600 pixels and uses no more than 2400. JPEG reduces while it decodes, which saves most of
# the time, so it aims low: at 1500, a 108-megapixel photo decodes at an eighth.
JPEG_READING_SIDE = 1500
READING_SIDE = 2400

# Pillow warns of damaged metadata, which does not matter here. Catching warnings per call is not thread-safe.
warnings.filterwarnings("ignore", module=r"PIL\.")
logging.getLogger("PIL").addHandler(logging.NullHandler())  # it also logs what it raises, which Python would print

_MAX_PNG_CHUNK_BYTES = 32_000_000  # of metadata, unpacked. Editors store their history there, or a whole drawing
_JPEG_BLOCK_BYTES = 8_000_000  # a photo decodes in one call, during which other threads run
_END_OF_JPEG = b"\xff\xd9"
_JPEG_FILLERS = (b"\x55" * 4096, b"\xaa" * 4096)
_FAX_STRETCHES = (1.2, 4.2)  # 204 × 98 dots an inch is the usual one, and 204 × 391 the finest
_PHOTOMETRIC_TAG = 262
_WHITE_IS_ZERO = 0
_SUBFILE_TAG = 254
_THUMBNAIL_OR_MASK = 0b101


class PictureFile(Document):
    """A picture file: one page, or several for a TIFF. An animation or a stereo pair gives its first frame."""

    def __init__(self, stream: IO[bytes], kind: Kind, max_pages: int) -> None:
        self._stream, self._kind, self._name = stream, kind, noun("kind-file", "The {kind} file", kind=kind)
        with _decoding(self._name):
            self._frames = _tiff_frames(self._open(), max_pages) if kind == "TIFF" else [0]
            self._tiff = self._open() if kind == "TIFF" else None  # kept, since it remembers where its pages start
        self.count = len(self._frames)

    def page(self, number: int) -> Page:
        image, size = self._decode(number, JPEG_READING_SIDE if self._kind == "JPEG" else READING_SIDE, to_read=True)
        return Page(np.asarray(image), size, number, typed=_own_entries(image))

    def picture(self, number: int, side: int | None = None) -> Image.Image:
        return self._decode(number, side)[0]

    def _decode(self, number: int, side: int | None, to_read: bool = False) -> tuple[Image.Image, tuple[int, int]]:
        page = noun("tiff-page", "Page {number} of the TIFF", number=number)
        with _decoding(page if self.count > 1 else self._name):
            image = self._tiff or self._open()
            if self._tiff:
                image.seek(self._frames[number - 1])
            check_pixels(image.size, limits.MAX_JPEG_PIXELS if self._kind == "JPEG" else limits.MAX_PIXELS)
            size = image.size
            side = side_to_read(size, side) if side and to_read else side
            if self._kind == "JPEG":
                image = self._loaded_jpeg(image, side)
            else:
                check_memory(image, self._kind)
                image = _loaded_tiff(image) if self._tiff else self._loaded(image)
                size = image.size
            stored = image.size
            _turn_upright(image)
            return to_rgb(image, _reduction(image.size, side)), size if image.size == stored else size[::-1]

    def _loaded(self, image: Image.Image) -> Image.Image:
        """Pillow holds a WebP four times over, and OpenCV once."""
        if self._kind != "WEBP" or getattr(image, "is_animated", False):
            image.load()
            return image
        import cv2

        self._stream.seek(0)
        pixels: Any = cv2.imdecode(np.frombuffer(self._stream.read(), np.uint8), cv2.IMREAD_UNCHANGED)
        channels = pixels.shape[2]
        loaded = Image.frombytes("RGBA"[:channels], image.size, pixels, "raw", "BGRA"[:channels])
        loaded.info = image.info
        return loaded

    def _loaded_jpeg(self, jpeg: Image.Image, side: int | None) -> Image.Image:
        """A file that lacks only its end marker is whole: it shows the same whatever is put before that marker."""
        with suppress(OSError):
            return _loaded_reduced(jpeg, side)
        self._stream.seek(0)
        data = self._stream.read().removesuffix(_END_OF_JPEG[:1])

        def ended(filler: bytes) -> Image.Image:
            return _loaded_reduced(self._open(io.BytesIO(data + filler + _END_OF_JPEG)), side)

        if len({tuple(ended(filler).histogram()) for filler in _JPEG_FILLERS}) > 1:
            raise OSError("The picture's data ends early.")
        return ended(b"")

    def _open(self, stream: IO[bytes] | None = None) -> Image.Image:
        stream = stream or self._stream
        stream.seek(0)
        if self._kind == "HEIC":
            from pillow_heif import HeifImageFile

            return HeifImageFile(stream)
        plugin = plugin_for(self._kind)
        if self._kind == "PNG":
            plugin.MAX_TEXT_CHUNK = max(plugin.MAX_TEXT_CHUNK, _MAX_PNG_CHUNK_BYTES)
        if self._kind == "TIFF":  # libtiff prints each error that Pillow goes on to raise
            with suppress(OSError, AttributeError):  # where it is linked in statically, it cannot be reached
                ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)
        # Not by `Image.open`, whose process-wide pixel limit is below ours.
        return (plugin.JpegImageFile if self._kind == "JPEG" else plugin.Image.OPEN[self._kind][0])(stream)


class PictureInMemory(Document):
    """A Pillow image or an array that the caller has decoded. It is never changed."""

    def __init__(self, source: object) -> None:
        image = source if isinstance(source, Image.Image) else _from_array(source)
        check_pixels(image.size, limits.MAX_JPEG_PIXELS)
        with _decoding(noun("the-picture", "The picture")):
            self._image = image.copy()
        _turn_upright(self._image)

    def page(self, number: int) -> Page:
        size = self._image.size
        return Page(np.asarray(self.picture(number, side_to_read(size, JPEG_READING_SIDE))), size, number)

    def picture(self, number: int, side: int | None = None) -> Image.Image:
        with _decoding(noun("the-picture", "The picture")):
            return to_rgb(self._image, _reduction(self._image.size, side)).copy()


def check_pixels(size: tuple[int, int], limit: int) -> None:
    width, height = size
    if width * height > limit:
        raise TooLargeError(
            "picture-too-many-pixels",
            "The picture has {width} x {height} pixels, over the limit of {millions} million; "
            "crop it to the puzzle or save it smaller.",
            width=width,
            height=height,
            millions=limit // 1000000,
        )
    if width < 1 or height < 1:
        raise UnreadableError("picture-no-pixels", "The picture has no pixels; take or save it again.")


def entries_note(pixels: bytes, entries: Iterable[tuple[str, int, int]] = ()) -> str:
    """What a PNG of ours says of its entries: each one's symbol, x and y. It holds only for just these RGB pixels."""
    return f"1 {zlib.crc32(pixels):08x} " + " ".join("{}@{},{}".format(*entry) for entry in entries)


def _own_entries(image: Image.Image) -> tuple[Word, ...]:
    note = image.info.get(OWN_AUTHOR)
    if not (isinstance(note, str) and note.startswith(entries_note(image.tobytes()))):
        return ()
    entries = re.findall(r"([01])@([0-9]{1,5}),([0-9]{1,5})", note)
    return tuple(Word(symbol, (int(x), int(y), int(x), int(y))) for symbol, x, y in entries)


def _reduction(size: tuple[int, int], side: int | None) -> int:
    """The whole factor that leaves the longer side at least `side`; without one, that leaves a workable picture."""
    return max(1, max(size) // side) if side else math.ceil(math.sqrt(size[0] * size[1] / limits.MAX_PIXELS))


def _turn_upright(image: Image.Image) -> None:
    with suppress(Exception):  # Pillow raises many kinds on damaged EXIF, and the pixels are still good
        ImageOps.exif_transpose(image, in_place=True)


def _loaded_reduced(jpeg: Any, side: int | None) -> Image.Image:
    held = coefficient_bytes(jpeg)
    scale = max(scale for scale in (1, 2, 4, 8) if scale <= _reduction(jpeg.size, side))
    jpeg.draft(None, (max(1, jpeg.width // scale), max(1, jpeg.height // scale)))
    check_memory(jpeg, "JPEG", held)
    jpeg.decodermaxblock = _JPEG_BLOCK_BYTES
    jpeg.load()
    return jpeg


def _loaded_tiff(tiff: Any) -> Image.Image:
    """The current page, upright and with square pixels, in memory that the next page will not reuse."""
    across, down = map(float, tiff.info.get("dpi") or tiff.info.get("resolution") or (1, 1))
    across, down = (down, across) if tiff.tag_v2.get(ExifTags.Base.Orientation) in range(5, 9) else (across, down)
    tiff.load()  # which turns it upright
    is_inverted = tiff.tag_v2.get(_PHOTOMETRIC_TAG) == _WHITE_IS_ZERO  # Pillow sees to that only in shallow grey
    page = to_eight_bits(tiff, is_inverted) if is_deep(tiff) else tiff
    finest, coarsest = max(across, down), min(across, down)
    if _FAX_STRETCHES[0] * coarsest < finest < _FAX_STRETCHES[1] * coarsest:
        size = round(page.width * finest / across), round(page.height * finest / down)
        check_pixels(size, limits.MAX_PIXELS)
        return (page.convert("L") if page.mode == "1" else page).resize(size, Image.Resampling.BILINEAR)
    return page.copy() if page is tiff else page


def _tiff_frames(tiff: Image.Image, max_pages: int) -> list[int]:
    """The frames that are pages. Counts no further than the limit needs."""
    frames: list[int] = []
    for frame in range(2 * max_pages + 1):  # each page may bring a thumbnail
        try:
            tiff.seek(frame)
        except EOFError:
            return frames or [0]
        except Exception:  # the page will be reported as damaged, and those before it are still read
            return [*frames, frame]
        if not tiff.tag_v2.get(_SUBFILE_TAG, 0) & _THUMBNAIL_OR_MASK:  # type: ignore[attr-defined]
            frames.append(frame)
        if len(frames) > max_pages:
            break
    raise TooLargeError(
        "tiff-too-many-pages", "The TIFF has more pages than the limit of {max_pages:,}; split it.", max_pages=max_pages
    )


def _from_array(array: object) -> Image.Image:
    if not isinstance(array, np.ndarray):
        raise TypeError(f"Expected a path, bytes, an RGB array or a Pillow image, not {type(array).__name__}.")
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.dtype != np.uint8 or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))):
        raise UnreadableError(
            "array-shape",
            "The array is {dtype} of shape {shape}; give uint8 RGB, of shape (height, width, 3).",
            dtype=array.dtype,
            shape=array.shape,
        )
    check_pixels((array.shape[1], array.shape[0]), limits.MAX_JPEG_PIXELS)
    return Image.fromarray(array)


@contextmanager
def _decoding(subject: str) -> Iterator[None]:
    try:
        yield
    except ScannerError:
        raise
    except Image.DecompressionBombError as error:
        limit = limits.MAX_PIXELS // 1_000_000
        raise TooLargeError(
            "picture-bomb", "The picture is over the limit of {limit} million pixels; save it smaller.", limit=limit
        ) from error
    except MemoryError as error:
        raise TooLargeError(
            "picture-out-of-memory", "The picture needs more memory than is free; crop it or save it smaller."
        ) from error
    except Exception as error:  # decoders raise anything from OSError to KeyError on a damaged file
        raise UnreadableError(
            "picture-damaged", "{subject} is damaged or cut short; save, copy or send it again.", subject=subject
        ) from error
