import shutil
from pathlib import Path

import pytest
from PIL import Image

from scanner.inputs.documents import load_pages
from scanner.output.pictures import PICTURE_FORMATS


@pytest.mark.parametrize(("name", "format"), [("a.JPG", "JPEG"), ("deep/er/a.png", "PNG"), ("a.webp", "WEBP")])
def test_the_extension_chooses_the_format(binairo, name, format):
    ran = binairo("solve", "puzzle.txt", "-o", name)
    assert (ran.code, Image.open(name).format, ran.err) == (0, format, f"Wrote {Path(name)}\n")


@pytest.mark.parametrize(("name", "output"), [("in.jpg", "out.jpg"), ("in.png", "out.png"), ("in.webp", "out.tif")])
def test_the_picture_is_upright_and_carries_no_metadata(binairo, name, output):
    exif, photo = Image.Exif(), Image.open("xo.jpg")
    exif.update({0x0112: 6, 0x010F: "SecretCamera"})
    photo.rotate(90, expand=True).save(name, exif=exif, comment="SecretPlace", xmp=b"SecretXmp")
    assert binairo("solve", name, "-o", output).code == 0
    assert Image.open(output).size == photo.size
    assert b"Secret" not in Path(output).read_bytes()


def test_inputs_of_the_same_name_do_not_collide_nor_overwrite_an_input(binairo):
    Path("other").mkdir()
    shutil.copy("discs.jpg", "other/xo.jpg")
    shutil.copy("xo.jpg", "other/xo-solved.jpg")
    assert binairo("solve", "xo.jpg", "other/xo.jpg", "other/xo-solved.jpg", "-o", "other").code == 0
    assert Path("other/xo-solved.jpg").read_bytes() == Path("xo.jpg").read_bytes()
    written = {path.name for path in Path("other").iterdir()} - {"xo.jpg", "xo-solved.jpg"}
    assert written == {"xo-solved-2.jpg", "xo-solved-3.jpg", "xo-solved-solved.jpg"}


def test_one_input_with_several_pictures_numbers_them(binairo):
    Path("two.txt").write_text("0110\n1001\n0011\n....\n\n1001\n0110\n1100\n....\n")
    binairo("solve", "two.txt", "-o", "out/answer.png")
    assert sorted(path.name for path in Path("out").iterdir()) == ["answer-puzzle-1.png", "answer-puzzle-2.png"]


@pytest.mark.parametrize(
    "arguments", ["xo.jpg -o ./xo.jpg", "xo.jpg -o link.jpg", "puzzle.txt --clues xo.jpg -o xo.jpg"]
)
def test_an_input_is_never_the_output(binairo, arguments):
    before = Path("xo.jpg").read_bytes()
    Path("link.jpg").hardlink_to("xo.jpg")
    ran = binairo("check", *arguments.split())
    assert (ran.code, "never overwritten" in ran.err) == (2, True)
    assert Path("xo.jpg").read_bytes() == before


def test_a_picture_that_cannot_be_written_loses_no_printed_answer(binairo):
    ran = binairo("solve", "puzzle.txt", "puzzle.txt", "-o", "xo.jpg/answers")
    assert (ran.code, ran.out.count("only solution"), ran.err.count("Cannot write")) == (3, 2, 2)


def test_the_shapes_in_a_checked_picture_are_explained(binairo):
    assert "struck out: wrong; solid box: three together" in binairo("check", "half-solved.jpg", "-o", "out.jpg").err


@pytest.mark.parametrize("extension", PICTURE_FORMATS)
def test_our_own_picture_is_replaced_and_any_other_file_only_with_force(binairo, extension):
    path = Path(f"mine{extension}")
    Image.new("RGB", (40, 40)).save(path)
    before, command = path.read_bytes(), ["solve", "-o", path, "puzzle.txt"]
    refused = binairo(*command)
    assert (refused.code, refused.out, "--force" in refused.err, path.read_bytes()) == (3, "", True, before)
    assert (binairo(*command, "--force").code, binairo(*command).code) == (0, 0)
    assert next(load_pages(path)).pixels.std() > 0


def test_a_picture_of_ours_that_was_edited_is_the_users(binairo):
    binairo("solve", "puzzle.txt", "-o", "answer.png")
    Image.open("answer.png").rotate(90).save("answer.png")
    assert binairo("solve", "puzzle.txt", "-o", "answer.png").code == 3


def test_a_users_file_with_a_name_like_ours_is_read_and_kept(binairo):
    Path("k").mkdir()
    shutil.copy("digits.jpg", "k/anna.jpg")
    shutil.copy("xo.jpg", "k/anna-solved.jpg")
    for _ in range(2):
        ran = binairo("solve", "k", "-o", "k", "--json")
        assert [Path(report["source"]).name for report in ran.reports] == ["anna-solved.jpg", "anna.jpg"]
    assert Path("k/anna-solved.jpg").read_bytes() == Path("xo.jpg").read_bytes()
    assert len(list(Path("k").iterdir())) == 4 and "Skipped 2 pictures that this program wrote" in ran.err
    binairo("solve", "k/anna.jpg", "-o", "k")
    assert Path("k/anna-solved.jpg").read_bytes() == Path("xo.jpg").read_bytes()
