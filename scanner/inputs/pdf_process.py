"""The process in which PDFium runs. It exchanges pickles with `pdf` on its standard streams, and holds itself to
the limits of each job, so that they hold even if its parent is killed.
"""

import io
import os
import pickle
import sys
import threading
import time
from contextlib import closing, suppress
from typing import Any

import pypdfium2 as pdfium

from scanner.inputs.pdf_pages import Pdf, contents, render

_WATCH_SECONDS = 0.05
_WATCHES_A_SIGN_OF_LIFE = 10
_BLOCK_BYTES = 32_768


class _Parent:
    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # whatever a library prints is no message
        self._sending = threading.Lock()

    def send(self, kind: str, content: object = None) -> None:
        with self._sending:
            try:
                pickle.dump((kind, content), self._pipe, pickle.HIGHEST_PROTOCOL)
                self._pipe.flush()
            except OSError:  # it has gone
                os._exit(0)

    def receive(self) -> Any:
        with suppress(EOFError, pickle.UnpicklingError):
            return pickle.load(sys.stdin.buffer)
        os._exit(0)


class _ParentsFile(io.RawIOBase):
    def __init__(self, parent: _Parent, size: int) -> None:
        self._parent, self._size, self._position = parent, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._parent.send("read", (self._position, len(buffer)))
        data = self._parent.receive()
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


def _watch(parent: _Parent, done: threading.Event, seconds: float, most_bytes: int) -> None:
    """Counts processor time, so that a busy machine refuses no more than an idle one."""
    started, watches = time.process_time(), 0
    while not done.wait(_WATCH_SECONDS):
        import psutil  # only now, since most jobs are done by this time

        if time.process_time() - started > seconds or psutil.Process().memory_info().rss > most_bytes:
            parent.send("over")
            os._exit(0)
        watches += 1
        if watches % _WATCHES_A_SIGN_OF_LIFE == 0:
            parent.send("busy")


def main() -> None:
    parent, pdf = _Parent(), None
    while True:
        job, number, size, seconds, most_bytes = parent.receive()
        done = threading.Event()
        watcher = threading.Thread(target=_watch, args=(parent, done, seconds, most_bytes), daemon=True)
        watcher.start()
        outcome = "done"
        result: object = None
        try:
            if pdf is not None and job != "open":
                with closing(pdf[number - 1]) as page:
                    result = (contents if job == "page" else render)(page, size)
            else:
                if pdf is not None:
                    pdf.close()
                pdf = Pdf(io.BufferedReader(_ParentsFile(parent, size), _BLOCK_BYTES))
                result = len(pdf)
        except pdfium.PdfiumError as error:
            is_locked = job == "open" and any(word in str(error).lower() for word in ("password", "security"))
            outcome = "locked" if is_locked else "damaged"
        except MemoryError:
            outcome = "over"
        done.set()
        watcher.join()
        parent.send(outcome, result)


if __name__ == "__main__":
    main()
