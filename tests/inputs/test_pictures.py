import io
import os
import struct
import threading
import zipfile
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps, PngImagePlugin

from scanner import limits
from scanner.errors import TooLargeError, UnreadableError
from scanner.inputs.documents import load_pages, open_document
from scanner.inputs.opening import kind_of


def card(size=(96, 64)):
    """Light grey with a dark block in the top left quarter, so that any turn or mirror shows."""
    image = Image.new("RGB", size, (220, 220, 220))
    image.paste((40, 40, 40), (0, 0, size[0] // 2, size[1] // 2))
    return image


def saved(image, format, **options):
    buffer = io.BytesIO()
    if format == "HEIF":
        pillow_heif.from_bytes("RGB", image.size, image.tobytes()).save(buffer, **options)
    else:
        image.save(buffer, format, **options)
    return buffer.getvalue()


def only_page(source):
    (page,) = load_pages(source)
    return page


def assert_shows(page, image):
    assert page.size == image.size
    assert page.pixels.dtype == np.uint8
    assert np.abs(page.pixels.astype(int) - np.asarray(image)).mean() < 4


def exif_with(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF"])
def test_every_format_is_read_whatever_its_name(format, tmp_path):
    path = tmp_path / "photo.txt"
    path.write_bytes(saved(card(), format))
    assert_shows(only_page(path), card())


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "HEIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied_once(format, orientation):
    stored = card()
    stored.info["exif"] = exif_with(orientation).tobytes()
    assert_shows(only_page(saved(stored, format, exif=stored.info["exif"])), ImageOps.exif_transpose(stored))


@pytest.mark.parametrize("exif", [exif_with(0).tobytes(), exif_with(99).tobytes(), b"Exif\0\0II*\0\xff\xff\xff\x7f"])
@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_bad_exif_counts_as_upright(exif):
    assert_shows(only_page(saved(card(), "JPEG", exif=exif)), card())


@pytest.mark.parametrize(("mode", "format"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("L", "JPEG"), ("LAB", "TIFF")])
def test_colour_spaces(mode, format):
    assert_shows(only_page(saved(card().convert(mode), format)), card())


@pytest.mark.parametrize(("mode", "format"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "GIF"), ("RGBA", "WEBP")])
def test_transparency_is_white(mode, format):
    image = Image.new("RGBA", (32, 32))
    image.paste((0, 0, 0, 255), (0, 0, 16, 32))
    pixels = only_page(saved(image.convert(mode), format)).pixels
    assert pixels[:, :12].max() < 10
    assert pixels[:, 20:].min() > 245


@pytest.mark.parametrize(
    ("dtype", "full", "format"),
    [(np.uint16, 65535, "PNG"), (np.uint16, 4095, "TIFF"), (np.int32, 65535, "TIFF"), (np.float32, 1, "TIFF")],
)
def test_deep_grey_is_scaled_and_not_clipped(dtype, full, format):
    deep = (np.asarray(card().convert("L")) / 255 * full).astype(dtype)
    assert_shows(only_page(saved(Image.fromarray(deep), format)), card())


@pytest.mark.parametrize("format", ["GIF", "MPO", "WEBP", "PNG"])
def test_an_animation_or_stereo_pair_gives_its_first_frame(format):
    data = saved(card(), format, save_all=True, append_images=[ImageOps.invert(card())])
    assert_shows(only_page(data), card())


def test_a_tiff_has_pages_of_their_own_sizes():
    data = saved(card(), "TIFF", save_all=True, append_images=[card((40, 80)), ImageOps.invert(card((40, 80)))])
    first, second, third = load_pages(data)
    assert_shows(first, card())
    assert_shows(second, card((40, 80)))
    assert third.number == 3
    assert [page.number for page in load_pages(data, pages={2, 9})] == [2]
    with pytest.raises(TooLargeError, match="limit of 2"):
        list(load_pages(data, max_pages=2))


@pytest.mark.parametrize(("size", "longer"), [((2900, 80), 2900), ((4032, 80), 2016), ((80, 12000), 1500)])
def test_a_large_jpeg_is_decoded_reduced_and_keeps_its_frame(size, longer):
    page = only_page(saved(card(size), "JPEG", exif=exif_with(6)))
    assert max(page.pixels.shape) == longer
    assert page.size == size[::-1]


def test_the_picture_to_draw_on_is_full_size():
    with open_document(saved(card((4032, 80)), "JPEG")) as document:
        assert document.picture(1).size == (4032, 80)
        assert document.picture(1, 1000).size == (1008, 20)


@pytest.mark.parametrize("size", [(1, 1), (30_000, 1), (3, 30_000)])
@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_slivers_load(size, format):
    assert only_page(saved(Image.new("RGB", size), format)).size == size


def test_arrays_and_images_are_read_and_left_alone():
    image = card()
    for source in (image, np.asarray(image), np.asarray(image.convert("L")), np.asarray(image.convert("RGBA"))):
        assert_shows(only_page(source), card())
    with open_document(image) as document:
        assert document.picture(1) is not image


@pytest.mark.parametrize("array", [np.zeros((9, 9, 3)), np.zeros((3, 9, 9), np.uint8), np.zeros((0, 9, 3), np.uint8)])
def test_an_array_that_is_no_picture_is_refused(array):
    with pytest.raises(UnreadableError):
        only_page(array)


def test_a_pipe_is_read():
    reading, writing = os.pipe()

    def feed():
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(saved(card((400, 300)), "BMP"))

    threading.Thread(target=feed).start()
    with os.fdopen(reading, "rb") as pipe:
        assert_shows(only_page(pipe), card((400, 300)))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"hello", "not a picture or PDF"),
        (saved(card(), "JPEG")[:-60], "JPEG file is damaged"),
        (saved(card(), "PNG")[:80], "PNG file is damaged"),
        (b"\0\0\0\x18ftypqt  \0\0\0\0qt      ", "video"),
        (b"\xff\x0a\x00", "JPEG XL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_their_cause(data, words):
    with pytest.raises(UnreadableError, match=words):
        only_page(data)


def test_missing_files_and_folders_name_their_cause(tmp_path):
    with pytest.raises(UnreadableError, match="no such file"):
        only_page(tmp_path / "absent.jpg")
    with pytest.raises(UnreadableError, match="folder"):
        only_page(tmp_path)


@pytest.mark.parametrize("text", [b"BMW puzzle of the week\n01..\n", b"RIFF\n0110\n", b"II\n0110"])
def test_text_that_starts_like_a_picture_is_text(text):
    assert kind_of(text) == "text"


def test_pixels_are_refused_from_the_header():
    png = bytearray(saved(card(), "PNG"))
    png[16:24] = struct.pack(">II", 9000, 9000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(TooLargeError, match="65 million"):
        only_page(png)
    jpeg = bytearray(saved(card(), "JPEG"))
    frame = jpeg.index(b"\xff\xc0") + 5
    jpeg[frame : frame + 4] = struct.pack(">HH", 15000, 15000)
    with pytest.raises(TooLargeError, match="210 million"):
        only_page(jpeg)


@pytest.mark.parametrize(
    ("head", "limit"), [(b"\xff\xd8\xff", limits.MAX_PICTURE_BYTES), (b"01", limits.MAX_TEXT_BYTES)]
)
def test_bytes_are_refused_by_kind(head, limit, tmp_path):
    path = tmp_path / "large"
    path.write_bytes(head)
    os.truncate(path, limit + 1)
    with pytest.raises(TooLargeError, match=f"{limit // 1_000_000} MB"):
        only_page(path)


def test_a_png_may_carry_much_compressed_metadata():
    history = PngImagePlugin.PngInfo()
    history.add_itxt("XML:com.adobe.xmp", "edit " * 1_000_000, zip=True)
    assert_shows(only_page(saved(card(), "PNG", pnginfo=history, icc_profile=bytes(2_000_000))), card())


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}], ids=str)
def test_a_jpeg_that_lacks_only_its_end_marker_is_whole(options):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8))
    data = saved(noise, "JPEG", exif=exif_with(6), **options)
    for cut in (1, 2):
        assert np.array_equal(only_page(data[:-cut]).pixels, only_page(data).pixels)
    for cut in (30, 400, len(data) // 2):
        with pytest.raises(UnreadableError, match="cut short"):
            only_page(data[:-cut])


@pytest.mark.parametrize(("mode", "format"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "GIF")])
@pytest.mark.parametrize(("line", "filling"), [(255, None), (255, 0), (0, 255)])
def test_lines_on_a_clear_ground_show_whatever_their_colour(mode, format, line, filling):
    pixels = np.zeros((200, 200, 4), np.uint8)
    pixels[::20] = pixels[:, ::20] = (line, line, line, 255)
    if filling is not None:
        pixels[101:120, 101:120] = (filling, filling, filling, 255)
    shown = only_page(saved(Image.fromarray(pixels).convert(mode), format)).pixels[..., 0].astype(int)
    assert abs(shown[20, 30] - shown[30, 30]) > 150


