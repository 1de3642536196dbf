"""Where -o puts its pictures: one file, or a folder for several, and never over a file that is not ours."""

from __future__ import annotations

import itertools
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.answers.answer import Answer, Mode
from scanner.answers.overlays import PICTURE_FORMATS, by_picture, encode, picture_of
from scanner.cli import console, options, piles, targets
from scanner.errors import ScannerError, UsageError
from scanner.formats.atomic import already_exists, write_atomically
from scanner.inputs.opening import open_input
from scanner.messages import listed, say, tr, tr_n, words
from scanner.report import Failure, Puzzle

if TYPE_CHECKING:
    from scanner.marking.overview import Drawn
    from scanner.marking.results import Marking, Sheet

_ENDINGS = {"solve": "solved", "check": "checked", "count": "checked", "hint": "hint", "hints": "hints"}
_PHOTO_KINDS = ("JPEG", "HEIC", "AVIF", "WEBP")
_LONGEST_STEM = 50  # characters of up to four bytes, within the 255 bytes of a file name
# Our pictures end in this. Every format lets it pass, AVIF as a box to skip, and an editor drops it when it saves.
_MARK = b"\0\0\0\x21free\n%binairo-scanner marked\n"


@dataclass(frozen=True)
class _Picture:
    source: str | bytes
    puzzles: list[Puzzle]
    mode: Mode
    path: Path
    sheet: Sheet | None


class PictureWriter:
    def __init__(self, output: str, mode: Mode, is_pile: bool, inputs: Sequence[str], *, force: bool) -> None:
        """Refuses an output that cannot work, before any input is read."""
        self._path, self._mode, self._force = Path(output), mode, force
        self._used: set[str] = set()
        self._planned: list[_Picture] = []
        self._keys: dict[Path, str] = {}
        self._drawn: dict[Sheet, Drawn] = {}
        self._inputs = targets.identities(inputs)
        is_picture = self._path.suffix.lower() in PICTURE_FORMATS
        is_folder = targets.names_a_folder(output)
        self._is_folder = is_folder or not is_picture
        if output == options.STANDARD_INPUT:
            raise UsageError(
                say(
                    "output-not-stdout",
                    "-o writes a picture file, not standard output; give a name such as answer.jpg.",
                )
            )
        if not is_folder:
            targets.refuse_to_overwrite(self._path, inputs)
            if not force and is_picture and _is_anothers(self._path):  # as after `-o *.jpg`
                raise already_exists(self._path)
            if is_picture and is_pile:
                raise UsageError(
                    say(
                        "output-needs-folder",
                        "There are several inputs, so -o needs a folder and not one picture's name.",
                    )
                )
            if self._path.suffix and not is_picture and not is_pile:
                raise UsageError(
                    say(
                        "output-suffix",
                        "-o cannot write {suffix} files; use .jpg, .png, .webp or a folder.",
                        suffix=self._path.suffix,
                    )
                )

    def add(self, given: piles.Named, answers: Sequence[Answer], sheets: Sequence[Sheet] = ()) -> None:
        """Plan an input's pictures. With its `sheets`, their headings are cut out for the overview as well."""
        groups = by_picture(answer.puzzle for answer in answers)
        by_page = {sheet.page: sheet for sheet in sheets}
        for group in groups:
            path = self._path_for(given.source, given.name, _label(group[0]) if len(groups) > 1 else "")
            self._planned.append(_Picture(given.source, group, self._mode, path, by_page.get(group[0].page)))
            self._keys[path] = _key(answers)

    def write(self, jobs: int | None, *, quietly: bool = False) -> bool:
        """Write the planned pictures, and say so or why not. Returns whether all were written."""
        written = 0
        for heading, picture in zip(
            piles.in_order(_draw, self._planned, jobs, tr("picture")), self._planned, strict=True
        ):
            if isinstance(heading, Failure):
                console.complain(heading.message)
                continue
            written += 1
            if picture.sheet:
                self._drawn[picture.sheet] = picture.path.name, heading
            if not quietly:
                console.note(console.one_line(tr("Wrote {path}", path=picture.path) + self._keys[picture.path]))
        if quietly and written:
            console.note(
                tr_n(
                    "Wrote {n:,} marked picture to {path}.",
                    "Wrote {n:,} marked pictures to {path}.",
                    written,
                    path=self._folder,
                )
            )
        return written == len(self._planned)

    def write_overview(self, marking: Marking) -> None:
        """Beside the pictures. It replaces an earlier overview, and no other file."""
        from scanner.marking.overview import overview

        names = itertools.chain(["overview.html"], (f"overview-{number}.html" for number in itertools.count(2)))
        path = next(
            path for path in map(self._folder.joinpath, names) if _is_overview(path) or not os.path.lexists(path)
        )
        write_atomically(path, overview(marking, self._drawn), overwrite=True)
        console.note(tr("Overview: {path}", path=path))

    @property
    def _folder(self) -> Path:
        return self._path if self._is_folder else self._path.parent

    def _path_for(self, source: str | bytes, name: str, label: str) -> Path:
        if self._is_folder:
            with open_input(source) as opened:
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
        is_taken = path.name.casefold() in self._used or bool(targets.identities([path]) & self._inputs)
        return not is_taken and (self._force or not _is_anothers(path))


def _draw(picture: _Picture) -> bytes | Failure | None:
    """Write one picture. Gives its sheet's heading, if that is wanted."""
    try:
        image = picture_of(picture.source, picture.puzzles, mode=picture.mode)
        write_atomically(picture.path, encode(image, picture.path.suffix) + _MARK, overwrite=True)
    except ScannerError as error:
        return Failure.of(error)
    if not picture.sheet:
        return None
    from scanner.marking.headings import heading_of

    return heading_of(image, picture.sheet.results)


def is_marked_picture(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                stream.seek(-len(_MARK), os.SEEK_END)
                return stream.read() == _MARK
    return False


def _is_anothers(path: Path) -> bool:
    """Whether something would be lost with it. A picture of ours can be made again."""
    return os.path.isfile(path) and path.stat().st_size > 0 and not is_marked_picture(path)  # noqa: PTH113 (too long a name)


def _is_overview(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return b'<meta name="generator" content="binairo check">' in stream.read(200)
    return False


def _label(puzzle: Puzzle) -> str:
    return f"-page-{puzzle.page}" if puzzle.mesh else f"-puzzle-{puzzle.number}"


def _key(answers: Sequence[Answer]) -> str:
    """What the shapes in the picture mean."""
    from scanner.render.overlay import KEY

    kinds = {note.kind for answer in answers for note in answer.notes if note.cells}
    meanings = [meaning for kind, meaning in KEY.items() if kind in kinds]
    return f" ({words(listed(meanings, 'semicolon'))})" if meanings else ""
