"""Random looks of sites and apps: a board, and on it the pieces of one style."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.simulator import shapes
from models.simulator.canvas import waves
from models.simulator.colours import (
    BLACK,
    WHITE,
    Colour,
    any_colour,
    distance,
    grey,
    jittered,
    legible_on,
    luma,
    mix,
    opposite,
)
from models.simulator.fonts import BUNDLED
from models.simulator.look import Families, Layer, Look, Piece, random_lettering
from models.simulator.shapes import DISC, rim


def random_screen(style: str, rng: Generator, families: Families = (BUNDLED,)) -> Look:
    """`style` is one of the report's, or "grey squares"."""
    look = _board(random_lettering(rng, families), rng, tiled="squares" in style)
    match style:
        case "discs":
            return _with_clue_badge(_with_placeholder(_with_discs(look, rng), rng, ring=0.2), rng)
        case "squares" | "grey squares":
            return _with_clue_badge(_with_tiles(look, rng, coloured=style == "squares"), rng)
        case "sun-moon":
            return with_suns_and_moons(look, rng)
    return _with_placeholder(_with_letters(look, "OX" if style == "xo" else "01", rng), rng, ring=0.05)


def face(look: Look) -> Colour:
    """The colour of an empty cell."""
    return look.tile or look.ground


def _board(look: Look, rng: Generator, tiled: bool) -> Look:
    base = (WHITE, WHITE, WHITE, grey(rng.uniform(0, 60)), grey(rng.uniform(0, 60)), grey(rng.uniform(60, 245)))
    ground = mix(base[rng.integers(6)], any_colour(rng), rng.choice([0, 0, 0.06, 0.15, 0.3, 1]) * rng.random() ** 0.5)
    far = opposite(ground)
    width = rng.uniform(0.01, 0.045) if rng.random() < 0.75 else rng.uniform(0.045, 0.1)
    look = replace(
        look,
        ground=ground,
        backdrop=rng.uniform(0.05, 0.3) if rng.random() < 0.09 else 0,
        line_colour=mix(ground, far if rng.random() < 0.75 else any_colour(rng), 0.05 + 0.95 * rng.random() ** 2),
        line_width=width * (rng.random() < 0.92),
        frame_width=width * rng.choice([0, 1, 1, 2, 3]),
        box=int(rng.choice([0] * 12 + [2, 3])),
    )
    if rng.random() < (0.65 if tiled else 0.35):
        outlined = rng.random() < 0.35
        tile = mix(ground, far, 0.03 + 0.3 * rng.random() ** 2)
        tile = (tile, tile, tile, mix(ground, WHITE, rng.uniform(0.1, 1)), any_colour(rng))[rng.integers(5)]
        look = replace(
            look,
            line_width=0,
            frame_width=0,
            backdrop=rng.uniform(0.3, 1) if rng.random() < 0.2 else 0,
            tile_shadow=rng.uniform(0.02, 0.07) * (rng.random() < 0.2),
            tile=tile,
            tile_gap=0.03 + 0.2 * rng.random() ** 1.5,
            tile_rounding=rng.choice([0, rng.uniform(0, 0.2), rng.uniform(0.1, 0.33), 0.1 if tiled else 0.5]),
            tile_outline=rng.uniform(0.015, 0.06) * outlined,
        )
        if look.tile_rounding > 0.3:
            look = replace(look, symbol_height=min(look.symbol_height, 0.5), symbol_offset=(0, 0))
    if rng.random() < (0.05 if tiled else 0.15):
        look = replace(look, chequer=_tint(face(look), rng))
    if not tiled and rng.random() < 0.4:
        look = replace(look, tints=(_tint(face(look), rng),), tinted="clues" if rng.random() < 0.75 else "some")
    return look


def _tint(colour: Colour, rng: Generator) -> Colour:
    if rng.random() < 0.55:
        return jittered(mix(colour, opposite(colour), 0.045 + 0.25 * rng.random() ** 2), 2, rng)
    return mix(mix(colour, opposite(colour), 0.04), any_colour(rng), rng.uniform(0.12, 0.7))


def _grounds(look: Look) -> list[Colour]:
    return [face(look), look.chequer or face(look), *look.tints]


