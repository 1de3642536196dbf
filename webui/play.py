"""The referee behind /play. The browser keeps every game and sends it with each move; `scanner.game` has the rules."""

from calendar import monthrange
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

import segno
from flask import Blueprint, Response

from scanner.errors import NoPuzzleError, UsageError
from scanner.game import arena, calendar
from scanner.game.arena_events import Tally
from scanner.game.battle import Battle
from scanner.game.playable import Playable
from scanner.game.scoring import SHIELDS, Score, target_seconds
from scanner.game.solo import SHIELD_KINDS, Solo
from scanner.inputs.words import tidy_words
from scanner.messages import say
from scanner.puzzle.grid import Grid
from scanner.puzzle.laws import violations
from scanner.puzzle.symbols import STYLES
from scanner.puzzle.symmetry import TURNS
from scanner.record import Record
from scanner.render.sheet import make_sheet
from webui.fields import Fields
from webui.files import attachment
from webui.gate import heavy, light

play = Blueprint("play", __name__, url_prefix="/api/play")

MOST_SECONDS = 10**9
MOST_MOVES = 2_000
LONGEST_LINK = 1_000  # a longer one makes a code too fine for a phone to read off a screen
SAME_SHEET_SHARE = 0.85  # of the clues and signs; another puzzle agrees on about half


@play.post("/solo")
@light
def solo() -> dict[str, Any]:
    """The game after `move`, or as it stands where there is none."""
    fields = Fields.of_body()
    clues, state = fields.signed_grid("clues"), fields.object("state")
    game = replace(
        Solo.start(clues, state.grid("rows", clues), competition=fields.flag("competition")),
        shields_spent=state.whole("shields_spent", 0, SHIELDS, 0),
        illegal_placements=state.whole("illegal_placements", 0, MOST_SECONDS, 0),
        law_3_cells=frozenset(state.cells("law_3_cells", clues)),
        begun_on_paper=fields.flag("begun_on_paper"),
    )
    if "move" in fields:
        game = _after(game, fields.object("move"))
    style = fields.choice("style", STYLES, "digits")
    broken = violations(game.grid, game.puzzle.rules, style)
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
        "target_seconds": target_seconds(clues.height, clues.width),
        "score": _score(game.score(fields.whole("seconds", 0, MOST_SECONDS, 0))),
    }


def _after(game: Solo, move: Fields) -> Solo:
    match move.choice("kind", ("place", "undo", "spend")):
        case "place":
            return game.place(move.cell("cell", game.grid), move.text("value"))
        case "undo":
            return replace(game, history=(move.grid("rows", game.grid).with_signs(game.grid.signs),)).undo()
    return game.spend(move.choice("shield", SHIELD_KINDS))


@play.post("/battle")
@light
def battle() -> dict[str, Any]:
    """For a page of version 0.1.0, as are /verify and /rank: today's sends its record to `play_records`."""
    fields = Fields.of_body()
    game = Battle.start(fields.grid("clues"))
    for move in fields.objects("moves", MOST_MOVES):
        game = game.play(move.cell("cell", game.grid), move.text("value"))
    return battle_json(game)


def battle_json(game: Battle) -> dict[str, Any]:
    return {
        "rows": game.grid.rows,
        "turns": [asdict(turn) for turn in game.turns],
        "scores": game.scores,
        "to_play": game.to_play,
        "over": game.over,
        "winner": game.winner,
    }


@play.post("/daily")
@heavy
def daily() -> dict[str, Any]:
    puzzle = calendar.daily(Fields.of_body().day("day"))
    return {"clues": puzzle.clues.rows, "difficulty": puzzle.difficulty}


@play.post("/day")
@light
def day_of_clues() -> dict[str, str | None]:
    """Whose daily puzzle this is, so that it counts for the streak however it came."""
    fields = Fields.of_body()
    day = calendar.day_of(fields.grid("clues"), fields.day("today"), fields.day("day") if "day" in fields else None)
    return {"day": day and day.isoformat()}


@play.post("/calendar")
@light
def month() -> dict[str, Any]:
    """The streak, and the schedule of the month that holds the day `month`."""
    fields = Fields.of_body()
    within = fields.day("month")
    days = [within.replace(day=number + 1) for number in range(monthrange(within.year, within.month)[1])]
    schedule = {day.isoformat(): calendar.schedule(day) for day in days}
    return {
        "streak": calendar.streak(fields.days("solved"), fields.day("today")),
        "days": [{"day": day, "size": size, "difficulty": level} for day, (size, level) in schedule.items()],
    }


