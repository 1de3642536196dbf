"""The overview of a class: one HTML file with each puzzle's common mistakes, and each sheet's heading and results."""

import base64
import os
from collections.abc import Iterator, Mapping
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined

from scanner.marking.results import Marking, Sheet
from scanner.messages import FOR_TEMPLATES, words
from scanner.puzzle.signs import SIGN_CHARACTERS
from scanner.puzzle.symbols import symbols_of

Drawn = tuple[str, bytes | None]  # the name of a sheet's marked picture, beside the overview, and its heading as JPEG


def overview(marking: Marking, drawn: Mapping[Sheet, Drawn]) -> Iterator[bytes]:
    """The page, in pieces."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=words
    )
    environment.globals.update(FOR_TEMPLATES)
    environment.filters.update(
        base64=lambda data: base64.b64encode(data).decode(), link=lambda n: quote(os.fsencode(n))
    )
    template = environment.from_string(files(__package__).joinpath("overview.html").read_text("utf-8"))
    pieces = template.generate(marking=marking, drawn=drawn, symbols_of=symbols_of, sign_characters=SIGN_CHARACTERS)
    return (piece.encode("utf-8", "replace") for piece in pieces)
