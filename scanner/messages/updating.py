"""Bring the catalogues in line with the source: `python -m scanner.messages.updating`, in a checkout."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from scanner.messages.languages import ENGLISH, LANGUAGES, LOCALE, entries_of

_ROOT = LOCALE.parents[1]
_METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_ERRORS = ("NoPuzzleError", "OcrError", "OutputError", "TooLargeError", "UnreadableError", "UsageError")
_LIKE_SAY = dict.fromkeys(("say", "noun", *_ERRORS), ((1, "c"), 2))
KEYWORDS = {**_LIKE_SAY, "say_n": ((1, "c"), 2, 3), "tr": (1,), "tr_n": (1, 2)}
_SCRIPT_KEYWORDS = {"tr": (1,), "trN": (1, 2)}
_OPTIONS = {"parse_template_string": True, "jsx": False, "silent": "false"}


def sources() -> Iterator[Path]:
    for package in ("scanner", "webui"):
        yield from sorted(path for path in (_ROOT / package).rglob("*") if path.suffix in _METHODS)


def extracted() -> Catalog:
    """Every message in the Python, the templates and the JavaScript."""
    template = Catalog()
    for path in sources():
        keywords = _SCRIPT_KEYWORDS if path.suffix == ".js" else KEYWORDS
        found = extract_from_file(_METHODS[path.suffix], path, keywords, options=_OPTIONS)
        for _, english, _, context in found:
            template.add(english, locations=[(path.relative_to(_ROOT).as_posix(), 0)], context=context)
    return template


def update(code: str, template: Catalog) -> None:
    """A message whose English has changed keeps its old translation, marked fuzzy, which is never shown."""
    path = LOCALE / f"{code}.po"
    entries = entries_of(code) if path.exists() else Catalog(code, project="binairo", fuzzy=False, header_comment="")
    entries.update(template, update_creation_date=False)
    for entry in entries:
        entry.flags &= {"fuzzy"}  # Babel's guesses at the kind of format are wrong for ours
    with path.open("wb") as file:
        write_po(file, entries, width=0, sort_by_file=True, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    everything = extracted()
    for language in LANGUAGES.keys() - {ENGLISH}:
        update(language, everything)