def _with_letters(look: Look, symbols: str, rng: Generator) -> Look:
    grounds = _grounds(look)
    look = replace(
        look,
        ink=legible_on(grounds, rng),
        played_ink=legible_on(grounds, rng, 35) if rng.random() < 0.5 else None,
        symbol_pixels=int(rng.integers(7, 12)) * (rng.random() < 0.07),
        zero_mark=("dot", "slash")[rng.integers(2)] if rng.random() < 0.1 else "",
        symbol_stretch=look.symbol_stretch * (rng.uniform(1, 1.6) if rng.random() < 0.08 else 1),
    )
    if (way := rng.random()) < 0.3:  # each symbol on a colour of its own
        colours = dict(zip(symbols, (any_colour(rng), any_colour(rng)), strict=True))
        both = legible_on(list(colours.values()), rng)
        inks = {symbol: both if rng.random() < 0.7 else legible_on([under], rng) for symbol, under in colours.items()}
        look = replace(look, inks=inks, played_ink=None, symbol_edge=opposite(both) if rng.random() < 0.2 else None)
        if way < 0.17:
            return replace(look, faces=colours)
        size, gloss = rng.uniform(0.7, 0.95), rng.random() < 0.4
        balls = {symbol: _ball(colour, size, 0, gloss) for symbol, colour in colours.items()}
        return replace(look, under=balls, symbol_height=min(look.symbol_height, 0.5), symbol_offset=(0, 0))
    if way < 0.5:
        look = replace(look, inks={symbol: legible_on(grounds, rng, 45) for symbol in symbols}, played_ink=None)
    if symbols == "OX" and rng.random() < 0.35:
        width, size = rng.uniform(0.08, 0.22), rng.uniform(0.4, 0.78)
        masks = {"O": rim(DISC, width), "X": shapes.cross(width)}
        return replace(look, pieces={s: [(Layer(m, look.inks.get(s, look.ink), size),)] for s, m in masks.items()})
    return look


def _ball(colour: Colour, size: float, outline: float, gloss: bool, edge: Colour = BLACK) -> Piece:
    layers = [Layer(DISC, colour, size)]
    if gloss:
        layers += [
            Layer(shapes.shading(DISC, 0.3, 0.3) * 0.35, BLACK, size),
            Layer(shapes.shading(DISC, -0.18, -0.2) * 0.5, WHITE, size),
        ]
    return (*layers, Layer(rim(DISC, outline / size), edge, size)) if outline else tuple(layers)


def on_balls(look: Look, texts: Sequence[str], rng: Generator) -> Look:
    """Numbered discs of two colours, as in a record of Go."""
    colours = _black_and_white(rng) if rng.random() < 0.7 else (any_colour(rng), any_colour(rng))
    size, own = rng.uniform(0.7, 0.97), {text: colours[rng.integers(2)] for text in texts}
    return replace(
        look,
        under={text: _ball(colour, size, look.disc_outline, False) for text, colour in own.items()},
        inks={text: opposite(colour) for text, colour in own.items()},
        symbol_height=rng.uniform(0.25, 0.45),
        symbol_offset=(0, 0),
    )


def with_pictures(look: Look, symbols: str, rng: Generator) -> Look:
    """Any two pictures in full colour, which may fill their cells."""
    size, framed = (1 - look.tile_gap) * rng.uniform(0.55, 1.05), rng.random() < 0.3
    pictures: list[np.ndarray] = []
    while len(pictures) < 2:
        picture = shapes.any_emoji(rng)
        if picture is None or framed:
            ground = np.dstack([128 + 130 * waves(DISC.shape, int(rng.integers(2, 7)), rng) for _ in range(3)])
            ground = 0.6 * ground.clip(0, 255) + 0.4 * np.array(any_colour(rng), np.float32)
            ground = ground if picture is None else ground + picture[..., 3:] / 255 * (picture[..., :3] - ground)
            picture = np.dstack([ground, 255 * shapes.square(look.tile_rounding)])
        if not pictures or np.abs(picture - pictures[0]).mean() > 25:
            pictures.append(picture)
    layers = [Layer(picture[..., 3] / 255, picture[..., :3].copy(), size) for picture in pictures]
    return replace(look, pieces={symbol: [(layer,)] for symbol, layer in zip(symbols, layers, strict=True)})


def _two_colours(grounds: list[Colour], rng: Generator, gap: float) -> tuple[Colour, Colour]:
    """The darker first. `gap` is the least difference in luma."""

    def clearance(pair: list[Colour]) -> float:
        apart = min(distance(a, b) for a in pair for b in grounds) / 55, distance(pair[0], pair[1]) / 85
        return min(1, *apart, (luma(pair[1]) - luma(pair[0])) / gap)

    usual = (30, 110, 220), (225, 55, 50), (250, 150, 40), (250, 215, 40), (40, 190, 210), (60, 180, 90), (120, 60, 200)

    def pick() -> Colour:
        return jittered(usual[rng.integers(len(usual))], 22, rng) if rng.random() < 0.5 else any_colour(rng)

    dark, light = max((sorted([pick(), pick()], key=luma) for _ in range(8)), key=clearance)
    return dark, light


