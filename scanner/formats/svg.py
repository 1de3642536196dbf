"""SVG drawings. Ours carry the puzzle in their metadata, which is what is read back."""

import json
import re
from dataclasses import replace
from html import unescape

from scanner.errors import UnreadableError
from scanner.formats import json_files
from scanner.messages import say
from scanner.record import Record
from scanner.render.svg import draw_svg
from scanner.styles import Style

# Found without an XML parser, so that no entity is ever expanded or fetched.
_METADATA = re.compile(r"""<(?:\w{1,20}:)?metadata\s[^<>]{0,200}id=["']binairo["'][^<>]{0,200}>([^<]*+)""")


def write(record: Record, style: Style, caption: str | None) -> bytes:
    """The answer and the source's path are left out: a drawing is made to be handed on."""
    shown = replace(record, solution=None, source=None, page=None, answer_from=None, style=style)
    metadata = json.dumps({"schema": json_files.schema_of(record), **json_files.to_dict(shown)})
    return draw_svg(record.marks, style, hand=record.hand, caption=caption, metadata=metadata).encode()


def read(content: str) -> list[Record]:
    records = [record for found in _METADATA.findall(content) for record in json_files.read(unescape(found))]
    if not records:
        raise UnreadableError(
            say("svg-foreign", "This SVG was not drawn by binairo-scanner. Export it as PNG or PDF and read that.")
        )
    return records
