"""What the reader's network can say about a cell, a wall and a grid. `models/` trains it to."""

from enum import IntEnum


class Content(IntEnum):
    EMPTY = 0  # or only notes, erasures and show-through
    PRINTED_0 = 1
    PRINTED_1 = 2
    WRITTEN_0 = 3
    WRITTEN_1 = 4
    HIDDEN = 5  # under a finger, a pen or glare
    PRINTED_OTHER = 6  # another digit, a letter or an icon
    WRITTEN_OTHER = 7
    MUDDLE = 8  # crossed out, or a mark of no known shape
    RIM = 9  # a label or a counter beside the puzzle


PRINTED = Content.PRINTED_0, Content.PRINTED_1
WRITTEN = Content.WRITTEN_0, Content.WRITTEN_1
VALUES = tuple(zip(PRINTED, WRITTEN, strict=True))  # a 0, and a 1, in print or by hand
OTHER = Content.PRINTED_OTHER, Content.WRITTEN_OTHER


class Kind(IntEnum):
    """Of a whole grid."""

    DIGITS = 0
    XO = 1
    DISCS = 2
    GREY_TILES = 3
    COLOURED_TILES = 4
    SUN_MOON = 5
    LETTERED = 6  # a sudoku, a calendar or a table
    CROSSWORD = 7
    PATTERN = 8
    REGIONS = 9
    SYMBOLS = 10  # two shapes that are none of the pairs above


TILES = Kind.GREY_TILES, Kind.COLOURED_TILES


class Zero(IntEnum):
    """How the solver writes a 0."""

    RING = 0
    DASH = 1
    DOT = 2


class OnWall(IntEnum):
    NOTHING = 0
    SAME = 1
    DIFFER = 2
    FOREIGN = 3


# A pose is 0 to 3 quarter turns anticlockwise, after a left-right mirroring for poses 4 to 7.
POSES = 8
FLIPPED_POSES = [6, 5, 4, 7, 2, 1, 0, 3], [4, 7, 6, 5, 0, 3, 2, 1]  # of each, flipped top to bottom and left to right
LIKENESS_REACH = 4.0  # the log-odds that two cells are alike is this, less their squared distance

# The network's outputs for each cell. All but the likenesses are logits; a grid's kind, pose and zero are their means.
CONTENT = slice(0, len(Content))
KIND = slice(CONTENT.stop, CONTENT.stop + len(Kind))
POSE = slice(KIND.stop, KIND.stop + POSES)
ZERO = slice(POSE.stop, POSE.stop + len(Zero))
SHAPE_LIKENESS = slice(ZERO.stop, ZERO.stop + 16)  # numbers that lie close together for cells of one shape
PEN_LIKENESS = slice(SHAPE_LIKENESS.stop, SHAPE_LIKENESS.stop + 8)  # and for marks of one pen
WALL_RIGHT = slice(PEN_LIKENESS.stop, PEN_LIKENESS.stop + len(OnWall))
WALL_BELOW = slice(WALL_RIGHT.stop, WALL_RIGHT.stop + len(OnWall))
OUTPUTS = WALL_BELOW.stop
