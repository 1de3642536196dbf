"""Find where the grids begin and end in rows of cells: margins, gaps, wrapped lines and whole puzzles on a line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import isqrt
from typing import NamedTuple

from scanner.errors import UnreadableError
from scanner.formats.text.cells import BLANKS, EMPTY
from scanner.limits import MAX_SIDE, MIN_SIDE

Size = tuple[int, int]


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


Block = list[Row]


def find_grids(paragraphs: Sequence[Block], size: Size | None) -> list[Block]:
    """The rectangular grids in runs of rows that only empty lines divide. `size` is what a header promised."""
    pieces = [piece for paragraph in paragraphs for piece in _split_at_rules(paragraph)]
    blocks = [block for piece in _join_bands(pieces, size) for block in _cut_margins(piece, size)]
    return [grid for block in _join_bands(blocks, size) for grid in _unwrap(block, size)]


def _width(block: Block) -> int:
    """The length that most rows have."""
    return Counter(len(row.cells) for row in block).most_common(1)[0][0]


def _split_at_rules(block: Block) -> list[Block]:
    """A line of dashes is a row of blanks if it fits the grid, and otherwise a rule."""
    dashed = [set(row.cells) - {EMPTY} == {"-"} for row in block]
    others = [row for row, is_dashed in zip(block, dashed, strict=True) if not is_dashed]
    if not any(dashed):
        return [block]
    if not any(row.cells for row in others):
        return [block] if len(block) > 1 or len(block[0].cells) <= MAX_SIDE else []
    width, used = _width(others) or 1, {cell for row in others for cell in row.cells}
    dash_is_blank = "-" in used or (len(used) <= 2 and not used & {*BLANKS, EMPTY} and len(others) % width != 0)
    slack = 0 if len(others) % width == 0 else 1  # a row of dashes with one too few is ragged, not a rule
    is_rule = [
        is_dashed and not (dash_is_blank and abs(len(row.cells) - width) <= slack)
        for row, is_dashed in zip(block, dashed, strict=True)
    ]
    runs = groupby(zip(block, is_rule, strict=True), key=lambda pair: pair[1])
    pieces = [[row for row, _ in run] for rule, run in runs if not rule]
    return pieces if len(pieces) < 2 or sum(map(len, pieces)) > width else [[row for piece in pieces for row in piece]]


def _join_bands(pieces: Sequence[Block], size: Size | None) -> list[Block]:
    """Join pieces that empty lines cut out of one grid."""

    def full_height(width: int) -> int:
        return size[size[0] == width] if size and width in size else width

    def kind(piece: Block) -> tuple[int, bool]:
        width = _width(piece)
        return width, len(piece) < full_height(width)

    joined: list[Block] = []
    for (width, is_short), run in groupby(pieces, key=kind):
        bands = list(run)
        joined += _stack(bands, full_height(width), size is not None) if is_short and width <= MAX_SIDE else bands
    return joined


def _stack(bands: list[Block], height: int, is_promised: bool) -> list[Block]:
    stacks: list[Block] = [[]]
    for band in bands:
        if len(stacks[-1]) >= height:
            stacks.append([])
        stacks[-1] += band
    if all(len(stack) == height for stack in stacks):
        if not is_promised and len(set(map(len, bands))) == 1 and len(bands[0]) >= MIN_SIDE:
            raise UnreadableError(
                "gap-unclear",
                "Line {line} may start a new puzzle or carry on the one above. "
                "Remove the gap before it, or put the size above each grid, as in '{rows} {height}'.",
                line=bands[1][0].line,
                rows=len(bands[0]),
                height=height,
            )
        return stacks
    is_double_spaced = all(len(band) == 1 for band in bands) and not _side(height)
    return [[row for band in bands for row in band]] if is_double_spaced else bands


def _cut_margins(block: Block, size: Size | None) -> list[Block]:
    """Settle which empty fields are blank cells and which only surround the grids."""
    used = {cell for row in block for cell in row.cells}
    if EMPTY not in used and all(row.cells for row in block):
        return [block]
    if used <= {EMPTY}:
        return [block] if len(block) == _width(block) >= MIN_SIDE else []
    if not used & {*BLANKS, "-1"} and len(used - {EMPTY}) <= 2:
        return _fit(block, size)
    # Blanks are spelled out, so whole empty lines are margin, unless the file spells only some of them.
    runs = [list(run) for filled, run in groupby(block, key=lambda row: any(row.cells)) if filled]
    grids = [grid for run in runs for grid in _split_at_empty_columns(run)]
    if all(len(grid) == _width(grid) for grid in grids):
        return grids
    return [block] if {len(row.cells) for row in block} == {len(block)} else grids


def _split_at_empty_columns(block: Block) -> list[Block]:
    filled = sorted({column for row in block for column, cell in enumerate(row.cells) if cell})
    runs = [[column for _, column in run] for _, run in groupby(enumerate(filled), key=lambda pair: pair[1] - pair[0])]
    if len(runs) == 1 or any(len(run) < MIN_SIDE for run in runs) or len(runs) > MAX_SIDE:
        runs = [filled]
    grids = [[Row(row.line, row.cells[run[0] : run[-1] + 1]) for row in block] for run in runs]
    return [[row for row in grid if any(row.cells)] for grid in grids]


def _fit(block: Block, size: Size | None) -> list[Block]:
    """Place grids in a table whose blanks look like its margins. Squares are tried first, and must fit in one way."""
    lengths = {len(row.cells) for row in block if any(row.cells)}
    filled = [column for row in block for column, cell in enumerate(row.cells) if cell]
    left, right, full = min(filled), max(filled) + 1, max(lengths)
    is_square = lengths == {len(block)}
    if is_square and not size and (left == 0 or any(block[0].cells)):  # a margin would be above and to the left
        return [[_cut(row, 0, full) for row in block]]
    spans = [(0, size[1]), (full - size[1], full)] if size else [(0, full), (0, right), (left, full), (left, right)]
    fits = [
        [[_cut(row, start, end) for row in block[top : top + height]] for top in tops]
        for start, end in dict.fromkeys(spans)
        if 0 <= start <= left and right <= end <= start + MAX_SIDE
        if (tops := _tops(block, height := size[0] if size else end - start))
    ]
    # One stray empty column beside one stray empty row is likelier than a puzzle of odd size with two empty edges.
    fits = [fit for fit in fits if len(fit[0]) % 2 == 0] or fits
    if len(fits) == 1:
        return fits[0]
    is_tight = left == 0 and right == full and any(block[0].cells) and any(block[-1].cells)
    is_even = len(block) % 2 == full % 2 == 0  # else a line of blanks has more likely been lost or added
    if (is_tight and (is_even or len(lengths) > 1)) or len(block) == 1 or full > MAX_SIDE:
        return [block]
    if left > 0 and right < full and not any((*block[0].cells, *block[-1].cells)):  # no puzzle is bare all round
        return _fit([_cut(row, 1, full - 1) for row in block[1:-1]], size)
    raise UnreadableError(
        "margin-unclear",
        "Line {line}: the grid's size cannot be told, since its blanks look like the space around it. "
        "Write them as '.'.",
        line=block[0].line,
    )


def _cut(row: Row, start: int, end: int) -> Row:
    cells = row.cells[start:end]
    return Row(row.line, [*cells, *[EMPTY] * (end - start - len(cells))])


def _tops(block: Block, height: int) -> list[int] | None:
    """Where grids of this height start, if there is just one way to cover the filled rows and keep the grids apart."""
    filled = [index for index, row in enumerate(block) if any(row.cells)]
    earliest = _cover(filled, height, len(block))
    mirrored = _cover([len(block) - 1 - index for index in reversed(filled)], height, len(block))
    latest = [len(block) - height - top for top in reversed(mirrored)]
    return earliest if earliest == latest else None


def _cover(filled: Sequence[int], height: int, length: int) -> list[int]:
    """Cover the filled rows with grids that each start as late as they can; empty where they cannot be covered."""
    tops: list[int] = []
    for index in filled:
        if not tops or index >= tops[-1] + height:
            tops.append(min(index, length - height))
    is_apart = all(below > above + height for above, below in pairwise(tops))
    return tops if is_apart and tops[0] >= 0 else []


def _side(count: int) -> int | None:
    side = isqrt(count)
    return side if side * side == count and side >= MIN_SIDE else None


def _unwrap(block: Block, size: Size | None) -> Iterator[Block]:
    """Rebuild the rows where the line breaks are not the grid's own."""
    lengths = Counter(len(row.cells) for row in block)
    width, total = _width(block), sum(len(row.cells) for row in block)
    if len(lengths) == 1 and size and sorted(size) == sorted((len(block), width)):
        yield block
    elif size and total == size[0] * size[1] and len(block) != size[0]:
        yield _reshape(block, size[1])
    elif size and set(lengths) == {size[0] * size[1]}:
        yield from (_reshape([row], size[1]) for row in block)
    elif _is_a_puzzle_a_line(block):
        yield from (_reshape([row], isqrt(len(row.cells))) for row in block)
    elif (side := _side(total)) and ((width > MAX_SIDE and len(block) < side) or _is_free_flowing(block, lengths)):
        yield _reshape(block, side)
    elif stray := next((row for row in block if len(row.cells) != width), None):
        raise UnreadableError(
            "row-unlike-others",
            "Line {line} has {count} cells where the other rows have {width}. "
            "Give every row the same length, with '.' for each blank.",
            line=stray.line,
            count=len(stray.cells),
            width=width,
        )
    else:
        yield block


