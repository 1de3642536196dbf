"""Child processes that are slow to start, and so are kept for the next job. Each serves one thread at a time.

Not by `multiprocessing`, which would run the caller's script again and allows its workers no children.
"""

import atexit
import os
import subprocess
from collections import defaultdict
from contextlib import suppress
from typing import Any

_idle: dict[tuple[int, Any], list[Any]] = defaultdict(list)  # by owner too, since a fork must not use its parent's


def take(command: tuple[str, ...], stderr: int | None = None, **environment: str) -> Any:
    """An idle child, or a new one. In a session of its own it leaves Ctrl-C to us; it must end when its input does."""
    with suppress(IndexError):
        while (child := _idle[os.getpid(), command].pop()).poll() is not None:
            stop(child)
        return child
    pipe, env = subprocess.PIPE, os.environ | environment
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr, env=env, start_new_session=True)


def keep(child: Any) -> None:
    _idle[os.getpid(), child.args].append(child)


def stop(child: Any) -> None:
    with suppress(OSError), child:
        child.kill()


@atexit.register
def _stop_idle() -> None:
    for (owner, _), children in _idle.items():
        for child in children if owner == os.getpid() else ():
            stop(child)
