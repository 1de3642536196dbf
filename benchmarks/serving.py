"""Many uploads from several clients to a loopback server: every result must be right, and its memory flat.

python -m benchmarks.serving [--uploads 1000] [--clients 8]
"""

import argparse
import http.client
import io
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
FLAT_GROWTH = 1.10  # of the last quarter's memory over the second's; the first is spent warming up


@dataclass(frozen=True)
class Outcome:
    report: Any
    seconds: float
    megabytes: float


@contextmanager
def server(queue: int) -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "scanner", "serve", "--port", "0", "--queue", str(queue)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = re.search(r":(\d+)/", process.stdout.readline())
            if not address:
                sys.exit("The server did not start.")
            yield int(address[1]), psutil.Process(process.pid)
        finally:
            process.terminate()


def upload(port: int, process: psutil.Process, picture: Path) -> Outcome:
    boundary, body = encode_multipart({"file": FileStorage(io.BytesIO(picture.read_bytes()), picture.name)})
    started = time.perf_counter()
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request("POST", "/api/scan", body, {"Content-Type": f'multipart/form-data; boundary="{boundary}"'})
        report = json.load(connection.getresponse())
    seconds = time.perf_counter() - started
    # On Windows a virtual environment's Python is a launcher, and the server is its child.
    return Outcome(report, seconds, sum(each.memory_info().rss for each in (process, *process.children())) / 1e6)


def matches_label(report: Any, label: Any) -> bool:
    return [puzzle["solution"] for puzzle in report["puzzles"]] == [puzzle["solution"] for puzzle in label["puzzles"]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=1000)
    parser.add_argument("--clients", type=int, default=8)
    arguments = parser.parse_args()
    if arguments.uploads < 8 or arguments.clients < 1:
        parser.error("give at least 8 uploads and 1 client")
    labels = [json.loads(line) for line in (SAMPLES / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    pictures = {SAMPLES / label["file"]: label for label in labels if not label["file"].endswith(".txt")}
    order = [list(pictures)[index % len(pictures)] for index in range(arguments.uploads)]

    with server(queue=arguments.clients) as (port, process), ThreadPoolExecutor(arguments.clients) as clients:
        upload(port, process, order[0])
        alone = {picture: upload(port, process, picture) for picture in pictures}
        started = time.perf_counter()
        outcomes = list(clients.map(lambda picture: upload(port, process, picture), order))
        seconds = time.perf_counter() - started

    wrong = sum(
        outcome.report != alone[picture].report or not matches_label(outcome.report, pictures[picture])
        for picture, outcome in zip(order, outcomes, strict=True)
    )
    quarter = len(outcomes) // 4
    memory = [statistics.median(each.megabytes for each in outcomes[n * quarter : (n + 1) * quarter]) for n in range(4)]
    waits = statistics.quantiles((outcome.seconds for outcome in outcomes), n=20)
    alone_seconds = statistics.mean(outcome.seconds for outcome in alone.values())
    print(f"{len(order)} uploads of {len(pictures)} pictures from {arguments.clients} clients")
    print(f"wrong results   {wrong} (unlike the label, or unlike the same picture's report alone)")
    print(f"uploads/s       {len(order) / seconds:.1f}; one client alone {1 / alone_seconds:.1f}")
    print(f"wait            median {waits[9]:.2f} s, 95th percentile {waits[18]:.2f} s; alone {alone_seconds:.2f} s")
    print(f"memory, MB      {', '.join(f'{each:.0f}' for each in memory)} (the median of each quarter)")
    print(f"growth          {memory[3] / memory[1]:.2f} from second quarter to last; flat is at most {FLAT_GROWTH}")
    return int(wrong > 0 or memory[3] / memory[1] > FLAT_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