def test_round_corners_of_a_light_picture_stay_white():
    image = card().convert("RGBA")
    image.paste((0, 0, 0, 0), (88, 56, 96, 64))
    assert only_page(saved(image, "PNG")).pixels[-1, -1].min() == 255


@pytest.mark.parametrize("orientation", [1, 6])
def test_a_fax_gets_square_pixels(orientation):
    square = card((204, 196)).convert("1", dither=Image.Dither.NONE)
    fax = saved(square.resize((204, 98)), "TIFF", dpi=(204, 98), compression="group3", tiffinfo={274: orientation})
    shown = square.resize((204, 204)).rotate(-90 if orientation == 6 else 0).convert("RGB")
    assert_shows(only_page(fax), shown)
    with open_document(fax) as document:
        assert document.picture(1).size == shown.size


@pytest.mark.parametrize("compression", [None, "tiff_lzw"])
def test_deep_grey_in_which_white_is_zero_is_inverted(compression):
    stored = Image.fromarray(65535 - np.asarray(card().convert("L")).astype(np.uint16) * 257)
    black_is_zero, white_is_zero = (struct.pack("<HHIH", 262, 3, 1, value) for value in (1, 0))
    assert_shows(
        only_page(saved(stored, "TIFF", compression=compression).replace(black_is_zero, white_is_zero)), card()
    )


