"""The title, number, difficulty or date printed beside a grid.

Words come from a PDF's text layer or from Tesseract. They are placed in the grid's own frame, where it spans 0 to 1
both ways, and gathered into lines and blocks. Paragraphs of instructions are dropped, and the nearest block wins.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.geometry import Box, Mesh, Point, corners_of
from scanner.inputs.ocr import can_ocr, sparse_words
from scanner.inputs.page import Page, Word, bounds
from scanner.inputs.words import tidy_words

# In sides of the grid.
_NEAR = 0.3
_FAR = 1.0
_EDGE = 0.02
_OCR_REGION: Box = (-0.25, -0.75, 1.25, 1.3)

_OCR_SIDE = 800  # pixels across the grid: makes a newspaper's small print about as tall as Tesseract likes
_OCR_CONFIDENCE = 70
_PROSE_WORDS = 18  # more than this on three or more lines is a paragraph
_SENTENCE_WORDS = 7  # and so is more than this with a full stop
_SENTENCE_END = re.compile(r"[^\W\d_]{4}[.!](\s[^\W\d]|$)")
_ILLEGIBLE = "\ufffd"  # stands for a word that Tesseract is unsure of: it still shows where a paragraph runs
_MOST_WORDS = 3_000


@dataclass(frozen=True)
class _Text:
    words: str
    box: Box
    lines: int = 1

    @property
    def line_height(self) -> float:
        return (self.box[3] - self.box[1]) / self.lines


def caption_for(page: Page, mesh: Mesh, other_meshes: Sequence[Mesh], *, ocr: bool) -> str | None:
    """The words that belong to one grid of a page. With `ocr`, a page without a text layer is read by Tesseract."""
    if not page.words and not (ocr and can_ocr()):
        return None
    to_grid = cv2.getPerspectiveTransform(np.array(corners_of(mesh), "f4"), np.array(_corners((0, 0, 1, 1)), "f4"))

    def placed(points: Sequence[Point]) -> Box:
        return bounds(cv2.perspectiveTransform(np.array([points], "f8"), to_grid)[0].tolist())

    grids = [(0.0, 0.0, 1.0, 1.0), *(placed(corners_of(other)) for other in other_meshes if other != mesh)]
    if page.words:
        words = [Word(word.text, placed(_corners(word.box))) for word in page.words]
    else:
        words = _recognise(page, to_grid, [mesh, *other_meshes])
    outside = [word for word in words if not any(_holds(grid, word.box) for grid in grids)]
    chosen = _choose(_blocks(_lines(outside[:_MOST_WORDS])), grids)
    return tidy_words(" · ".join(block.words for block in chosen))


def _corners(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _holds(grid: Box, box: Box) -> bool:
    """Also a word that only reaches into the grid: a text layer may run the clues of two grids together."""
    return _share_columns(grid, box) and box[1] < grid[3] - _EDGE and grid[1] + _EDGE < box[3]


def _share_columns(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2]


def _lines(words: Sequence[Word]) -> list[_Text]:
    """Words that stand level and close, without the numbers that only label rows and columns."""
    lines: list[_Text] = []
    for word in sorted(words, key=lambda word: word.box[0]):
        text, (left, top, _, bottom) = _Text(word.text, word.box), word.box
        for index, line in enumerate(lines):
            is_level = line.box[1] < (top + bottom) / 2 < line.box[3] or top < (line.box[1] + line.box[3]) / 2 < bottom
            if is_level and left - line.box[2] < 1.2 * max(line.line_height, text.line_height):
                lines[index] = _Text(f"{line.words} {word.text}", bounds([*_corners(line.box), *_corners(word.box)]))
                break
        else:
            lines.append(text)
    return [
        line
        for line in lines
        if any(char.isalnum() or char in (_ILLEGIBLE, "★") for char in line.words) and not _is_label(line, lines)
    ]


def _is_label(line: _Text, lines: Sequence[_Text]) -> bool:
    def is_short(text: _Text) -> bool:
        return all(len(word) <= 2 for word in text.words.split())

    middle = (line.box[1] + line.box[3]) / 2
    level = (other for other in lines if other.box[1] < middle < other.box[3] and -0.2 < other.box[0] < 1)
    return is_short(line) and sum(len(other.words.split()) for other in level if is_short(other)) >= 4


def _blocks(lines: Sequence[_Text]) -> list[_Text]:
    """Lines that follow one another closely. A paragraph is dropped, but a larger heading above it is kept."""
    stacks: list[list[_Text]] = []
    for line in sorted(lines, key=lambda line: line.box[1]):
        for stack in stacks:
            last = stack[-1]
            if _share_columns(last.box, line.box) and line.box[1] - last.box[3] < 0.9 * last.line_height:
                stack.append(line)
                break
        else:
            stacks.append([line])
    return [block for stack in stacks if (block := _caption_in(stack))]


def _caption_in(stack: Sequence[_Text]) -> _Text | None:
    """The block as large as the stack, with only the words that are no instructions."""
    lines = [line.words for line in stack]
    text = " ".join(lines)
    if len(text.split()) > (_PROSE_WORDS if len(lines) > 2 else _SENTENCE_WORDS if _SENTENCE_END.search(text) else 99):
        lines = lines[:1] if len(lines[0]) < 0.7 * max(map(len, lines)) else []
    legible = [line for line in lines if 2 * line.count(_ILLEGIBLE) < len(line.split())]
    box = bounds(corner for line in stack for corner in _corners(line.box))
    return _Text(" · ".join(legible).replace(_ILLEGIBLE, ""), box, len(stack)) if legible else None


def _gap(block: _Text, grid: Box, is_above: bool) -> float:
    """How far above or below a grid a block stands; infinite where it is not on that side."""
    gap = grid[1] - block.box[3] if is_above else block.box[1] - grid[3]
    return gap if gap > -block.line_height / 2 and _share_columns(block.box, grid) else float("inf")


def _choose(blocks: Sequence[_Text], grids: Sequence[Box]) -> list[_Text]:
    """Words between two grids go with the side that the page prefers. `grids[0]` is the one in question."""

    def nearest(grid: Box, is_above: bool, reach: float) -> _Text | None:
        block = min(blocks, key=lambda block: _gap(block, grid, is_above), default=None)
        if block is None or (gap := _gap(block, grid, is_above)) > max(reach, 2 * block.line_height):
            return None
        return None if any(_gap(block, other, is_above) < gap for other in grids) else block

    captioned = {side: sum(bool(nearest(grid, side, _NEAR)) for grid in grids) for side in (True, False)}
    prefers_above = captioned[True] >= captioned[False]
    chosen: list[_Text] = []
    for is_above in (True, False):
        block = nearest(grids[0], is_above, _FAR if is_above else _NEAR / 2)
        is_taken = is_above != prefers_above and any(nearest(g, prefers_above, _NEAR) is block for g in grids[1:])
        is_page_number = block and not is_above and block.words.isdigit() and chosen
        if block and not is_taken and not is_page_number:
            chosen.append(block)
    if len(grids) > 1 and all(block.box[1] > 0 for block in chosen):  # a heading over several grids belongs to them all
        top = min(grid[1] for grid in grids)
        headings = [block for block in blocks if top - _NEAR < block.box[3] <= top]
        chosen = headings + chosen if len(headings) == 1 else chosen
    return chosen


def _recognise(page: Page, to_grid: np.ndarray, meshes: Sequence[Mesh]) -> list[Word]:
    """The words that Tesseract finds around the straightened grid."""
    words = []
    for word, confidence in sparse_words(_surroundings(page, to_grid, meshes)):
        is_sure = confidence >= _OCR_CONFIDENCE
        if sum(map(str.isalnum, word.text)) >= (1 if is_sure else 3):
            corners = ((_OCR_REGION[0] + x / _OCR_SIDE, _OCR_REGION[1] + y / _OCR_SIDE) for x, y in _corners(word.box))
            words.append(Word(word.text if is_sure else _ILLEGIBLE, bounds(corners)))
    # A line that runs out of the region belongs to something wider than this puzzle.
    cut = [word.box for word in words if word.box[0] < _OCR_REGION[0] + _EDGE or word.box[2] > _OCR_REGION[2] - _EDGE]
    words = [Word(_ILLEGIBLE, word.box) if _is_level(word.box, cut) else word for word in words]
    # Specks and rules come back as stray letters: trust a short word only level with a real one.
    real = [word.box for word in words if re.search(r"\w{4}|\d\d", word.text)]
    return [word for word in words if word.text == _ILLEGIBLE or _is_level(word.box, real)]


def _is_level(box: Box, others: Iterable[Box]) -> bool:
    return any(other[1] < (box[1] + box[3]) / 2 < other[3] for other in others)


def _surroundings(page: Page, to_grid: np.ndarray, meshes: Sequence[Mesh]) -> np.ndarray:
    """The straightened paper around a grid: grey, evenly lit, dark on light, with every grid painted out."""
    left, top, right, bottom = _OCR_REGION
    to_region = np.array([[_OCR_SIDE, 0, -left * _OCR_SIDE], [0, _OCR_SIDE, -top * _OCR_SIDE], [0, 0, 1]]) @ to_grid
    to_frame = np.diag([page.size[0] / page.pixels.shape[1], page.size[1] / page.pixels.shape[0], 1])
    size = round((right - left) * _OCR_SIDE), round((bottom - top) * _OCR_SIDE)
    grey = cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)
    region = cv2.warpPerspective(grey, to_region @ to_frame, size, borderMode=cv2.BORDER_REPLICATE)
    paper = cv2.resize(cv2.medianBlur(region[::8, ::8].copy(), 31), size)
    contrast = cv2.subtract(cv2.divide(cv2.absdiff(region, paper), cv2.max(paper, 96), scale=550), 60)  # no creases
    for mesh in meshes:
        rim = [*mesh[0], *(row[-1] for row in mesh), *mesh[-1][::-1], *(row[0] for row in mesh[::-1])]
        outline = cv2.perspectiveTransform(np.array([rim], "f8"), to_region).clip(-1e5, 1e5).astype("i4")
        cv2.fillPoly(contrast, outline, 0)
        cv2.polylines(contrast, outline, True, 0, _OCR_SIDE // 60)
    return 255 - contrast