def _is_free_flowing(block: Block, lengths: Counter[int]) -> bool:
    """The binoxxo crate ignores line breaks. Where most lines agree in length, the rest are slips instead."""
    is_binoxxo = {cell for row in block for cell in row.cells} <= {"x", "o", "."}
    return is_binoxxo and len(lengths) > 1 and max(lengths.values()) <= len(block) / 2


def _is_a_puzzle_a_line(block: Block) -> bool:
    lengths = {len(row.cells) for row in block}
    if not all(map(_side, lengths)) or lengths == {len(block)}:
        return False
    if len(block) == 1 or max(lengths) > MAX_SIDE:
        return True
    if lengths != {36}:
        return False
    # 36 cells make a 6×6 puzzle or one row of a wide one. The wrong reading nearly always shows three in a row.
    as_puzzles = sum(_triplets(_reshape([row], 6)) for row in block)
    if len(block) < MIN_SIDE or as_puzzles != _triplets(block):
        return len(block) < MIN_SIDE or as_puzzles < _triplets(block)
    raise UnreadableError(
        "line-or-puzzle",
        "Line {line} may be a whole 6x6 puzzle or one row of a wide one. Put the size above it: '6 6' or '{rows} 36'.",
        line=block[0].line,
        rows=len(block),
    )


def _triplets(block: Block) -> int:
    rows = [row.cells for row in block]
    triples = (zip(line, line[1:], line[2:], strict=False) for line in (*rows, *zip(*rows, strict=True)))
    return sum(a == b == c and a in ("0", "1", "o", "●", "○") for line in triples for a, b, c in line)


def _reshape(block: Block, width: int) -> Block:
    flat = [cell for row in block for cell in row.cells]
    return [Row(block[0].line, flat[start : start + width]) for start in range(0, len(flat), width)]
