"""The referee behind /play. The browser keeps every game and sends it with each move; `scanner.game` has the rules."""

from calendar import monthrange
from dataclasses import asdict, replace
from typing import Annotated, Any

import segno
from flask import Blueprint, Response

from scanner.errors import NoPuzzleError, UsageError
from scanner.game import calendar
from scanner.game.arena import MOST_PLAYERS, Event, judge_arena
from scanner.game.battle import Move, judge_battle
from scanner.game.playable import Playable
from scanner.game.scoring import SHIELDS, target_seconds
from scanner.game.solo import SHIELD_KINDS, Shield, Solo
from scanner.inputs.words import tidy_words
from scanner.output.sheet import make_sheet
from scanner.puzzle.grid import Cell, Grid
from scanner.puzzle.laws import violations
from scanner.puzzle.symmetry import TURNS
from scanner.record import Record
from webui.fields import Count, Day, Flag, Model, Rows, Signs, StyleName, Text, at_most, between, one_of
from webui.files import attachment
from webui.gate import heavy, light

play = Blueprint("play", __name__, url_prefix="/api/play")

MOST_EVENTS = 3_000
LONGEST_LINK = 1_000  # a longer one makes a code too fine for a phone to read off a screen
SAME_SHEET_SHARE = 0.85  # of the clues and signs; another puzzle agrees on about half


class Puzzle(Model):
    clues: Rows
    signs: Signs = ()
    style: StyleName = "digits"

    @property
    def grid(self) -> Grid:
        return self.clues.with_signs(self.signs)


class SoloState(Model):
    rows: Rows
    shields_spent: Annotated[int, between(0, SHIELDS)] = 0
    illegal_placements: Count = 0
    law_3_cells: frozenset[Cell] = frozenset()


class SoloMove(Model):
    kind: Annotated[str, one_of(("place", "undo", "spend"))]
    cell: Cell = (0, 0)
    value: Text = ""
    rows: Rows | None = None
    shield: Annotated[Shield, one_of(SHIELD_KINDS)] = "highlight"


class SoloGame(Puzzle):
    state: SoloState
    move: SoloMove | None = None
    seconds: Count = 0
    competition: Flag = False
    begun_on_paper: Flag = False


@play.post("/solo")
@light
def solo(asked: SoloGame) -> dict[str, Any]:
    """The game after `move`, or as it stands where there is none."""
    counts = asked.state.model_dump(exclude={"rows"})
    game = Solo.start(asked.grid, asked.state.rows, competition=asked.competition)
    game = replace(game, begun_on_paper=asked.begun_on_paper, **counts)
    match move := asked.move:
        case SoloMove(kind="place"):
            game = game.place(move.cell, move.value)
        case SoloMove(kind="undo"):
            game = game.undo(move.rows or game.grid)
        case SoloMove(kind="spend"):
            game = game.spend(move.shield)
    broken = violations(game.grid, game.puzzle.rules, asked.style)
    score = game.score(asked.seconds)
    return {
        "rows": game.grid.rows,
        "shields_spent": game.shields_spent,
        "shields_left": game.shields_left,
        "illegal_placements": game.illegal_placements,
        "law_3_cells": sorted(game.law_3_cells),
        # Finding equal lines is what a shield is for.
        "violations": [
            {"cells": each.cells, "id": each.message.id, "message": each.message}
            for each in broken
            if each.law != "duplicate"
        ],
        "duplicates_allowed": game.puzzle.rules.allow_duplicates,
        "aid": game.aid and asdict(game.aid),
        "target_seconds": target_seconds(game.grid.height, game.grid.width),
        "score": score and score.to_dict(),
    }


class BattleRecord(Puzzle):
    events: Annotated[tuple[Move, ...], at_most(MOST_EVENTS)] = ()


@play.post("/record/battle")
@light
def battle(asked: BattleRecord) -> dict[str, Any]:
    game, overruled = judge_battle(Playable.of(asked.grid), asked.events)
    return {
        "rows": game.grid.rows,
        "turns": game.turns,
        "scores": game.scores,
        "to_play": game.to_play,
        "over": game.over,
        "winner": game.winner,
        "overruled": overruled,
    }


class Player(Model):
    name: Text = ""


