"""A message, and how it is put into words.

A template names its arguments in braces, and may say how each is shown:

    {line!c}        with a capital          {cells}         a list: A, B and C
    {text!r}        in quotes, escaped      {cells:or}      A, B or C
    {n:,}           1,000 or 1.000          {cells:comma}   A, B, C (also `semicolon` and `space`)
    {n:words}       three                   {symbol:plural} one of a `noun`'s forms
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from string import Formatter
from typing import Any

from scanner.messages.languages import ENGLISH, catalogue, language

_SEQUENCE = "{sentences:space}"
_SEPARATORS = {"comma": ", ", "semicolon": "; ", "space": " "}


class Message(str):
    """English text that can be said again in another language. `templates` are the singular and any plural."""

    id: str
    templates: tuple[str, ...]
    arguments: dict[str, Any]

    def __new__(cls, id: str, templates: tuple[str, ...], arguments: Mapping[str, Any]) -> "Message":
        kept = {name: _kept(value) for name, value in arguments.items()}
        message = super().__new__(cls, _filled(id, templates, kept, ENGLISH))
        message.id, message.templates, message.arguments = id, templates, kept
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.id, self.templates, self.arguments)

    def __str__(self) -> str:
        """Itself, so that `str(error)` is the error's message."""
        return self

    @property
    def sentences(self) -> tuple["Message", ...]:
        """What was `joined`, or this alone."""
        return self.arguments["sentences"] if self.templates == (_SEQUENCE,) else (self,)


def say(id: str, template: str, /, **arguments: Any) -> Message:
    """`id` is part of the interface: it stays when the words change."""
    return Message(id, (template,), arguments)


def say_n(id: str, one: str, several: str, n: int, /, **arguments: Any) -> Message:
    """A message whose wording depends on the count `{n}`."""
    return Message(id, (one, several), {"n": n, **arguments})


def noun(id: str, forms: str, /, **arguments: Any) -> Message:
    """A thing that sentences name, as `=a moon|plural=moons`. A language has whatever forms its grammar needs."""
    return Message(id, (forms,), arguments)


def joined(*messages: Message | None) -> Message:
    """Whole sentences, one after another, under the id of the first."""
    sentences = [sentence for message in messages if message for sentence in message.sentences]
    return sentences[0] if len(sentences) == 1 else Message(sentences[0].id, (_SEQUENCE,), {"sentences": sentences})


def listed(items: Iterable[object], how: str = "") -> Message:
    """A, B and C, or as `how` says."""
    return Message("", (f"{{items:{how}}}",), {"items": tuple(items)})


def about(subject: object, message: str) -> Message:
    """A message under the name of the file or the puzzle that it is about."""
    return say("about", "{subject}: {message}", subject=subject, message=message)


def tr(template: str, /, **arguments: Any) -> str:
    """Text that is shown where it is written, and so needs no id."""
    return words(Message("", (template,), arguments))


def tr_n(one: str, several: str, n: int, /, **arguments: Any) -> str:
    return words(Message("", (one, several), {"n": n, **arguments}))


def id_of(text: str | None) -> str | None:
    """None for text that is no message of ours, such as a sentence stored by an earlier release."""
    return text.id if isinstance(text, Message) else None


def words(text: str) -> str:
    """A message in the language being spoken. Other text stays as it is."""
    return _filled(text.id, text.templates, text.arguments, language()) if isinstance(text, Message) else text


def words_in(data: Any) -> Any:
    """The same for every message in what is to become JSON."""
    if isinstance(data, dict):
        return {key: words_in(value) for key, value in data.items()}
    return [words_in(item) for item in data] if isinstance(data, list | tuple) else words(data)


def stored(value: Any) -> Any:
    """A message as JSON holds it. Other text stays as it is."""
    if isinstance(value, Message):
        arguments = {name: stored(argument) for name, argument in value.arguments.items()}
        return {"id": value.id, "templates": list(value.templates), "arguments": arguments}
    return [stored(item) for item in value] if isinstance(value, tuple) else value


def restored(value: Any) -> Any:
    if isinstance(value, dict):
        arguments = {name: restored(argument) for name, argument in value["arguments"].items()}
        return Message(value["id"], tuple(value["templates"]), arguments)
    return tuple(map(restored, value)) if isinstance(value, list) else value


def forms_of(template: str) -> dict[str, str]:
    """A noun's forms by name, where the plain one has none. A sentence has only that."""
    if not template.startswith("="):
        return {"": template}
    return {name: text for name, _, text in (form.partition("=") for form in template.split("|"))}


def _kept(value: Any) -> Any:
    """Only what can be pickled and stored: text, numbers, messages and tuples of those."""
    if isinstance(value, str | int | float):
        return value
    return tuple(map(_kept, value)) if isinstance(value, list | tuple | Iterator) else str(value)


@lru_cache(maxsize=4096)
def _pieces(template: str, form: str) -> list[tuple[str, str | None, str | None, str | None]]:
    forms = forms_of(template)
    return list(Formatter().parse(forms.get(form, forms[""])))


def _filled(id: str, templates: tuple[str, ...], arguments: Mapping[str, Any], code: str, form: str = "") -> str:
    known, (one, *plural) = catalogue(code), templates
    if not plural:
        template = known.pgettext(id, one) if id else known.gettext(one)
    else:
        several, n = plural[0], arguments["n"]
        template = known.npgettext(id, one, several, n) if id else known.ngettext(one, several, n)
    parts = []
    for text, name, how, conversion in _pieces(template, form):
        parts.append(text)
        if name:
            shown = repr(arguments[name]) if conversion == "r" else _shown(arguments[name], how or "", code)
            parts.append(shown[:1].upper() + shown[1:] if conversion == "c" else shown)
    return "".join(parts)


def _shown(value: Any, how: str, code: str) -> str:
    if isinstance(value, Message):
        return value if code == ENGLISH and not how else _filled(value.id, value.templates, value.arguments, code, how)
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        is_form = how not in ("or", *_SEPARATORS)
        return _listed([_shown(item, how if is_form else "", code) for item in value], how, code)
    if how == "words":
        names = _shown(_NUMBERS, "", code).split(",")
        return names[value] if value < len(names) else str(value)
    if code == ENGLISH or (isinstance(value, int) and not how):
        return format(value, how)
    from babel.numbers import format_decimal

    decimals = "." + "0" * int(how[-2]) if how.endswith("f") and how[-2] != "0" else ""
    return format_decimal(value, f"#,##0{decimals}" if how.endswith("f") else None, locale=code)


def _listed(items: list[str], how: str, code: str) -> str:
    if how in _SEPARATORS:
        return (_shown(_SEMICOLON, "", code) if how == "semicolon" else _SEPARATORS[how]).join(items)
    if code == ENGLISH:
        return (" or " if how == "or" else " and ").join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
    from babel.lists import format_list

    return format_list(items, "or" if how == "or" else "standard", locale=code)


_SEMICOLON = say("semicolon", "; ")
# Beside symbols that are digits, "3 1s" would be hard to read.
_NUMBERS = say(
    "numbers",
    "no,one,two,three,four,five,six,seven,eight,nine,ten,"
    "eleven,twelve,thirteen,fourteen,fifteen,sixteen,seventeen,eighteen,nineteen,twenty",
)
