"""What earlier runs did: the pages read, the corrections made and the files written. One hidden SQLite file.

It lets an interrupted run carry on, tells our own untouched files from everyone else's, and keeps the pictures for
the review sheet out of memory.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from scanner.digitise.items import Item
from scanner.digitise.tasks import PageResult
from scanner.errors import OutputError
from scanner.formats import json_files
from scanner.formats.atomic import cannot_write
from scanner.messages import Message, say
from scanner.messages.message import restored, stored
from scanner.report import Failure

_VERSION, _VERSION_WITH_SIGNS = 1, 2  # a release that knows no signs must not carry on without them
_TABLES = (
    "pages (key TEXT PRIMARY KEY, result TEXT)",
    "pictures (page TEXT, place INTEGER, jpeg BLOB, PRIMARY KEY (page, place))",
    "corrections (key TEXT PRIMARY KEY, correction TEXT)",
    "stems (folded TEXT PRIMARY KEY, stem TEXT, owner TEXT UNIQUE)",
    "files (name TEXT, digest TEXT, origins TEXT, PRIMARY KEY (name, digest))",
)


class Ledger:
    """Without a path it lasts only for this run."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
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
        if (version := self._run("PRAGMA user_version")[0][0]) > _VERSION_WITH_SIGNS:
            raise OutputError(
                say(
                    "ledger-too-new",
                    "{path} is from a newer version. Upgrade binairo-scanner, or choose another place.",
                    path=self._path,
                )
            )
        with self._transaction():
            for table in _TABLES:
                self._run(f"CREATE TABLE IF NOT EXISTS {table}")
            self._run(f"PRAGMA user_version = {max(version, _VERSION)}")

    def _note_signs(self, puzzles: Iterable[Mapping[str, Any]]) -> None:
        if any("signs" in puzzle for puzzle in puzzles):
            self._run(f"PRAGMA user_version = {_VERSION_WITH_SIGNS}")

    def close(self) -> None:
        self._database.close()

    def has_page(self, key: str) -> bool:
        return bool(self._run("SELECT 1 FROM pages WHERE key = ?", key))

    def is_done(self, key: str) -> bool:
        """Whether the page was read, captions and all."""
        found = self._run("SELECT result FROM pages WHERE key = ?", key)
        return bool(found) and not json.loads(found[0][0]).get("read_again")

    def save_page(self, key: str, result: PageResult) -> None:
        puzzles = [json_files.to_dict(item.record) for item in result.items]
        kept = {
            "puzzles": puzzles,
            "troubles": [item.troubles for item in result.items],
            "failure": result.failure and vars(result.failure),
            "gridless": result.gridless,
            "read_again": bool(result.caption_trouble),
            # The two above again, to be said in any language. The first release wrote and reads only their English.
            "messages": stored(
                (tuple(item.troubles for item in result.items), result.failure and result.failure.message)
            ),
        }
        with self._transaction():
            self._note_signs(puzzles)
            self._run("REPLACE INTO pages VALUES (?, ?)", key, json.dumps(kept))
            for place, jpeg in enumerate(result.pictures):
                self._run("REPLACE INTO pictures VALUES (?, ?, ?)", key, place, jpeg)

    def page(self, key: str) -> PageResult | None:
        """Without its pictures."""
        for (text,) in self._run("SELECT result FROM pages WHERE key = ?", key):
            kept = json.loads(text)
            failure = kept["failure"]
            troubles, cause = restored(kept.get("messages") or [kept["troubles"], failure and failure["message"]])
            items = tuple(Item(*pair) for pair in zip(json_files.read(text), troubles, strict=True))
            return PageResult(items, (), failure and Failure(failure["code"], cause), kept.get("gridless", False))
        return None

    def picture(self, page: str, place: int) -> bytes | None:
        found = self._run("SELECT jpeg FROM pictures WHERE page = ? AND place = ?", page, place)
        return found[0][0] if found else None

    def replace_corrections(self, old_keys: Iterable[str], corrections: Mapping[str, dict[str, Any]]) -> None:
        with self._transaction():
            self._note_signs(corrections.values())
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

    def note_file(self, name: str, digest: str, origins: Sequence[str]) -> None:
        """Noted before the file is written, so that it is known as ours whenever the run stops."""
        self._run("REPLACE INTO files VALUES (?, ?, ?)", json.dumps(name), digest, json.dumps(origins))

    def origins(self, name: str, digest: str) -> list[str] | None:
        """What a file with this content was made from; None if we did not write it so."""
        found = self._run("SELECT origins FROM files WHERE name = ? AND digest = ?", json.dumps(name), digest)
        return json.loads(found[0][0]) if found else None

    def file_names(self) -> set[str]:
        return {json.loads(name) for (name,) in self._run("SELECT name FROM files")}

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._translated():
            return self._database.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        with self._translated(), self._database:
            yield

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise OutputError(_refusal(self._path or say("temporary-file", "a temporary file"), error)) from error


def _refusal(path: Path | str, error: sqlite3.DatabaseError) -> Message:
    match error.sqlite_errorcode & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return say(
                "ledger-full",
                "Cannot keep progress in {path}: the disk is full or has failed. "
                "Free some space, then run the same command again: it carries on.",
                path=path,
            )
        case sqlite3.SQLITE_BUSY:
            return say(
                "ledger-busy",
                "Cannot keep progress in {path}: another run is writing to the same place. "
                "Wait for it, or choose another place.",
                path=path,
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
            return say(
                "ledger-read-only",
                "Cannot keep progress in {path}: its folder is read-only or the disk is full. "
                "Choose another place or change the permissions.",
                path=path,
            )
    return say(
        "ledger-damaged",
        "Cannot keep progress in {path}: it is damaged. Delete it to read everything afresh.",
        path=path,
    )
