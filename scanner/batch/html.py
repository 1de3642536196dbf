"""A Jinja template as one HTML file that needs no other."""

import base64
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scanner.messages import FOR_TEMPLATES, words

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    finalize=words,
)
_TEMPLATES.filters["base64"] = lambda data: base64.b64encode(data).decode()


def rendered(name: str, **facts: object) -> Iterator[bytes]:
    """In pieces, so that the whole need not be in memory."""
    return (piece.encode("utf-8", "replace") for piece in _TEMPLATES.get_template(name).generate(FOR_TEMPLATES | facts))
