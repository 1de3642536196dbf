"""Errors that name a cause and a remedy. The command and the web page each translate them once."""

from scanner.messages import say


class ScannerError(Exception):
    """Base of every error that the library raises on purpose. Its text, a `Message`, is meant for the user."""

    code = "error"
    exit_code = 3

    def __init__(self, message: str, template: str | None = None, /, **arguments: object) -> None:
        """Takes a message, or what `say` makes one of: its id, its template and the arguments."""
        super().__init__(say(message, template, **arguments) if template else message)


class UnreadableError(ScannerError):
    """The input is missing, damaged, or of no kind that we read."""

    code = "unreadable"


class TooLargeError(ScannerError):
    """The input is past one of `scanner.limits`."""

    code = "too-large"


class NoPuzzleError(ScannerError):
    """The input was read and holds no Binairo puzzle."""

    code = "no-puzzle"


class OutputError(ScannerError):
    """A result could not be written, or the chosen format cannot hold it."""

    code = "output"


class UsageError(ScannerError, ValueError):
    """An argument is malformed or asks for the impossible."""

    code = "usage"
    exit_code = 2