def _black_and_white(rng: Generator) -> tuple[Colour, Colour]:
    cast = rng.choice([0, 0, 0.1, 0.2])
    dark, light = grey(70 * rng.random() ** 2), grey(255 - 55 * rng.random() ** 2)
    return mix(dark, any_colour(rng), cast), mix(light, any_colour(rng), cast)


def _with_discs(look: Look, rng: Generator) -> Look:
    grounds = _grounds(look)
    colours = _black_and_white(rng) if rng.random() < 0.78 else _two_colours(grounds, rng, 25)
    size = min(rng.uniform(0.55, 0.97), 1 - look.tile_gap)
    if rng.random() < 0.12 or look.tile_rounding > 0.4:  # figures in place of discs, on a ground that shows both
        look = replace(look, tile=mix(grey(rng.uniform(110, 170)), any_colour(rng), 0.3), chequer=None, tints=())
        figures = [
            [(Layer(shapes.emblem(rng), colour, size * rng.uniform(0.7, 0.9)),) for _ in range(rng.integers(1, 3))]
            for colour in _black_and_white(rng)
        ]
        return replace(look, pieces=dict(zip("●○", figures, strict=True)))
    gloss, outlined = rng.random() < 0.3, rng.random() < 0.55
    edges = [BLACK if luma(face(look)) > 90 else grey(rng.uniform(100, 230))]
    edges += [legible_on(grounds, rng)] * (rng.random() < 0.15)
    pieces = {}
    for symbol, colour in zip("●○", colours, strict=True):
        lost = min(distance(colour, ground) for ground in grounds) < 35
        pieces[symbol] = [_ball(colour, size, look.disc_outline * (outlined or lost), gloss, edge) for edge in edges]
    return replace(look, pieces=pieces, disc_size=size)


def _with_tiles(look: Look, rng: Generator, coloured: bool) -> Look:
    if coloured:
        if rng.random() < 0.85:
            look = replace(look, tile=look.tile and mix(look.tile, grey(luma(look.tile)), 0.7))
        colours = _two_colours(_grounds(look), rng, 0.1)
    else:
        colours = _black_and_white(rng)
        between = mix(*colours, rng.uniform(0.25, 0.78))
        look = replace(look, tile=mix(between, any_colour(rng), rng.choice([0, 0, 0, 0.2, 0.7, 0.9])), chequer=None)
    if look.tile and not look.tile_gap and not look.line_width:
        look = replace(look, line_width=0.03)
    size, rounding = 1 - look.tile_gap, look.tile_rounding
    inset = not look.tile_gap and rng.random() < 0.3
    shades = [0.0, rng.uniform(-0.18, 0.18)] if rng.random() < 0.3 else [0.0]
    way, gloss, shared = rng.random(), rng.random() < 0.25, [shapes.emblem(rng) for _ in range(2)]
    size, rounding = (rng.uniform(0.65, 0.92), rng.uniform(0, 0.25)) if inset else (size, rounding)
    tile, pieces, emblem_size = shapes.square(rounding), {}, rng.uniform(0.25, 0.75)
    for symbol, colour, own in zip("■□", colours, shared, strict=True):
        finish = [Layer(shapes.shading(tile, -0.2, -0.35) * 0.3, WHITE, size)] * gloss
        ink = mix(colour, opposite(colour), rng.uniform(0.2, 1))
        marks = [[Layer(mask, ink, emblem_size)] for mask in ([own] if way < 0.2 else shared)]
        marks = marks if way < 0.2 else [[], *marks] if way < 0.38 else [[]]
        bases = [Layer(tile, mix(colour, BLACK if shade > 0 else WHITE, abs(shade)), size) for shade in shades]
        pieces[symbol] = [(base, *finish, *mark) for base in bases for mark in marks]
    return replace(look, squares=colours, pieces=pieces, tile_outline=look.tile_outline * (rng.random() < 0.5))


