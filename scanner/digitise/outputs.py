"""Which files a batch becomes."""

import os
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

from scanner.digitise.collating import Collation
from scanner.digitise.items import Item
from scanner.digitise.ledger import Ledger
from scanner.digitise.publishing import Publisher, digest_of
from scanner.digitise.review import review_sheet
from scanner.errors import OutputError
from scanner.formats.atomic import already_exists
from scanner.formats.writing import FORMATS, write_puzzles
from scanner.messages import joined, say
from scanner.styles import Style

NEEDS_REVIEW, ANSWERS = "needs-review", "answers"


@dataclass(frozen=True)
class Destination:
    """A folder for a file per puzzle, one collection file, or with no path standard output."""

    path: Path | None
    is_folder: bool = False
    format: str = "rows"
    style: Style | None = None
    with_entries: bool = False
    skip_repeats: bool = False
    force: bool = False

    @property
    def folder(self) -> Path:
        return Path() if self.path is None else self.path if self.is_folder else self.path.parent

    @property
    def ledger_path(self) -> Path | None:
        if self.path is None:
            return None
        return self.folder / (".binairo-progress" if self.is_folder else f".{self.path.name}.binairo-progress")

    def own_paths(self, ledger: Ledger) -> Callable[[Path], bool]:
        """A test for what a folder of inputs may hold because earlier runs put it there."""
        names = {os.path.realpath(self.folder / name): name for name in ledger.file_names()}

        def is_ours(path: Path) -> bool:
            name = names.get(os.path.realpath(path))
            return name is not None and ledger.origins(name, digest_of(path)) is not None

        return is_ours


@dataclass
class Written:
    """`files` gives the path of each item by its key. `refusals` pair a label or a path with the cause."""

    files: dict[str, Path] = field(default_factory=dict)
    refusals: list[tuple[str, str]] = field(default_factory=list)
    review_sheet: Path | None = None
    printed: bytes = b""
    most_in_a_file: int = 0


class Outputs:
    def __init__(self, destination: Destination, ledger: Ledger, inputs: Sequence[Path]) -> None:
        self._to = destination
        self._publisher = Publisher(destination.folder, ledger, inputs, force=destination.force)
        # Files made with other options are other work, which this run does not supersede.
        self._options = {
            f"{destination.format} {destination.style} {destination.with_entries} {destination.skip_repeats}"
        }
        self._written = Written()

    def refuse_early(self, origins: Set[str]) -> None:
        """Nobody should wait an hour to learn that the collection's name is taken."""
        path = self._to.path
        if path and not self._to.is_folder and not self._publisher.may_write(path.name, origins | self._options):
            raise already_exists(path)

    def write(
        self,
        collation: Collation,
        covered: Set[str],
        origin_of: Callable[[Item], str],
        picture_of: Callable[[Item], bytes | None],
    ) -> Written:
        puzzles = [item for item in collation.puzzles if not (self._to.skip_repeats and item.record.copy_of)]
        if self._to.path is None:
            self._written.printed = self._encode([*puzzles, *collation.answers])[1]
            return self._written
        covered = covered | self._options
        for name, items in self._files(self._to.path, puzzles, collation.answers).items():
            held, data = self._encode(items)
            if held:
                self._publish(name, held, data, {*map(origin_of, held), *self._options}, covered)
        everything = [*collation.puzzles, *collation.answers, *collation.attached]
        if everything:
            stem = "review" if self._to.is_folder else f"{self._to.path.stem}-review"
            name = self._publisher.free_name(stem, ".html", covered)
            origins = set(map(origin_of, everything))
            self._publisher.publish(name, lambda: review_sheet(collation, picture_of), origins, covered)
            self._written.review_sheet = self._to.folder / name
        if not self._written.refusals:
            self._publisher.retire(covered)
        return self._written

    def _files(self, path: Path, puzzles: Sequence[Item], answers: Sequence[Item]) -> dict[str, list[Item]]:
        files: dict[str, list[Item]] = {}
        for items, usual in ((puzzles, ""), (answers, f"{ANSWERS}/")):
            for item in items:
                name = item.file_stem + FORMATS[self._to.format].extension if self._to.is_folder else path.name
                files.setdefault((f"{NEEDS_REVIEW}/" if item.troubles else usual) + name, []).append(item)
        return files

    def _publish(self, name: str, items: Sequence[Item], data: bytes, origins: Set[str], covered: Set[str]) -> None:
        path = self._to.folder / name
        if self._publisher.publish(name, lambda: [data], origins, covered):
            self._written.files.update({item.key: path for item in items})
        else:
            kept = say("kept", "It already exists with other content, and was kept.")
            remedy = (
                say("kept-input", "It is an input or a folder.")
                if self._to.force
                else say("add-force", "Add --force to replace it.")
            )
            self._written.refusals.append((str(path), joined(kept, remedy)))

    def _encode(self, items: Sequence[Item]) -> tuple[list[Item], bytes]:
        """The items that the format can hold, and their file."""
        self._written.most_in_a_file = max(self._written.most_in_a_file, len(items))
        try:
            return list(items), self._bytes(items) if items else b""
        except OutputError:
            held = [item for item in items if self._is_held(item)]
            return held, self._bytes(held) if held else b""

    def _is_held(self, item: Item) -> bool:
        try:
            self._bytes([item])
        except OutputError as error:
            self._written.refusals.append((item.label, str(error)))
            return False
        return True

    def _bytes(self, items: Sequence[Item]) -> bytes:
        records = (item.record if self._to.with_entries else replace(item.record, entries=None) for item in items)
        return write_puzzles(records, self._to.format, style=self._to.style)
