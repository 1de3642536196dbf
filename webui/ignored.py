"""Name in a reply the fields that were sent and not used. To refuse them would break programs that work."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import islice
from urllib.parse import quote

from flask import Response, current_app, g, request

from scanner.inputs.words import tidy_words
from scanner.messages import Message, say

HEADER = "Binairo-Ignored"
MOST_NAMED = 20
_LONGEST_NAME = 40
_ALIKE = 0.75  # one wrong letter in four


def name_ignored(response: Response) -> Response:
    """In a header, since a download has no other room for them, and in words where the reply is our JSON."""
    if reasons := dict(islice(_reasons(), MOST_NAMED)):
        response.headers[HEADER] = ", ".join(map(quote, reasons))
        if response.is_json and "Content-Disposition" not in response.headers:
            ignored = [{"field": name, "id": why.id, "message": why} for name, why in reasons.items()]
            response.data = current_app.json.dumps(response.get_json() | {"ignored": ignored})
    return response


def _reasons() -> Iterator[tuple[str, Message]]:
    for name, known in g.get("unknown_fields", {}).items():
        yield _shown(name), _why(_shown(name), known)
    for name in map(_shown, request.args if request.method == "POST" else ()):
        if name != "lang":
            yield name, _in_query(name)


def _shown(name: str) -> str:
    return tidy_words(name, _LONGEST_NAME) or ""


def _why(name: str, known: Collection[str]) -> Message:
    if near := get_close_matches(name.lower(), [*known, "lang"], 1, _ALIKE):
        return say(
            "ignored-misspelt", "The field '{name}' was ignored. Did you mean '{nearest}'?", name=name, nearest=near[0]
        )
    return say("ignored-unknown", "The field '{name}' was ignored: this route has no such field.", name=name)


def _in_query(name: str) -> Message:
    return say(
        "ignored-query",
        "The field '{name}' was ignored: this route takes its fields in the body, not in the address.",
        name=name,
    )
