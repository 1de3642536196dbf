"""Put the results on disk without losing anything that is there."""

import hashlib
import os
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from itertools import count
from pathlib import Path

from scanner.digitise.ledger import Ledger
from scanner.formats.atomic import cannot_write, write_atomically

Content = Callable[[], Iterable[bytes]]


class Publisher:
    """Writes files under one folder, by names with forward slashes.

    Each file is noted with its origins: the pages and options that it came from. Without `force`, a file is replaced
    or removed only if we wrote it, nobody has changed it, and this run covers all its origins and so says all it said.
    """

    def __init__(self, folder: Path, ledger: Ledger, inputs: Iterable[Path], *, force: bool) -> None:
        self._folder, self._ledger, self._force = folder, ledger, force
        self._inputs = {os.path.realpath(path) for path in inputs}
        self._published: set[str] = set()

    def may_write(self, name: str, covered: Set[str]) -> bool:
        path = self._folder / name
        if os.path.realpath(path) in self._inputs or path.is_dir():
            return False
        return self._force or not path.exists() or self._is_superseded(name, covered)

    def free_name(self, stem: str, extension: str, covered: Set[str]) -> str:
        names = (f"{stem}{f'-{number}' if number > 1 else ''}{extension}" for number in count(1))
        return next(name for name in names if self.may_write(name, covered))

    def publish(self, name: str, content: Content, origins: Set[str], covered: Set[str]) -> bool:
        """Whether the file now has this content. `content` is called twice, so that it need not be held in memory."""
        path, digest = self._folder / name, hashlib.sha256()
        for chunk in content():
            digest.update(chunk)
        self._published.add(name)
        if digest_of(path) == digest.hexdigest():
            return True
        if not self.may_write(name, covered):
            return False
        self._ledger.note_file(name, digest.hexdigest(), sorted(origins))
        write_atomically(path, content(), overwrite=path.exists())
        return True

    def retire(self, covered: Set[str]) -> None:
        """Remove what this run has put elsewhere, such as a corrected puzzle's old file under needs-review."""
        for name in self._ledger.file_names() - self._published:
            path = self._folder / name
            is_inside = Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self._folder))
            if is_inside and os.path.realpath(path) not in self._inputs and self._is_superseded(name, covered):
                try:
                    path.unlink()
                except OSError as error:
                    raise cannot_write(path, error) from error
                if "/" in name:
                    with suppress(OSError):  # it still holds other files
                        path.parent.rmdir()

    def _is_superseded(self, name: str, covered: Set[str]) -> bool:
        origins = self._ledger.origins(name, digest_of(self._folder / name))
        return origins is not None and covered >= set(origins)


def digest_of(path: Path) -> str:
    """Empty for what is no readable file."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return ""
