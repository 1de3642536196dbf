"""Which files a batch becomes, and how they are put on disk without losing anything that is there."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from scanner.batch.outputs import Guard, Target
from scanner.digitise.collating import Collation
from scanner.digitise.items import Item
from scanner.digitise.ledger import Ledger, digest_of
from scanner.digitise.review import review_sheet
from scanner.errors import OutputError
from scanner.formats.atomic import cannot_write, write_atomically
from scanner.formats.writing import FORMATS, write_puzzles
from scanner.messages import joined, say
from scanner.styles import Style

NEEDS_REVIEW, ANSWERS = "needs-review", "answers"


@dataclass(frozen=True)
class Destination(Target):
    """A folder for a file per puzzle, one collection file, or with no path standard output."""

    style: Style | None
    with_entries: bool
    skip_repeats: bool
    force: bool

    @property
    def ledger_path(self) -> Path | None:
        if self.path is None:
            return None
        return self.folder / (".binairo-progress" if self.is_folder else f".{self.path.name}.binairo-progress")


@dataclass
class Written:
    """`files` gives the path of each item by its key. `refusals` pair a label or a path with the cause."""

    files: dict[str, Path] = field(default_factory=dict)
    refusals: list[tuple[str, str]] = field(default_factory=list)
    review_sheet: Path | None = None
    printed: bytes = b""
    most_in_a_file: int = 0


class Filer:
    """Notes each file with its origins: the pages and options that it came from.

    Without `force`, a file is replaced or removed only if we wrote it, nobody has changed it, and this run has
    `covered` all its origins and so says all it said.
    """

    def __init__(self, to: Destination, ledger: Ledger, inputs: Iterable[str], covered: Set[str]) -> None:
        self._to, self._ledger, self._written = to, ledger, Written()
        self.guard = Guard(inputs, to.force, self._is_superseded)
        # Files made with other options are other work, which this run does not supersede.
        self._options = f"{to.format} {to.style} {to.with_entries} {to.skip_repeats}"
        self._covered = covered | {self._options}
        self._published: set[Path] = set()

    def write(self, collation: Collation, picture_of: Callable[[Item], bytes | None]) -> Written:
        puzzles = [item for item in collation.puzzles if not (self._to.skip_repeats and item.record.copy_of)]
        if self._to.path is None:
            self._written.printed = self._encode([*puzzles, *collation.answers])[1]
            return self._written
        files: dict[Path, list[Item]] = {}
        for items, usual in ((puzzles, ""), (collation.answers, ANSWERS)):
            for item in items:
                name = item.file_stem + FORMATS[self._to.format].extension if self._to.is_folder else self._to.path.name
                files.setdefault(self._to.folder / (NEEDS_REVIEW if item.troubles else usual) / name, []).append(item)
        for path, items in files.items():
            self._write_puzzles(path, items)
        if origins := {item.origin for item in (*collation.puzzles, *collation.answers, *collation.attached)}:
            stem = "review" if self._to.is_folder else f"{self._to.path.stem}-review"
            self._written.review_sheet = path = self.guard.free(self._to.folder / f"{stem}.html")
            self._publish(path, lambda: review_sheet(collation, picture_of), origins)
        if not self._written.refusals:
            self._retire()
        return self._written

    def _write_puzzles(self, path: Path, items: Sequence[Item]) -> None:
        held, data = self._encode(items)
        if not held or self._publish(path, lambda: [data], {self._options, *(item.origin for item in held)}):
            self._written.files.update({item.key: path for item in held})
            return
        cause = say("kept-input", "It is an input or a folder.")
        kept = say("kept", "It already exists with other content, and was kept.")
        remedy = say("add-force", "Add --force to replace it.")
        self._written.refusals.append((str(path), joined(kept, cause if self._to.force else remedy)))

    def _publish(self, path: Path, content: Callable[[], Iterable[bytes]], origins: Set[str]) -> bool:
        """Whether the file now has this content. `content` is called twice, so that it need not be held in memory."""
        digest = hashlib.sha256()
        for chunk in content():
            digest.update(chunk)
        self._published.add(path)
        if digest_of(path) == digest.hexdigest():
            return True
        if not self.guard.allows(path):
            return False
        self._ledger.note_file(path, digest.hexdigest(), sorted(origins))
        write_atomically(path, content(), overwrite=path.exists())
        return True

    def _retire(self) -> None:
        """Remove what this run has put elsewhere, such as a corrected puzzle's old file under needs-review."""
        for path in self._ledger.files() - self._published:
            is_inside = Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self._to.folder))
            if is_inside and not self.guard.is_input(path) and self._is_superseded(path):
                try:
                    path.unlink()
                except OSError as error:
                    raise cannot_write(path, error) from error
                if path.parent != self._to.folder:
                    with suppress(OSError):  # it still holds other files
                        path.parent.rmdir()

    def _is_superseded(self, path: Path) -> bool:
        origins = self._ledger.origins(path)
        return origins is not None and self._covered >= set(origins)

    def _encode(self, items: Sequence[Item]) -> tuple[list[Item], bytes]:
        """The items that the format can hold, and their file."""
        self._written.most_in_a_file = max(self._written.most_in_a_file, len(items))
        with suppress(OutputError):
            return list(items), self._bytes(items)
        held = []
        for item in items:
            try:
                self._bytes([item])
                held.append(item)
            except OutputError as error:
                self._written.refusals.append((item.label, str(error)))
        return held, self._bytes(held)

    def _bytes(self, items: Sequence[Item]) -> bytes:
        records = (item.record if self._to.with_entries else replace(item.record, entries=None) for item in items)
        return write_puzzles(records, self._to.format, style=self._to.style) if items else b""
