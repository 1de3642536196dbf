import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import scanner

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "samples"
PHOTO = SAMPLES / "xo.jpg"


def test_every_public_name_is_there_and_no_other():
    documented = re.findall(r"^\| `(\w+)", (ROOT / "docs/python.md").read_text("utf-8").split("\n## ")[0], re.MULTILINE)
    assert sorted(scanner.__all__) == sorted([*documented, "Puzzle", "Report"])
    assert all(callable(getattr(scanner, name)) for name in scanner.__all__)
    assert set(dir(scanner)) == {*scanner.__all__, "__version__"}
    with pytest.raises(AttributeError):
        scanner.sovle  # noqa: B018


def test_the_puzzle_functions_load_no_picture_library():
    code = (
        "import scanner, sys; made = scanner.generate(6, seed=1); scanner.hint(made.clues);"
        "assert scanner.is_valid(scanner.solve(made.clues).solution) and scanner.check(made.solution).finished;"
        "assert scanner.scan(str(made.clues).encode()).puzzles; print({'cv2', 'numpy', 'flask'} & {*sys.modules})"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_every_kind_of_source_gives_the_same_puzzle_silently(capfd):
    image = Image.open(PHOTO)
    with PHOTO.open("rb") as stream:
        sources = [PHOTO, str(PHOTO), PHOTO.read_bytes(), stream, image, np.asarray(image)]
        assert len({scanner.scan(source).puzzles for source in sources}) == 1
    assert capfd.readouterr() == ("", "")


def test_coordinates_are_full_size_pixels_after_exif_rotation(tmp_path):
    photo, exif = Image.open(PHOTO), Image.Exif()
    exif[0x0112] = 6
    photo.resize((photo.width * 4, photo.height * 4)).rotate(90, expand=True).save(tmp_path / "large.jpg", exif=exif)
    (small,), (large,) = scanner.scan(PHOTO).puzzles, scanner.scan(tmp_path / "large.jpg").puzzles
    assert large.picture_size == (photo.width * 4, photo.height * 4)
    assert np.abs(np.array(large.corners) / 4 - small.corners).max() < 4


def test_unreadable_input_raises_and_a_picture_without_a_puzzle_is_a_result():
    with pytest.raises(scanner.ScannerError, match="damaged"):
        scanner.scan(PHOTO.read_bytes()[:900])
    report = scanner.scan(SAMPLES / "sudoku.jpg")
    assert (report.error.code, report.puzzles, len(report.skipped)) == ("no-puzzle", (), 1)
    with pytest.raises(scanner.ScannerError, match="sudoku"):
        scanner.overlay(SAMPLES / "sudoku.jpg", report)


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("compression", [None, "tiff_lzw"])
def test_a_tiff_cut_short_keeps_its_whole_pages_and_names_the_loss(tmp_path, compression, capfd):
    path, photo = tmp_path / "pages.tif", Image.open(PHOTO)
    photo.save(path, save_all=True, append_images=[photo], compression=compression)
    report = scanner.scan(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert [puzzle.page for puzzle in report.puzzles] == [1]
    assert report.error.message.startswith("Page 2 of the TIFF is damaged")
    assert sys.platform == "win32" or capfd.readouterr().err == ""


def test_the_callers_image_is_not_drawn_on():
    image = Image.open(PHOTO)
    assert not np.array_equal(scanner.overlay(image, scanner.scan(image)), Image.open(PHOTO))
    assert np.array_equal(image, Image.open(PHOTO))


def test_threads_get_what_they_would_get_alone():
    def work(name):
        report = scanner.scan(SAMPLES / name)
        return json.dumps(report.to_dict()), scanner.overlay(SAMPLES / name, report).tobytes()

    names = ["xo.jpg", "discs.jpg", "half-solved.jpg", "puzzle.txt"]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, names * 2)) == list(map(work, names)) * 2


def test_scan_takes_its_keywords_in_their_plain_forms():
    rows = [".1.0", "..0.", ".0..", "11.0"]
    for clues in (rows, " ".join(rows), scanner.Grid(rows), scanner.scan("\n".join(rows).encode()).puzzles):
        assert scanner.scan(b"11.0\n..0.\n.0..\n11.0", clues=clues, size=4, pages=1).puzzles[0].mistakes == ((0, 0),)


def test_a_file_open_as_text_is_refused_with_the_remedy():
    with PHOTO.open(encoding="utf-8") as stream, pytest.raises(scanner.ScannerError, match="'rb'"):
        scanner.scan(stream)
