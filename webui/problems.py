"""Every failure, translated once: JSON for the API and a page for the rest."""

from typing import Any

from flask import Response, current_app, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from scanner.errors import NoPuzzleError, ScannerError, TooLargeError, UnreadableError
from scanner.limits import MAX_PICTURE_BYTES
from scanner.messages import Message, say
from scanner.model import Failure, Report

# Room for the rest of a form beside a file of the greatest size.
MAX_BODY_BYTES = MAX_PICTURE_BYTES + 1_000_000
TOO_LARGE = say(
    "upload-too-large",
    "The upload is too large: the limit is {limit} MB. Send a smaller file.",
    limit=MAX_PICTURE_BYTES // 1000000,
)

STATUS_OF_CODE = {"usage": 400, "too-large": 413, "unreadable": 415, "no-puzzle": 422, "output": 422}
_CODE_OF_STATUS = {
    400: "usage",
    403: "forbidden",
    404: "not-found",
    405: "usage",
    413: "too-large",
    429: "busy",
    503: "busy",
}
_WORDS_OF_STATUS = {
    404: say("not-found", "There is nothing at this address. Check its spelling."),
    405: say("wrong-method", "This address does not take that method; the Allow header lists those that it does."),
    500: say("server-fault", "The scanner failed, through no fault of yours. Its log has the details."),
}


def error_body(status: int, message: str, code: str | None = None) -> dict[str, Any]:
    """An error has the shape of a report, so that one parser reads every answer."""
    failure = Failure(code or _CODE_OF_STATUS.get(status, "server"), message)
    return Report(source="", error=failure).to_dict()


def refuse_if_empty(report: Report) -> Report:
    """Raise the error of a report that holds no puzzle."""
    if report.error and not report.puzzles:
        kinds = {kind.code: kind for kind in (NoPuzzleError, TooLargeError, UnreadableError)}
        raise kinds[report.error.code](report.error.message)
    return report


def from_scanner_error(error: ScannerError) -> Response:
    return _respond(STATUS_OF_CODE.get(error.code, 400), str(error), error.code)


def from_http_error(error: HTTPException) -> Response:
    status = error.code or 500
    message = _too_large() if status == 413 else _WORDS_OF_STATUS.get(status) or _described(error)
    response = _respond(status, message)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _described(error: HTTPException) -> str:
    """Werkzeug's own descriptions are English, and of no use to whoever reads the page."""
    if isinstance(error.description, Message):
        return error.description
    return say(
        "request-refused",
        "The request could not be taken (status {status}). Reload the page and try again.",
        status=error.code,
    )


def _too_large() -> str:
    if (request.content_length or MAX_BODY_BYTES + 1) > MAX_BODY_BYTES:
        return TOO_LARGE
    limit = current_app.config["MAX_FORM_MEMORY_SIZE"] // 1000
    return say(
        "request-too-large",
        "The request is too large: the limit for anything but a file is {limit} kB. Upload the puzzles as a file.",
        limit=limit,
    )


def _respond(status: int, message: str, code: str | None = None) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error_body(status, message, code)), status)
    return make_response(render_template("problem.html", message=message), status)