class ArenaRecord(Puzzle):
    players: Annotated[tuple[Player, ...], at_most(MOST_PLAYERS)] = ()
    events: Annotated[tuple[Event, ...], at_most(MOST_EVENTS)] = ()
    countdown: Count = 0

    @property
    def names(self) -> list[str]:
        return [tidy_words(player.name, 40) or "Player" for player in self.players]


@play.post("/record/arena")
@light
def arena(asked: ArenaRecord) -> dict[str, Any]:
    table = judge_arena(Playable.of(asked.grid), asked.names, asked.events, asked.countdown or None)
    return {
        "over": table.over,
        "clock": table.clock,
        "seats": [{**asdict(seat), "shields_left": SHIELDS - seat.shields_spent} for seat in table.seats],
        "standings": [{**vars(row), "score": row.score and row.score.to_dict()} for row in table.standings],
        "overruled": table.overruled,
    }


@play.post("/sheets")
@heavy
def sheets(asked: ArenaRecord) -> Response:
    """The same puzzle on a page for each player."""
    copy = Record(asked.grid, style=asked.style, duplicates_allowed=bool(asked.signs))
    copies = [replace(copy, caption=name) for name in asked.names]
    title = "Tango Arena" if asked.signs else "Binairo Arena"
    return attachment(make_sheet(copies, per_page=1, title=title, answers="none"), "arena.pdf", "application/pdf")


class Photo(Puzzle):
    grids: Annotated[tuple[Puzzle, ...], at_most(50)] = ()


@play.post("/match")
@light
def match_sheet(asked: Photo) -> dict[str, int]:
    """Which of a photo's grids is the arena's puzzle, and the clockwise quarter turns that stand it upright."""
    agreement = {
        (index, turns): _agreement(asked.grid, turn.apply(seen.grid))
        for index, seen in enumerate(asked.grids)
        for turns, turn in enumerate(TURNS)
    }
    best = max(agreement, key=agreement.__getitem__, default=None)
    if best is None or agreement[best] < SAME_SHEET_SHARE:
        raise NoPuzzleError(
            "other-sheet", "The photo does not show this arena's puzzle. Photograph the whole grid of your sheet."
        )
    return {"index": best[0], "quarter_turns": best[1]}


def _agreement(clues: Grid, seen: Grid) -> float:
    if (seen.height, seen.width) != (clues.height, clues.width):
        return 0
    given = clues.marks()
    agreeing = sum(seen[cell] == value for cell, value in given.items()) + len({*clues.signs} & {*seen.signs})
    return agreeing / max(1, len(given) + len(clues.signs))


class Daily(Model):
    day: Day


@play.post("/daily")
@heavy
def daily(asked: Daily) -> dict[str, Any]:
    puzzle = calendar.daily(asked.day)
    return {"clues": puzzle.clues.rows, "difficulty": puzzle.difficulty}


class Shared(Puzzle):
    today: Day
    day: Day | None = None


@play.post("/day")
@light
def day_of_clues(asked: Shared) -> dict[str, str | None]:
    """Whose daily puzzle this is, so that it counts for the streak however it came."""
    day = calendar.day_of(asked.grid, asked.today, asked.day)
    return {"day": day.isoformat() if day else None}


class Calendar(Model):
    month: Day
    today: Day
    solved: Annotated[tuple[Day, ...], at_most(50_000)] = ()


@play.post("/calendar")
@light
def month(asked: Calendar) -> dict[str, Any]:
    """The streak, and the schedule of the month that holds the day `month`."""
    days = [asked.month.replace(day=number + 1) for number in range(monthrange(asked.month.year, asked.month.month)[1])]
    schedule = {day.isoformat(): calendar.schedule(day) for day in days}
    return {
        "streak": calendar.streak(asked.solved, asked.today),
        "days": [{"day": day, "size": size, "difficulty": level} for day, (size, level) in schedule.items()],
    }


class Link(Model):
    link: Text


@play.post("/qr")
@light
def qr_code(asked: Link) -> dict[str, str]:
    if len(asked.link) > LONGEST_LINK or not asked.link.isascii():
        raise UsageError("link-too-long", "This link does not fit a QR code; copy it instead.")
    return {"url": segno.make_qr(asked.link).svg_data_uri(light="white", omitsize=True)}
