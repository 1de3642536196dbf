"""What things are called: keys in the ledger, and stems of files."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path

import scanner

_UNSAFE_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@cache
def reader_digest(package: Path = Path(scanner.__file__).parent) -> str:
    """Stands for all our code and weights, so that a better reader never reuses an older one's mistakes."""
    files = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return digest(*sorted(hashlib.sha256(path.read_bytes()).digest() for path in files))


def safe_stem(name: str) -> str:
    """A short name that every system takes."""
    stem = unicodedata.normalize("NFC", _UNSAFE_IN_NAMES.sub("_", Path(name).stem))[:50].strip(". -")
    return f"_{stem}" if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem) else stem or "puzzle"


def numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}_{number}" for number in count(2))
