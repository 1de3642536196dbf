"""What -o writes: puzzle files, or pictures with the answer or the faults drawn in."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.batch.listing import STANDARD_INPUT, Listed
from scanner.batch.outputs import MARK, Guard, Target, is_marked, names_a_folder, safe_stem
from scanner.batch.workers import in_order
from scanner.cli import console
from scanner.errors import UsageError
from scanner.formats.atomic import write_atomically
from scanner.messages import listed, tr, tr_n, words
from scanner.model import Failure, Puzzle
from scanner.output.answer import Answer, Mode
from scanner.output.pictures import PICTURE_FORMATS, by_picture, encode, picture_of
from scanner.record import Record

if TYPE_CHECKING:
    from scanner.marking.overview import Drawn
    from scanner.marking.results import Marking, Sheet

_ENDINGS = {"solve": "solved", "check": "checked", "count": "checked", "hints": "hints"}
_PHOTO_KINDS = ("JPEG", "HEIC", "AVIF", "WEBP")


def deliver(data: bytes, path: Path | None, force: bool) -> None:
    if path:
        write_atomically(path, data, overwrite=force)
    else:
        console.write_bytes(data)


def write_records(
    records: Sequence[Record], target: Target, stem: str, arguments: argparse.Namespace, inputs: Sequence[str] = ()
) -> None:
    """Into one file, onto standard output, or as numbered files in a folder."""
    from scanner.formats.writing import FORMATS, lost_entries, write_puzzles

    groups: dict[Path | None, Sequence[Record]] = {target.path: records}
    if target.path and target.is_folder:
        digits, extension = len(str(len(records))), FORMATS[target.format].extension
        groups = {target.path / f"{stem}-{n:0{digits}}{extension}": [record] for n, record in enumerate(records, 1)}
    for taken in filter(None, groups):
        Guard(inputs, arguments.force).require(taken)
    if warning := lost_entries(records, target.format):
        console.note(warning)
    for path, group in groups.items():
        deliver(write_puzzles(group, target.format, style=arguments.style), path, arguments.force)
    if target.path:
        tell_written(len(records), target.path)
    warn_of_one_board(target.format, max(map(len, groups.values()), default=0))


def tell_written(count: int, path: Path) -> None:
    console.note(tr_n("Wrote {n:,} puzzle to {path}.", "Wrote {n:,} puzzles to {path}.", count, path=path))


def warn_of_one_board(format: str, puzzles_in_a_file: int) -> None:
    if format == "binoxxo" and puzzles_in_a_file > 1:
        console.note(
            tr(
                "The binoxxo crate reads a whole file as one board, so it will misread several puzzles in one. "
                "For a file each, give -o a folder, ending in /."
            )
        )


@dataclass(frozen=True)
class _Picture:
    source: str | bytes
    puzzles: list[Puzzle]
    mode: Mode
    path: Path
    sheet: Sheet | None
    kinds: set[str]  # of the notes that are drawn


class PictureWriter:
    def __init__(self, output: str, mode: Mode, is_pile: bool, inputs: Sequence[str], *, force: bool) -> None:
        """Refuses an output that cannot work, before any input is read."""
        path, is_picture = Path(output), Path(output).suffix.lower() in PICTURE_FORMATS
        self._path, self._folder = path, path if names_a_folder(output) or not is_picture else path.parent
        self._mode, self._guard = mode, Guard(inputs, force, _is_replaceable)
        self._planned: list[_Picture] = []
        self._drawn: dict[Sheet, Drawn] = {}
        if output == STANDARD_INPUT:
            raise UsageError(
                "output-not-stdout", "-o writes a picture file, not standard output; give a name such as answer.jpg."
            )
        if names_a_folder(output):
            return
        self._guard.refuse_input(path)
        if is_picture and is_pile:
            raise UsageError(
                "output-needs-folder", "There are several inputs, so -o needs a folder and not one picture's name."
            )
        if is_picture:
            self._guard.require(path)  # as after `-o *.jpg`
        elif path.suffix and not is_pile:
            raise UsageError(
                "output-suffix",
                "-o cannot write {suffix} files; use .jpg, .png, .webp or a folder.",
                suffix=path.suffix,
            )

    def add(self, given: Listed, answers: Sequence[Answer], sheets: Sequence[Sheet] = ()) -> None:
        """Plan an input's pictures. With its `sheets`, their headings are cut out for the overview as well."""
        groups = by_picture(answer.puzzle for answer in answers)
        by_page = {sheet.page: sheet for sheet in sheets}
        kinds: set[str] = {note.kind for answer in answers for note in answer.notes if note.cells}
        for group in groups:
            label = f"-page-{group[0].page}" if group[0].mesh else f"-puzzle-{group[0].number}"
            path = self._guard.free(self._wanted(given, label if len(groups) > 1 else ""))
            sheet = by_page.get(group[0].page)
            self._planned.append(_Picture(given.source, group, self._mode, path, sheet, kinds))

    def _wanted(self, given: Listed, label: str) -> Path:
        if self._path != self._folder:
            return self._path.with_stem(self._path.stem + label)
        stem = "input" if given.name == STANDARD_INPUT else safe_stem(given.name)
        suffix = ".jpg" if given.kind in _PHOTO_KINDS else ".png"
        return self._folder / f"{stem}{label}-{_ENDINGS.get(self._mode, 'hint')}{suffix}"

    def write(self, jobs: int | None, *, quietly: bool = False) -> bool:
        """Write the planned pictures, and say so or why not. Returns whether all were written."""
        written, total = 0, len(self._planned)
        drawn = console.tracked(in_order(_draw, self._planned, jobs), total, unit=tr("picture"))
        for heading, picture in zip(drawn, self._planned, strict=True):
            if isinstance(heading, Failure):
                console.complain(heading.message)
                continue
            written += 1
            if picture.sheet:
                self._drawn[picture.sheet] = os.fsencode(picture.path.name), heading
            if not quietly:
                console.note(console.one_line(tr("Wrote {path}", path=picture.path) + _key(picture.kinds)))
        if quietly and written:
            console.note(
                tr_n(
                    "Wrote {n:,} marked picture to {path}.",
                    "Wrote {n:,} marked pictures to {path}.",
                    written,
                    path=self._folder,
                )
            )
        return written == total

    def write_overview(self, marking: Marking) -> None:
        """Beside the pictures. It replaces an earlier overview, and no other file."""
        from scanner.marking.overview import overview

        path = Guard((), force=False, is_ours=_is_overview).free(self._folder / "overview.html")
        write_atomically(path, overview(marking, self._drawn), overwrite=True)
        console.note(tr("Overview: {path}", path=path))


def _draw(picture: _Picture) -> bytes | None:
    """Write one picture. Gives its sheet's heading, if that is wanted."""
    image = picture_of(picture.source, picture.puzzles, mode=picture.mode)
    write_atomically(picture.path, encode(image, picture.path.suffix) + MARK, overwrite=True)
    if not picture.sheet:
        return None
    from scanner.marking.overview import heading_of

    return heading_of(image, picture.sheet.results)


def _is_replaceable(path: Path) -> bool:
    return is_marked(path) or not path.stat().st_size


def _is_overview(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return b'<meta name="generator" content="binairo check">' in stream.read(200)
    return False


def _key(kinds: set[str]) -> str:
    """What the shapes in the picture mean."""
    from scanner.output.overlay import KEY

    meanings = [meaning for kind, meaning in KEY.items() if kind in kinds]
    return f" ({words(listed(meanings, 'semicolon'))})" if meanings else ""
