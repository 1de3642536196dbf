"""Which language a request is answered in.

A page follows `lang`, else the choice that a cookie remembers, else the browser. The API speaks English unless it is
given `lang`, so that a program's answers never depend on who runs it.
"""

from typing import Any

from flask import Flask, Response, jsonify, request
from flask.json.provider import DefaultJSONProvider

from scanner.messages import ENGLISH, FOR_TEMPLATES, LANGUAGES, language, speak, words, words_in
from webui.fields import Language, heed_language, read_request

_COOKIE = "binairo-lang"
_REMEMBERED_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class _WordedJSON(DefaultJSONProvider):
    sort_keys = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return super().dumps(obj if language() == ENGLISH else words_in(obj), **kwargs)


def speak_through(app: Flask) -> None:
    """Word every message as it leaves, in JSON and in templates. Call this before adding a hook that may refuse."""
    app.json = _WordedJSON(app)
    app.jinja_env.finalize = words
    app.jinja_env.globals.update(FOR_TEMPLATES, languages=LANGUAGES)
    app.before_request(_choose)
    app.after_request(_label)
    app.teardown_request(lambda _: speak(ENGLISH))
    app.add_url_rule("/api/language", view_func=_switch, methods=["POST"])


def _switch() -> Response:
    read_request(Language)
    return _remembering(jsonify(lang=language()))


def _is_api() -> bool:
    return request.path.startswith("/api/")


def _choose() -> None:
    if not _is_api():
        remembered = request.cookies.get(_COOKIE, "")
        speak(remembered if remembered in LANGUAGES else _preferred())
    if _is_api() or request.args.get("lang") in LANGUAGES:  # other sites add a `lang` of their own to links
        heed_language(request.args)


def _preferred() -> str:
    """The region is dropped first, or a browser that asks for de-CH and then en would get English."""
    asked = (tag.split("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return next((code for code in asked if code in LANGUAGES), ENGLISH)


def _label(response: Response) -> Response:
    if request.endpoint != "static":
        response.content_language.add(language())
        if not _is_api():
            response.vary.update(("Accept-Language", "Cookie"))
    return _remembering(response) if not _is_api() and request.args.get("lang") in LANGUAGES else response


def _remembering(response: Response) -> Response:
    path = request.script_root or "/"
    response.set_cookie(_COOKIE, language(), _REMEMBERED_SECONDS, path=path, httponly=True, samesite="Lax")
    return response
