"""Run a command in a process of its own and measure it. Needs Linux or macOS."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass

BINAIRO = (sys.executable, "-c", "import sys; from scanner.cli import main; sys.exit(main())")

# A child's peak memory starts from its parent's, so a small launcher stands between the benchmark and the command.
_LAUNCHER = """
import json, resource, subprocess, sys, time
if cap := int(sys.argv[1]):
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
started = time.perf_counter()
run = subprocess.run(sys.argv[2:], capture_output=True, text=True)
seconds, usage = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(json.dumps([run.returncode, run.stdout, run.stderr, seconds, usage.ru_utime + usage.ru_stime, megabytes]))
"""


@dataclass(frozen=True)
class Run:
    exit_code: int
    stdout: str
    stderr: str
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: Sequence[object], *, memory_cap: int = 0) -> Run:
    """`memory_cap` limits the address space, in bytes."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, str(memory_cap), *map(str, command)]
    return Run(*json.loads(subprocess.run(launcher, capture_output=True, check=True).stdout))