@play.post("/sheets")
@heavy
def sheets() -> Response:
    """The same puzzle on a page for each player."""
    fields = Fields.of_body()
    clues, style = fields.signed_grid("clues"), fields.choice("style", STYLES, "digits")
    copies = [
        Record(clues, style=style, caption=player_name(player), duplicates_allowed=bool(clues.signs))
        for player in fields.objects("players", arena.MOST_PLAYERS)
    ]
    title = "Tango Arena" if clues.signs else "Binairo Arena"
    return attachment(make_sheet(copies, per_page=1, title=title, answers="none"), "arena.pdf", "application/pdf")


@play.post("/match")
@light
def match_sheet() -> dict[str, int]:
    """Which of a photo's grids is the arena's puzzle, and the clockwise quarter turns that stand it upright."""
    fields = Fields.of_body()
    clues = fields.signed_grid("clues")
    agreement = {
        (index, turns): _agreement(clues, turn.apply(seen.signed_grid("rows")))
        for index, seen in enumerate(fields.objects("grids", 50))
        for turns, turn in enumerate(TURNS)
    }
    best = max(agreement, key=agreement.__getitem__, default=None)
    if best is None or agreement[best] < SAME_SHEET_SHARE:
        raise NoPuzzleError(
            say("other-sheet", "The photo does not show this arena's puzzle. Photograph the whole grid of your sheet.")
        )
    return {"index": best[0], "quarter_turns": best[1]}


def _agreement(clues: Grid, seen: Grid) -> float:
    if (seen.height, seen.width) != (clues.height, clues.width):
        return 0
    given = clues.marks()
    agreeing = sum(seen[cell] == value for cell, value in given.items()) + len({*clues.signs} & {*seen.signs})
    return agreeing / max(1, len(given) + len(clues.signs))


@play.post("/verify")
@light
def verify() -> dict[str, Any]:
    fields = Fields.of_body()
    outcome = arena.verify(Playable.of(fields.grid("clues")), fields.grid("rows"))
    return {**asdict(outcome), "accepted": outcome.accepted}


@play.post("/rank")
@light
def rank() -> dict[str, Any]:
    """The standings. A player is `verified` by the route above, or by the code from their own device."""
    fields = Fields.of_body()
    puzzle = Playable.of(fields.grid("clues"))
    hand_ins = [
        arena.HandIn(
            player_name(player),
            puzzle.solution if player.flag("verified") else None,
            player.whole("seconds", 0, MOST_SECONDS, 0),
            **asdict(tally_of(player)),
        )
        for player in fields.objects("players", arena.MOST_PLAYERS)
    ]
    standings = arena.rank(puzzle, hand_ins, countdown=fields.whole("countdown", 0, MOST_SECONDS, 0) or None)
    return {"standings": standings_json(standings)}


def tally_of(player: Fields) -> Tally:
    return Tally(
        player.whole("shields_spent", 0, SHIELDS, 0),
        player.whole("illegal_placements", 0, MOST_SECONDS, 0),
        player.whole("law_3_deductions", 0, MOST_SECONDS, 0),
    )


def standings_json(standings: Iterable[arena.Standing]) -> list[dict[str, Any]]:
    return [
        {
            "place": standing.place,
            "name": standing.hand_in.player,
            "seconds": standing.hand_in.seconds,
            "score": _score(standing.score),
            "wins_match": standing.wins_match,
            "is_master": standing.is_master,
        }
        for standing in standings
    ]


@play.post("/qr")
@light
def qr_code() -> dict[str, str]:
    link = Fields.of_body().text("link")
    if not 0 < len(link) <= LONGEST_LINK or not link.isascii():
        raise UsageError(say("link-too-long", "This link does not fit a QR code; copy it instead."))
    return {"url": segno.make_qr(link).svg_data_uri(light="white", omitsize=True)}


def player_name(player: Fields) -> str:
    return tidy_words(player.text("name"), 40) or "Player"


def _score(score: Score | None) -> dict[str, Any] | None:
    return {"total": score.total, "breakdown": score.breakdown} if score else None
