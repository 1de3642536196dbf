"""Draw the pictures in `samples/` again: `python -m models.samples`."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from models.simulator.camera import Shot, photograph
from models.simulator.fonts import BUNDLED
from models.simulator.look import Look
from models.simulator.page import draw_page, entries_of
from models.simulator.pen import Writer
from models.simulator.scenes import Position, side_by_side

FOLDER = Path(__file__).parents[1] / "samples"
NEWSPRINT = Look(ground=(244, 239, 226), ink=(32, 30, 30), line_colour=(45, 43, 43), ghosts=0.05, specks=0.2)
APP = Look(ground=(30, 32, 36), line_width=0, frame_width=0, tile=(48, 50, 56), tile_gap=0.1, tile_rounding=0.15)
KITCHEN_TABLE = Shot(tilt=0.05, roll=-0.05, curl=0.007, border=0.05, exposure=0.97, shadow=0.14, blur=0.8, noise=2.5)
SUDOKU = [
    "2..7..5.1",
    ".4..1..8.",
    "9.1..6..3",
    ".7.3..9..",
    "5...8...4",
    "..6..2.7.",
    "3..9..1.6",
    ".1..6..9.",
    "6.8..4..2",
]


def main() -> None:
    rng = np.random.default_rng(7)
    biro = replace(
        Writer.random(rng), colour=(25, 45, 150), opacity=0.9, grain=0.1, width=0.04, size=0.55, scatter=0.04,
        upstroke=0.35, footed=False, slashed=False,
    )  # fmt: skip
    photos = {
        "digits.jpg": ("digits", NEWSPRINT, [Position.new(10, 1)]),
        "xo.jpg": ("xo", replace(NEWSPRINT, font=BUNDLED[0], tints=((205, 215, 225),)), [Position.new(8, 2)]),
        "discs.jpg": ("discs", NEWSPRINT, [Position.new(8, 3)]),
        "half-solved.jpg": ("digits", NEWSPRINT, [Position.new(8, 4, filled=0.55, mistakes=2)]),
        "two-puzzles.jpg": ("digits", NEWSPRINT, [Position.new(6, 5), Position.new(8, 6)]),
    }
    labels = []

    def save(name: str, pixels: np.ndarray, style: str, positions: list[Position]) -> None:
        Image.fromarray(pixels).save(FOLDER / name, quality=82, optimize=True)
        labels.append({"file": name, "style": style, "puzzles": [position.label() for position in positions]})

    for name, (style, look, positions) in photos.items():
        page = side_by_side([position.draw(style, look, rng, biro, cell=72) for position in positions])
        save(name, photograph(page, KITCHEN_TABLE, rng).pixels, style, positions)
    page = draw_page(entries_of(SUDOKU), replace(NEWSPRINT, box=3), rng, cell=64, margin=1.7, heading="Sudoku")
    save("sudoku.jpg", photograph(page, KITCHEN_TABLE, rng).pixels, "none", [])
    game = Position.new(8, 8)
    look = replace(APP, squares=((20, 100, 200), (250, 205, 40)))
    save("screenshot.png", draw_page(entries_of(game.rows, "squares"), look, rng, cell=64).pixels, "squares", [game])
    typed = Position.new(6, 9)
    (FOLDER / "puzzle.txt").write_text(f"{typed.clues}\n", encoding="utf-8")
    labels.append({"file": "puzzle.txt", "style": "digits", "puzzles": [typed.label()]})
    (FOLDER / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels), encoding="utf-8")


if __name__ == "__main__":
    main()
