"""Every failure, translated once: JSON for the API and a page for the rest."""

from flask import Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from scanner.errors import NoPuzzleError, ScannerError, TooLargeError, UnreadableError
from scanner.limits import MAX_PICTURE_BYTES
from scanner.messages import Message, say
from scanner.model import Failure, Report
from webui.fields import MAX_FIELD_BYTES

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
    413: say(
        "request-too-large",
        "The request is too large: the limit for anything but a file is {limit} kB. Upload the puzzles as a file.",
        limit=MAX_FIELD_BYTES // 1000,
    ),
    500: say("server-fault", "The scanner failed, through no fault of yours. Its log has the details."),
}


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
    response = _respond(status, _described(error), _CODE_OF_STATUS.get(status, "server"))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _described(error: HTTPException) -> str:
    """Werkzeug's own descriptions are English, and of no use to whoever reads the page."""
    if isinstance(error.description, Message):
        return error.description
    if error.code == 413 and not 0 < (request.content_length or 0) <= MAX_BODY_BYTES:
        return TOO_LARGE
    return _WORDS_OF_STATUS.get(error.code or 500) or say(
        "request-refused",
        "The request could not be taken (status {status}). Reload the page and try again.",
        status=error.code,
    )


def _respond(status: int, message: str, code: str) -> Response:
    """An error has the shape of a report, so that one parser reads every answer."""
    if request.path.startswith("/api/"):
        return make_response(Report("", error=Failure(code, message)).to_dict(), status)
    return make_response(render_template("problem.html", message=message), status)
