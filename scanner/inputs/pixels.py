"""A Pillow image of any mode as 8-bit RGB, as a viewer would show it, and the memory that decoding it takes."""

from typing import Any

import numpy as np
from PIL import Image

from scanner import limits
from scanner.errors import TooLargeError

# Scanners store 10, 12 or 14 bits in 16 without scaling them up.
_FULL_SCALES = (1, 255, 1023, 4095, 16383, 65535)
_DARK_GROUND = (56, 56, 56)  # on which black discs still show
_GLANCE_SIDE = 1000
_LEAST_CLEAR = 0.25  # more than round corners leave
_LIGHT = 190
_COEFFICIENT_BYTES = 2
_BITS_TAG = 258


def to_rgb(image: Image.Image, reduction: int = 1) -> Image.Image:
    """Opaque 8-bit RGB, smaller by a whole factor. Reduces as early as the mode allows, to spare memory."""
    if is_deep(image):
        image = to_eight_bits(image)
    if image.has_transparency_data:
        image = _on_ground(image)
    elif image.mode == "1":
        image = image.convert("L")
    elif image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("RGB")
    if reduction > 1:
        # The box drops the last few pixels, so that every reduced pixel stands for as many as the others.
        across, down = (min(reduction, side) for side in image.size)
        box = (0, 0, image.width - image.width % across, image.height - image.height % down)
        image = image.reduce((across, down), box)
    return image if image.mode == "RGB" else image.convert("RGB")


def _on_ground(image: Image.Image) -> Image.Image:
    if image.mode == "La":
        image = image.convert("LA")
    if image.mode != "RGBA":
        image = image.convert("RGBA")
    paper = Image.new("RGB", image.size, _DARK_GROUND if _is_light_on_clear(image) else "white")
    paper.paste(image, mask=image)
    return paper


def _is_light_on_clear(rgba: Image.Image) -> bool:
    """Whether it was drawn for a dark page: much of it is clear, and what borders on the clear parts is light."""
    step = 1 + max(rgba.size) // _GLANCE_SIDE
    glance = rgba.resize((max(1, rgba.width // step), max(1, rgba.height // step)), Image.Resampling.NEAREST)
    alpha = np.asarray(glance.crop(glance.getbbox()).getchannel("A"))
    clear = alpha < 128
    if clear.mean() < _LEAST_CLEAR:
        return False
    grey = np.asarray(glance.crop(glance.getbbox()).convert("L"))
    weights = alpha * (clear | np.roll(clear, 1, axis=0) | np.roll(clear, 1, axis=1))
    return bool(weights.any() and np.average(grey, weights=weights) > _LIGHT)


def is_deep(image: Image.Image) -> bool:
    return image.mode.startswith(("I", "F"))


def to_eight_bits(image: Image.Image, inverted: bool = False) -> Image.Image:
    """Scale deep grey, which Pillow's own conversion would clip to white."""
    samples = np.asarray(image)
    levels = np.nan_to_num(samples.astype(np.float32), copy=False, posinf=0, neginf=0)
    brightest = float(levels.max())
    levels *= 255 / next((scale for scale in _FULL_SCALES if brightest <= scale), brightest)
    if inverted:
        np.subtract(255, levels, out=levels)
    if isinstance(clear := image.info.get("transparency"), int):
        levels[samples == clear] = 255
    return Image.fromarray(np.rint(levels.clip(0, 255, out=levels), out=levels).astype(np.uint8))


def check_memory(image: Any, kind: str, held: int = 0) -> None:
    """`image` is open, and has the size at which it will be decoded. `held` is what the decoder needs beside."""
    needed = held + image.width * image.height * _peak_bytes(image, kind)
    if needed > limits.MAX_DECODING_BYTES:
        raise TooLargeError(
            "picture-memory",
            "Decoding the picture would take {needed:,} MB of memory, over the limit of {limit} MB; "
            "crop it to the puzzle or save it smaller.",
            needed=needed // 1000000,
            limit=limits.MAX_DECODING_BYTES // 1000000,
        )


def _peak_bytes(image: Any, kind: str) -> int:
    """For each decoded pixel, as measured with a turn and a conversion to RGB."""
    is_deep_tiff = kind == "TIFF" and max(image.tag_v2.get(_BITS_TAG, (1,))) > 8
    if is_deep(image) or is_deep_tiff or (kind == "WEBP" and image.is_animated):
        return 17
    if kind in ("AVIF", "HEIC") and image.has_transparency_data:
        return 14
    return 8 if kind == "JPEG" else 12


def coefficient_bytes(jpeg: Any) -> int:
    """A JPEG in several scans is held whole, however small it is decoded. `jpeg` must have just been opened."""
    # Pillow stops after the first scan's header, whose length tells whether that scan has every component.
    jpeg.fp.seek(-(8 + 2 * jpeg.layers), 1)
    if jpeg.fp.read(2) == b"\xff\xda" and not jpeg.info.get("progressive"):
        return 0
    samples = [across * down for _, across, down, _ in jpeg.layer]
    return _COEFFICIENT_BYTES * jpeg.width * jpeg.height * sum(samples) // max(samples)