def with_suns_and_moons(look: Look, rng: Generator) -> Look:
    grounds, size = _grounds(look), rng.uniform(0.36, 0.62) if rng.random() < 0.7 else rng.uniform(0.6, 0.82)
    if rng.random() < 0.12:
        tints = mix(face(look), (80, 160, 230), 0.25), mix(face(look), (255, 205, 70), 0.25)
        look = replace(look, faces=dict(zip("☾☀", tints, strict=True)), tints=())
    pictures = shapes.emoji(str(rng.choice(list("🌙🌙🌙🌛🌜🌒🌑🌚")))), shapes.emoji(str(rng.choice(list("☀🌞"))))
    if rng.random() < 0.18 and pictures[0] is not None:
        drawn = [(Layer(p[..., 3] / 255, p[..., :3].copy(), size * 1.1),) for p in pictures if p is not None]
        return replace(look, pieces={"☾": drawn[:1], "☀": drawn[1:]})
    plain_sun = rng.random() < 0.5
    masks = shapes.crescent(rng), DISC if plain_sun else shapes.sun(rng)
    moon = ((70, 135, 230), (70, 135, 230), (150, 190, 235), (120, 190, 210), (130, 100, 220))[rng.integers(5)]
    colours = [jittered(moon, 18, rng), jittered((250, 180, 40), 20, rng)]
    if rng.random() < 0.2 or min(distance(a, b) for a in colours for b in grounds) < 60:
        colours = [legible_on(grounds, rng)] * 2
    way, width = rng.random(), rng.uniform(0.04, 0.12)
    pieces: dict[str, list[Piece]] = {}
    for symbol, mask, colour in zip("☾☀", masks, colours, strict=True):
        own = size * rng.uniform(0.9, 1.1)
        body = Layer(mask, mix(colour, WHITE, 0.5 * rng.random() ** 3), own)
        outline = Layer(rim(mask, width), mix(colour, BLACK, rng.uniform(0.1, 0.35)), own)
        pieces[symbol] = [(outline,) if way < 0.15 else (body, outline) if way < 0.65 else (body,)]
    if rng.random() < 0.12:
        sparkle = Layer(shapes.star(4, 0.15), colours[0], rng.uniform(0.1, 0.18), (-size / 2, size / 2))
        pieces["☾"] = [(*pieces["☾"][0], sparkle)]
    return replace(look, pieces=pieces)


def _with_placeholder(look: Look, rng: Generator, ring: float) -> Look:
    """What an empty cell may show: a faint ring, a dot, a dash, a question mark or a pale ball."""
    way, far = rng.random(), opposite(face(look))
    faint = mix(face(look), far, rng.uniform(0.06, 0.22))
    if way < ring and not look.tile_rounding > 0.4:
        size = rng.uniform(0.7, 0.92) if ring < 0.1 else look.disc_size * rng.uniform(0.8, 1)
        mark = Layer(rim(DISC, rng.uniform(0.02, 0.06)) if rng.random() < 0.6 else DISC, faint, size)
    elif way > 0.9:
        mark = Layer(shapes.square(rng.choice([0, 0.5, 0.5])), mix(faint, far, rng.random()), rng.uniform(0.06, 0.17))
    elif way > 0.87:
        dash = shapes.strokes([[(-0.5, 0), (0.5, 0)]], 0.15)
        mark = Layer(dash, mix(faint, far, rng.random()), rng.uniform(0.15, 0.35), (rng.choice([0, 0.2]), 0))
    elif way > 0.85:
        mark = Layer(shapes.QUESTION, mix(faint, far, 0.5 * rng.random()), rng.uniform(0.25, 0.5))
    elif look.under and rng.random() < 0.6:
        mark = Layer(DISC, faint, next(iter(look.under.values()))[0].size)
    else:
        return look
    return replace(look, under={**look.under, "": (mark,)})


def _with_clue_badge(look: Look, rng: Generator) -> Look:
    """A dot, a lock or a bevel that sets clues off from entries."""
    if (way := rng.random()) < 0.45:
        return look
    colour = grey(rng.uniform(90, 170)) if rng.random() < 0.8 else any_colour(rng)
    if way < 0.75:
        return replace(look, clue_badge=(Layer(shapes.square(rng.choice([0, 0.5])), colour, rng.uniform(0.07, 0.2)),))
    if way < 0.85 and "■" in look.pieces:
        bevel = rim(shapes.square(look.tile_rounding), rng.uniform(0.04, 0.12)) * rng.uniform(0.2, 0.7)
        return replace(look, clue_badge=(Layer(bevel, colour, rng.uniform(0.6, 1 - look.tile_gap)),))
    corner = rng.choice([0, 0.3])
    lock = Layer(
        shapes.emblem(rng) * rng.uniform(0.4, 1), colour, rng.uniform(0.15, 0.35 - corner / 2), (-corner, corner)
    )
    return replace(look, clue_badge=(lock,))