def test_only_a_jpeg_in_several_scans_is_held_whole(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DECODING_BYTES", 2_000_000)
    strip = card((12_000, 80))
    assert only_page(saved(strip, "JPEG")).size == strip.size
    with pytest.raises(TooLargeError, match="3 MB of memory, over the limit of 2 MB"):
        only_page(saved(strip, "JPEG", progressive=True))


@pytest.mark.parametrize("head", [b"\xff\xd8\xff\xe0 and no more", b"\x89PNG\r\n\x1a\n", b"GIF89a"])
def test_a_picture_cut_inside_its_header_is_damaged_and_no_text(head):
    assert kind_of(head) != "text"
    with pytest.raises(UnreadableError):
        list(load_pages(head))


@pytest.mark.parametrize("format", ["WEBP", "HEIF", "AVIF"])
def test_the_memory_limit_has_room_for_a_photo_of_64_megapixels(format, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DECODING_BYTES", limits.MAX_DECODING_BYTES // 32**2)
    photo = card((9248 // 32, 6944 // 32))
    assert_shows(only_page(saved(photo, format)), photo)


def test_a_webp_with_spoilt_data_is_damaged_and_prints_nothing(capfd):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8))
    data = saved(noise, "WEBP", lossless=True)
    for spoilt in (data[:-500], data[:30] + b"\xff" * (len(data) - 30)):
        with pytest.raises(UnreadableError, match="WEBP file is damaged"):
            only_page(spoilt)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["puzzle-1-6x6.png", "puzzle-1-6x6.svg", "Klas 4b/IMG_0001.JPG"])
def test_a_zip_of_pictures_is_named_whatever_its_size(name, tmp_path):
    with zipfile.ZipFile(tmp_path / "2-puzzles.zip", "w") as archive:
        archive.writestr(name, bytes(limits.MAX_TEXT_BYTES + 1))
    with pytest.raises(UnreadableError, match="ZIP archive of pictures; unpack it"):
        only_page(tmp_path / "2-puzzles.zip")
