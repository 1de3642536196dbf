"""The live view, a frame at a time: look, add the reading to those before it, and capture once they agree.

Nothing is kept here between frames. Each step takes the `Watch` that the last one gave.
"""

from dataclasses import dataclass, replace

import numpy as np

from scanner.model import Puzzle
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.scanning import puzzle_of
from scanner.pipeline.settling import is_puzzle, most_lawful, transcribe
from scanner.pipeline.sources import Found
from scanner.vision.live import frames
from scanner.vision.live.advice import Advice, sharpness
from scanner.vision.live.following import Landmark
from scanner.vision.live.merging import is_same_puzzle, merged
from scanner.vision.seen import SeenGrid

SPAN = 8  # frames for which a reading counts
_FEWEST = 3  # readings for a capture
_PATIENCE = 6  # readings, after which a doubt that no longer shrinks is the paper's own
_MOST_DOUBTS = 0.1  # for each cell, in such a capture
_STUCK = 15  # frames, after which a few cells that stay hidden are taken for a blot or a tear
_MOST_HIDDEN = 3
_FOLLOWED = 4  # frames from one search, so that a poor mesh does not last


@dataclass(frozen=True)
class Glimpse:
    """One frame's reading of a whole grid. `size` is the frame's width and height."""

    frame: int
    size: tuple[int, int]
    sharpness: float
    seen: SeenGrid


@dataclass(frozen=True, eq=False)
class Watch:
    """What the frames have shown of one puzzle, first seen in frame `since`. `searched` is the landmark's frame."""

    glimpses: tuple[Glimpse, ...] = ()
    landmark: Landmark | None = None
    searched: int = 0
    since: int = 0

    @property
    def best(self) -> Glimpse:
        """The sharpest of those with the least in the way."""
        return max(self.glimpses, key=lambda glimpse: (-_hidden(glimpse.seen), glimpse.sharpness))

    def reading(self, on: Glimpse | None = None) -> SeenGrid:
        """All of them together, as they lie in one of them: by default, the best."""
        return merged((on or self.best).seen, [glimpse.seen for glimpse in self.glimpses])

    def puzzle(self, on: Glimpse | None = None) -> Puzzle:
        seen, size = self.reading(on), (on or self.best).size
        puzzle = puzzle_of(Found(replace(transcribe(seen), picture_size=size), seen), ScanOptions())
        assert puzzle
        return puzzle

    def knows(self, seen: SeenGrid) -> bool:
        return bool(self.glimpses) and is_same_puzzle(self.glimpses[-1].seen, seen)


@dataclass(frozen=True, eq=False)
class Step:
    """What came of one frame. `mesh` lies in that frame, and `is_whole` says that its reading is in the `watch`."""

    watch: Watch
    advice: Advice
    mesh: np.ndarray | None = None
    is_whole: bool = False

    @property
    def is_captured(self) -> bool:
        return self.advice == Advice.DONE


def step(watch: Watch, pixels: np.ndarray, frame: int, wants_answer: bool = False) -> Step:
    """Take in an RGB frame. Frames are numbered upwards. An answer does not wait for doubts that it can do without."""
    watch = replace(watch, glimpses=tuple(each for each in watch.glimpses if 0 < frame - each.frame < SPAN))
    sight = frames.follow(pixels, watch.landmark) if watch.landmark and frame - watch.searched <= _FOLLOWED else None
    seen = most_lawful(sight.seen) if sight and sight.seen else None
    if not (sight and seen and watch.knows(seen)):  # another puzzle may have other edges, however alike its lines
        sight = frames.search(pixels)
        if not sight.seen:
            return Step(watch, sight.advice, sight.mesh)
        seen = most_lawful(sight.seen)
        if not is_puzzle(transcribe(seen), seen):
            return Step(watch, Advice.OTHER, sight.mesh)
        if not watch.knows(seen):
            watch = Watch(since=frame)
        elif _is_even_square(seen):  # only now, for following would repeat a single search's mistake about the size
            watch = replace(watch, landmark=Landmark.of(pixels, np.array(seen.mesh)), searched=frame)
    height, width = pixels.shape[:2]
    glimpse = Glimpse(frame, (width, height), sharpness(pixels, np.array(seen.mesh)), seen)
    watch = replace(watch, glimpses=(*watch.glimpses, glimpse))
    return Step(watch, Advice.DONE if _is_settled(watch, wants_answer) else sight.advice, sight.mesh, is_whole=True)


def _is_settled(watch: Watch, wants_answer: bool) -> bool:
    if len(watch.glimpses) < _FEWEST:
        return False
    reading = watch.reading()
    if not (doubts := _doubts(reading)) or (wants_answer and watch.puzzle().certain):
        return True
    if len(watch.glimpses) < _PATIENCE or doubts > _MOST_DOUBTS * sum(map(len, reading.marks)):
        return False
    if watch.glimpses[-1].frame - watch.since >= _STUCK:
        return _hidden(reading) <= _MOST_HIDDEN
    # What a hand has only just left may yet clear up.
    is_covered = _hidden(reading) or any(_hidden(glimpse.seen) for glimpse in watch.glimpses[-2:])
    return not is_covered and doubts >= _doubts(Watch(watch.glimpses[:-2]).reading())


def _is_even_square(seen: SeenGrid) -> bool:
    """Any other shape may be a grid with a side under a hand, so each frame must find it by itself."""
    return len(seen.marks) == len(seen.marks[0]) and len(seen.marks) % 2 == 0


def _hidden(seen: SeenGrid) -> int:
    return sum(mark.hidden for row in seen.marks for mark in row)


def _doubts(seen: SeenGrid) -> int:
    return sum(mark.doubtful for row in seen.marks for mark in row) + sum(wall.doubtful for wall in seen.walls)
