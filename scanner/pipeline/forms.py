"""What was typed onto a PDF, or drawn as an entry by us, looks like print. The file says that it is the player's."""

from dataclasses import replace

import numpy as np

from scanner.inputs.page import Page
from scanner.vision.seen import Mark, Marks, SeenGrid

_CHANCES = dict.fromkeys("0OoMm", (1.0, 0.0, 0.0)) | dict.fromkeys("1XxSs", (0.0, 1.0, 0.0))
_INK = 60  # grey levels from the paper
_RIM = 0.2  # of a cell's side, where its lines and signs may lie


def without_symbols(page: Page) -> Page:
    """For the reader, which need not see the typed symbols that the file spells out, however small or odd they look."""
    if page.beneath is None:
        return page
    pixels, scale = page.beneath.copy(), np.divide(page.pixels.shape[1::-1], page.size)
    for word in page.typed:
        if word.text not in _CHANCES:
            box = _within(*np.reshape(word.box, (2, 2)) * scale)
            pixels[box] = page.pixels[box]
    return replace(page, pixels=pixels)


def with_typed_entries(seen: SeenGrid, page: Page) -> SeenGrid:
    """The typed marks as entries, unless there is no clue beside them: then the clues were typed in too."""
    beneath = (page.pixels if page.beneath is None else page.beneath)[..., 1].astype(np.int16)
    added, other_text = (np.abs(shown.pixels[..., 1] - beneath) > _INK for shown in (page, without_symbols(page)))
    scale = np.divide(beneath.shape[::-1], page.size)
    middles = np.reshape([word.box for word in page.typed], (-1, 2, 2)).mean(axis=1) * scale
    mesh = np.array(seen.mesh) * scale
    typed: dict[tuple[int, int], tuple[set[str], bool]] = {}
    for row, column in np.ndindex(len(mesh) - 1, len(mesh[0]) - 1):
        corners = mesh[row : row + 2, column : column + 2].reshape(4, 2)
        low, high = corners.min(axis=0), corners.max(axis=0)
        texts = {page.typed[at].text for at in np.flatnonzero(((low <= middles) & (middles < high)).all(axis=1))}
        inner = _within(low + _RIM * (high - low), high - _RIM * (high - low))
        if texts or other_text[inner].any():
            typed[row, column] = texts, bool(added[_within(low, high)].any() and beneath[inner].std() > _INK / 4)
    if not typed:
        return seen
    by_hand = bool(seen.marked - typed.keys() or seen.walls)

    def amended(marks: Marks) -> Marks:
        return tuple(
            tuple(_entry(mark, *typed[r, c], by_hand) if (r, c) in typed else mark for c, mark in enumerate(row))
            for r, row in enumerate(marks)
        )

    return replace(seen, marks=amended(seen.marks), alternatives=tuple(map(amended, seen.alternatives)), shadings=())


def _entry(mark: Mark, texts: set[str], has_print: bool, by_hand: bool) -> Mark:
    """One symbol is taken from the file. Anything else is as the reader saw it, and in doubt if that saw nothing."""
    if has_print:
        return replace(mark, doubtful=True)
    if len(texts) == 1 and (chances := _CHANCES.get(min(texts))):
        return Mark(chances, by_hand)
    return replace(mark, doubtful=True) if mark.symbol == "." else replace(mark, by_hand=by_hand)


def _within(low: np.ndarray, high: np.ndarray) -> tuple[slice, slice]:
    (left, top), (right, bottom) = np.clip([low, high], 0, None).astype(int)
    return slice(top, bottom), slice(left, right)
