"""What earlier runs did: the pages read, the corrections made and the files written. One hidden SQLite file.

It lets an interrupted run carry on, tells our own untouched files from everyone else's, and keeps the pictures for
the review sheet out of memory.
"""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scanner.digitise.items import Item
from scanner.errors import NoPuzzleError, OutputError
from scanner.formats import json_files
from scanner.formats.atomic import cannot_write
from scanner.messages import Message, joined, say
from scanner.messages.message import restored, stored
from scanner.model import Failure

_VERSION = 2  # version 1 is the same without signs
_TABLES = (
    "pages (key TEXT PRIMARY KEY, result TEXT)",
    "pictures (page TEXT, place INTEGER, jpeg BLOB, PRIMARY KEY (page, place))",
    "corrections (key TEXT PRIMARY KEY, correction TEXT)",
    "stems (folded TEXT PRIMARY KEY, stem TEXT, owner TEXT UNIQUE)",
    "files (name TEXT, digest TEXT, origins TEXT, PRIMARY KEY (name, digest))",
)


@dataclass(frozen=True)
class PageResult:
    """`pictures` holds a JPEG for each item, or nothing where the input was typed."""

    items: tuple[Item, ...] = ()
    pictures: tuple[bytes, ...] = ()
    failure: Failure | None = None
    caption_trouble: str | None = None
    skipped: tuple[str, ...] = ()  # why each other grid was left out

    @property
    def is_lost(self) -> bool:
        """Such a page is not kept, so that the next run tries it again."""
        return bool(self.failure and not self.items and self.failure.code != NoPuzzleError.code)


class Ledger:
    """Without a path it lasts only for this run."""

    def __init__(self, path: Path | None) -> None:
        self._path, self._folder = path, path.parent if path else Path()
        if path:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise cannot_write(path.parent, error) from error
        with self._translated():
            self._database = sqlite3.connect(path.absolute() if path else "", timeout=1, isolation_level=None)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        self._run("PRAGMA locking_mode = EXCLUSIVE")  # the first write keeps other runs out until this one ends
        if self._run("PRAGMA user_version")[0][0] > _VERSION:
            raise OutputError(
                "ledger-too-new",
                "{path} is from a newer version. Upgrade binairo-scanner, or choose another place.",
                path=self._path,
            )
        with self.transaction():
            for table in _TABLES:
                self._run(f"CREATE TABLE IF NOT EXISTS {table}")
            self._run(f"PRAGMA user_version = {_VERSION}")

    def close(self) -> None:
        self._database.close()

    def save_page(self, key: str, result: PageResult) -> PageResult:
        """Gives it as `page` will. A key stands for the reader's code too, so no other release reads what is kept."""
        kept = {
            "puzzles": [json_files.to_dict(item.record) for item in result.items],
            "troubles": stored(tuple((item.troubles, item.clue_troubles) for item in result.items)),
            "failure": result.failure and stored((result.failure.code, result.failure.message)),
            "skipped": stored(result.skipped),
            "caption_trouble": stored(result.caption_trouble),
        }
        with self.transaction():
            self._run("REPLACE INTO pages VALUES (?, ?)", key, text := json.dumps(kept))
            for place, jpeg in enumerate(result.pictures):
                self._run("REPLACE INTO pictures VALUES (?, ?, ?)", key, place, jpeg)
        return _result_of(text)

    def page(self, key: str) -> PageResult | None:
        """Without its pictures."""
        return next((_result_of(text) for (text,) in self._run("SELECT result FROM pages WHERE key = ?", key)), None)

    def picture(self, page: str, place: int) -> bytes | None:
        found = self._run("SELECT jpeg FROM pictures WHERE page = ? AND place = ?", page, place)
        return found[0][0] if found else None

    def replace_corrections(self, old_keys: Iterable[str], corrections: Mapping[str, dict[str, Any]]) -> None:
        with self.transaction():
            for key in old_keys:
                self._run("DELETE FROM corrections WHERE key = ?", key)
            for key, correction in corrections.items():
                self._run("REPLACE INTO corrections VALUES (?, ?)", key, json.dumps(correction))

    def corrections(self) -> dict[str, dict[str, Any]]:
        return {key: json.loads(text) for key, text in self._run("SELECT key, correction FROM corrections")}

    def stem(self, owner: str, wanted: Iterator[str]) -> str:
        """The first of the wanted names that no other owner has, whatever its case. An owner keeps its name."""
        for (stem,) in self._run("SELECT stem FROM stems WHERE owner = ?", owner):
            return stem
        stem = next(stem for stem in wanted if not self._run("SELECT 1 FROM stems WHERE folded = ?", stem.casefold()))
        self._run("INSERT INTO stems VALUES (?, ?, ?)", stem.casefold(), stem, owner)
        return stem

    def note_file(self, path: Path, digest: str, origins: Sequence[str]) -> None:
        """Noted before the file is written, so that it is known as ours whenever the run stops."""
        self._run("REPLACE INTO files VALUES (?, ?, ?)", self._name(path), digest, json.dumps(origins))

    def origins(self, path: Path) -> list[str] | None:
        """What the file was made from; None unless we wrote it just so."""
        found = dict(self._run("SELECT digest, origins FROM files WHERE name = ?", self._name(path)))
        return json.loads(found.get(digest_of(path), "null")) if found else None

    def files(self) -> set[Path]:
        return {self._folder / json.loads(name) for (name,) in self._run("SELECT name FROM files")}

    def _name(self, path: Path) -> str:
        return json.dumps(relative(path.parent, self._folder).joinpath(path.name).as_posix())

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._translated():
            return self._database.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        with self._translated(), self._database:
            yield

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            path = self._path or say("temporary-file", "a temporary file")
            refusal = say("ledger", "Cannot keep progress in {path}.", path=path)
            raise OutputError(joined(refusal, _cause(error))) from error


def _result_of(text: str) -> PageResult:
    kept = json.loads(text)
    pairs = zip(json_files.read(text), restored(kept["troubles"]), strict=True)
    items = tuple(Item(record, *troubles) for record, troubles in pairs)
    failure = kept["failure"] and Failure(*restored(kept["failure"]))
    return PageResult(items, (), failure, restored(kept["caption_trouble"]), restored(kept["skipped"]))


def relative(path: str | Path, folder: Path) -> Path:
    """Where it is as seen from the folder, so that the two may be moved together."""
    try:
        return Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder)))
    except ValueError:  # on another drive
        return Path(os.path.realpath(path))


def digest_of(path: Path) -> str:
    """Empty for what is no readable file."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return ""


def _cause(error: sqlite3.DatabaseError) -> Message:
    match error.sqlite_errorcode & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return say(
                "ledger-full",
                "The disk is full or has failed. Free some space, then run the same command again: it carries on.",
            )
        case sqlite3.SQLITE_BUSY:
            return say("ledger-busy", "Another run is writing to the same place. Wait for it, or choose another place.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
            return say(
                "ledger-read-only",
                "Its folder is read-only or the disk is full. Choose another place or change the permissions.",
            )
    return say("ledger-damaged", "It is damaged. Delete it to read everything afresh.")
