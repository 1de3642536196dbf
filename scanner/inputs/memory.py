"""Refuse, from its header, a picture that would take too much memory to decode."""

from typing import Any

from scanner import limits
from scanner.errors import TooLargeError
from scanner.inputs.pixels import is_deep
from scanner.messages import say

# The peak for each decoded pixel, measured on each kind's costliest mode with a turn and a conversion to RGB.
_BYTES_A_PIXEL = {"JPEG": 8, "WEBP": 17, "AVIF": 14, "HEIC": 14}
_USUAL_BYTES_A_PIXEL = 12
_DEEP_BYTES_A_PIXEL = 17
_COEFFICIENT_BYTES = 2
_BITS_TAG = 258


def check_memory(image: Any, kind: str, held: int = 0) -> None:
    """`image` is open, and has the size at which it will be decoded. `held` is what the decoder needs beside."""
    deep = is_deep(image) or (kind == "TIFF" and max(image.tag_v2.get(_BITS_TAG, (1,))) > 8)
    each = _DEEP_BYTES_A_PIXEL if deep else _BYTES_A_PIXEL.get(kind, _USUAL_BYTES_A_PIXEL)
    needed = held + image.width * image.height * each
    if needed > limits.MAX_DECODING_BYTES:
        raise TooLargeError(
            say(
                "picture-memory",
                "Decoding the picture would take {needed:,} MB of memory, over the limit of {limit} MB; "
                "crop it to the puzzle or save it smaller.",
                needed=needed // 1000000,
                limit=limits.MAX_DECODING_BYTES // 1000000,
            )
        )


def coefficient_bytes(jpeg: Any) -> int:
    """A JPEG in several scans is held whole, however small it is decoded. `jpeg` must have just been opened."""
    # Pillow stops after the first scan's header, whose length tells whether that scan has every component.
    jpeg.fp.seek(-(8 + 2 * jpeg.layers), 1)
    if jpeg.fp.read(2) == b"\xff\xda" and not jpeg.info.get("progressive"):
        return 0
    samples = [across * down for _, across, down, _ in jpeg.layer]
    return _COEFFICIENT_BYTES * jpeg.width * jpeg.height * sum(samples) // max(samples)
