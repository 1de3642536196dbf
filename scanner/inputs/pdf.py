"""The pages of a PDF. A few bytes can keep PDFium busy for minutes, so it runs in a process that can be killed."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import IO, Any

from scanner import limits
from scanner.errors import TooLargeError, UnreadableError
from scanner.inputs import children
from scanner.inputs.page import Document, Page

RENDERED_SIDE = 2000
_RENDERER = (sys.executable, "-P", "-m", "scanner.inputs.pdf_process")

# Called twice a second while a page takes long. It may raise, which ends the rendering.
WHILE_RENDERING: ContextVar[Callable[[], None]] = ContextVar("while_rendering", default=lambda: None)


class PdfFile(Document):
    """An open PDF. Coordinates are points from the top left of the page as it is shown, cropped and rotated."""

    def __init__(self, stream: IO[bytes], max_pages: int) -> None:
        self._stream = stream
        self._renderer: Any = None
        self._has_toiled = False
        self.count = self._open()
        if self.count > max_pages:
            self.close()
            raise TooLargeError(
                "pdf-too-many-pages",
                "The PDF has {count:,} pages, over the limit of {max_pages:,}; split it.",
                count=self.count,
                max_pages=max_pages,
            )

    def page(self, number: int) -> Page:
        bitmap, size, words, typed, beneath = self._ask("page", number, RENDERED_SIDE)
        return Page(_pixels(*bitmap), size, number, words, typed, beneath and _pixels(*beneath))

    def picture(self, number: int, side: int | None = None) -> Any:
        from PIL import Image

        return Image.fromarray(_pixels(*self._ask("bitmap", number, side or RENDERED_SIDE)))

    def close(self) -> None:
        if self._renderer:  # one that has toiled may hold on to much memory
            (children.stop if self._has_toiled else children.keep)(self._renderer)
        self._renderer = None

    def _open(self) -> int:
        path = os.pathsep.join(map(str, sys.path))
        self._renderer = children.take(_RENDERER, PYTHONPATH=path, OPENBLAS_NUM_THREADS="1")
        return self._ask("open", 0, self._stream.seek(0, os.SEEK_END))

    def _ask(self, job: str, number: int, size: int) -> Any:
        """After any failure the process is ended: PDFium would repeat its last error for the next file."""
        if not self._renderer:
            self._open()
        try:
            outcome, result = self._exchange((job, number, size))
            if outcome != "done":
                raise _refusal(outcome, number)
        except BaseException:
            children.stop(self._renderer)
            self._renderer = None
            raise
        return result

    def _exchange(self, job: tuple[str, int, int]) -> tuple[str, Any]:
        """The outcome and the result. Meanwhile the process reads the file through us, so that it is never copied."""
        with suppress(BrokenPipeError, EOFError, pickle.UnpicklingError):  # it has crashed
            self._send((*job, limits.MAX_PDF_PAGE_SECONDS, limits.MAX_DECODING_BYTES))
            while True:
                match pickle.load(self._renderer.stdout):
                    case "read", (start, count):
                        self._stream.seek(start)
                        self._send(self._stream.read(count))
                    case "busy", _:
                        self._has_toiled = True
                        WHILE_RENDERING.get()()
                    case answer:
                        return answer
        return "damaged", None

    def _send(self, message: object) -> None:
        pickle.dump(message, self._renderer.stdin)
        self._renderer.stdin.flush()


def _pixels(data: bytearray, shape: tuple[int, int, int]) -> Any:
    import numpy as np

    return np.ndarray(shape, np.uint8, data)


def _refusal(outcome: str, number: int) -> Exception:
    """Page 0 stands for opening the file."""
    seconds, megabytes = limits.MAX_PDF_PAGE_SECONDS, limits.MAX_DECODING_BYTES // 1_000_000
    if outcome == "locked":
        return UnreadableError(
            "pdf-locked", "The PDF is locked with a password; open it and save or print a copy without one."
        )
    if outcome == "over" and number:
        return TooLargeError(
            "pdf-page-too-heavy",
            "Drawing page {number} of the PDF is over the limit of {seconds} seconds or {megabytes} MB of "
            "memory; take a screenshot of the puzzle instead.",
            number=number,
            seconds=seconds,
            megabytes=megabytes,
        )
    if outcome == "over":
        return TooLargeError(
            "pdf-too-heavy",
            "Opening the PDF is over the limit of {seconds} seconds or {megabytes} MB of memory; split it.",
            seconds=seconds,
            megabytes=megabytes,
        )
    if number:
        return UnreadableError(
            "pdf-page-damaged", "Page {number} of the PDF is damaged; save or download it again.", number=number
        )
    return UnreadableError("pdf-damaged", "The PDF is damaged, cut short or without pages; save or download it again.")
