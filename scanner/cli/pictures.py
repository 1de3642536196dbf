"""Where -o puts its pictures: one file, or a folder for several, and never over an input or a camera's photo."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from scanner.answers.answer import Answer, Mode
from scanner.answers.overlays import PICTURE_FORMATS, by_picture, encode, picture_of
from scanner.cli import console, options, targets
from scanner.errors import OutputError, ScannerError, UsageError
from scanner.inputs.opening import open_input
from scanner.report import Puzzle, Report

_ENDINGS = {"solve": "solved", "check": "checked", "count": "checked", "hint": "hint", "hints": "hints"}
_PHOTO_KINDS = ("JPEG", "HEIC", "AVIF", "WEBP")
_CAMERA_MAKE_TAG = 0x010F
_LONGEST_STEM = 50  # characters of up to four bytes, within the 255 bytes of a file name


class PictureWriter:
    def __init__(self, output: str, mode: Mode, count: int, inputs: Sequence[str], *, force: bool) -> None:
        """Refuses an output that cannot work, before any of the `count` inputs is read."""
        self._path, self._mode, self._inputs, self._force = Path(output), mode, inputs, force
        self._used: set[str] = set()
        is_picture = self._path.suffix.lower() in PICTURE_FORMATS
        is_folder = targets.names_a_folder(output)
        self._is_folder = is_folder or not is_picture
        if output == options.STANDARD_INPUT:
            raise UsageError("-o writes a picture file, not standard output; give a name such as answer.jpg.")
        if not is_folder:
            targets.refuse_to_overwrite(self._path, inputs)
            if not force and _is_from_a_camera(self._path):  # as after `-o *.jpg`
                raise OutputError(f"{output} is a photo from a camera. Choose another name, or add --force.")
            if is_picture and count > 1:
                raise UsageError("There are several inputs, so -o needs a folder and not one picture's name.")
            if self._path.suffix and not is_picture and count == 1:
                raise UsageError(f"-o cannot write {self._path.suffix} files; use .jpg, .png, .webp or a folder.")

    def write(self, stream: IO[bytes], report: Report, answers: Sequence[Answer]) -> bool:
        """Write the report's pictures, and say so or why not. Returns whether all were written."""
        from scanner.formats.atomic import write_atomically

        groups = by_picture(report.puzzles)
        try:
            for group in groups:
                path = self._path_for(stream, report.source, _label(group[0]) if len(groups) > 1 else "")
                data = encode(picture_of(stream, group, mode=self._mode), path.suffix)
                write_atomically(path, data, overwrite=True)
                console.note(f"Wrote {path}{_key(answers)}")
        except ScannerError as error:
            console.complain(str(error))
            return False
        return True

    def _path_for(self, stream: IO[bytes], name: str, label: str) -> Path:
        if self._is_folder:
            with open_input(stream) as opened:
                suffix = ".jpg" if opened.kind in _PHOTO_KINDS else ".png"
            stem = "input" if name == options.STANDARD_INPUT else Path(name).stem[:_LONGEST_STEM]
            wanted = self._path / f"{stem}{label}-{_ENDINGS[self._mode]}{suffix}"
        else:
            wanted = self._path.with_stem(self._path.stem + label)
        others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
        path = next(path for path in itertools.chain([wanted], others) if self._is_free(path))
        self._used.add(path.name.casefold())  # some disks do not tell case apart
        return path

    def _is_free(self, path: Path) -> bool:
        is_taken = path.name.casefold() in self._used or targets.is_among(path, self._inputs)
        return not is_taken and (self._force or not _is_from_a_camera(path))


def _is_from_a_camera(path: Path) -> bool:
    """An earlier answer may be replaced, and carries no EXIF. A photo cannot be made again."""
    from PIL import Image

    try:
        if not path.is_file():
            return False
        with Image.open(path) as image:
            return _CAMERA_MAKE_TAG in image.getexif()
    except Exception as error:  # Pillow raises many kinds on what is no picture
        return isinstance(error, Image.DecompressionBombError)


def _label(puzzle: Puzzle) -> str:
    return f"-page-{puzzle.page}" if puzzle.mesh else f"-puzzle-{puzzle.number}"


def _key(answers: Sequence[Answer]) -> str:
    """What the shapes in the picture mean."""
    from scanner.render.overlay import KEY

    kinds = {note.kind for answer in answers for note in answer.notes if note.cells}
    meanings = [meaning for kind, meaning in KEY.items() if kind in kinds]
    return f" ({'; '.join(meanings)})" if meanings else ""
