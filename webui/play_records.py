"""The referee for an arena or a battle: the browser sends the whole record of events, and gets the ruling on it."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint

from scanner.game.arena import MOST_PLAYERS
from scanner.game.arena_events import CarriedOver, Code, Done, End, Event, Help, Resume, Sheet, Start
from scanner.game.arena_table import Seat, judge_arena
from scanner.game.battle import Move, judge_battle
from scanner.game.playable import Playable
from scanner.game.scoring import SHIELDS
from scanner.game.solo import SHIELD_KINDS
from scanner.puzzle.grid import Grid
from webui.fields import Fields
from webui.gate import light
from webui.play import MOST_SECONDS, battle_json, player_name, standings_json, tally_of

play_records = Blueprint("play_records", __name__, url_prefix="/api/play/record")

MOST_EVENTS = 3_000
LAST_MILLISECOND = 10**14


@play_records.post("/arena")
@light
def arena() -> dict[str, Any]:
    fields = Fields.of_body()
    clues = fields.signed_grid("clues")
    names = [player_name(player) for player in fields.objects("players", MOST_PLAYERS)]
    events = (_arena_event(event, clues, len(names)) for event in fields.objects("events", MOST_EVENTS))
    table = judge_arena(Playable.of(clues), names, events, fields.whole("countdown", 0, MOST_SECONDS, 0) or None)
    return {
        "over": table.over,
        "clock": table.clock,
        "seats": [_seat_json(seat) for seat in table.seats],
        "standings": standings_json(table.standings),
        "overruled": table.overruled,
    }


def _arena_event(event: Fields, clues: Grid, players: int) -> Event:
    kind = event.choice("kind", ("start", "end", "done", "resume", "help", "sheet", "code", "carried-over"))
    at = event.whole("at", 0, LAST_MILLISECOND)
    if kind in ("start", "end"):
        return Start(at) if kind == "start" else End(at)
    player = event.whole("player", 0, players - 1)
    seconds = event.whole("seconds", 0, MOST_SECONDS) if "seconds" in event else None
    match kind:
        case "done":
            return Done(at, player)
        case "resume":
            return Resume(at, player)
        case "help":
            return Help(at, player, event.choice("shield", SHIELD_KINDS), event.grid("rows", clues))
        case "sheet":
            return Sheet(at, player, event.grid("rows", clues), event.text("photo"))
        case "code":
            return Code(at, player, event.text("digits"), seconds or 0, tally_of(event))
    return CarriedOver(at, player, seconds, event.flag("verified"), tally_of(event))


def _seat_json(seat: Seat) -> dict[str, Any]:
    return {
        "name": seat.name,
        "seconds": seat.seconds,
        "verified": seat.verified,
        **asdict(seat.tally),
        "shields_left": SHIELDS - seat.tally.shields_spent,
        "refused": seat.refused and asdict(seat.refused),
    }


@play_records.post("/battle")
@light
def battle() -> dict[str, Any]:
    fields = Fields.of_body()
    clues = fields.signed_grid("clues")
    moves = [
        Move(
            move.whole("turn", 0, MOST_EVENTS), move.cell("cell", clues), move.text("value"), move.flag("carried_over")
        )
        for move in fields.objects("events", MOST_EVENTS)
    ]
    game, overruled = judge_battle(Playable.of(clues), moves)
    return {**battle_json(game), "overruled": overruled}
