"""Arena: two to four players race on the same clues. The table is worked out from its record of events.

The record only grows. An event that the rules do not allow, such as a second tap or a press in a stale tab, is
overruled with a reason and changes nothing. Only the table's clock gives a player's time.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scanner.errors import UsageError
from scanner.game.playable import Playable
from scanner.game.scoring import SHIELDS, Score, score
from scanner.game.solo import Shield
from scanner.messages import joined, say
from scanner.puzzle.grid import BLANK, Grid

MOST_PLAYERS = 4


@dataclass(frozen=True, kw_only=True)
class Tally:
    """What is counted of a player, besides the time."""

    shields_spent: int = 0
    illegal_placements: int = 0
    law_3_deductions: int = 0


@dataclass(frozen=True)
class Event(Tally):
    """As the page stores it. `at` is the table's clock in milliseconds, and `player` counts from 0.

    start, end      of the match
    done, resume    the player stops their time, or goes back to solving
    help            a `shield` is spent on the `rows` that the paper shows
    sheet           `rows` are handed in; `photo` tells a second reading of one photograph from a new photograph
    code            a device's `digits` vouch for a right grid, with a tally and the `seconds` on its own clock
    carried-over    where a player stood in a version 1 record, which kept totals and no events
    """

    kind: Literal["start", "end", "done", "resume", "help", "sheet", "code", "carried-over"]
    at: int
    player: int = 0
    rows: tuple[str, ...] = ()
    shield: Shield | None = None
    photo: str = ""
    digits: str = ""
    seconds: int | None = None
    verified: bool = False


@dataclass(frozen=True)
class RefusedSheet:
    """It may have been misread, so a right reading of the same photo still gets its time."""

    photo: str
    seconds: int | None
    wrong: int
    empty: int


@dataclass(frozen=True)
class Seat(Tally):
    """One player. `seconds` is their stopped time, and None while they solve."""

    name: str
    seconds: int | None = None
    verified: bool = False
    refused: RefusedSheet | None = None
    last_help: tuple[Shield | None, tuple[str, ...]] | None = None
    code: str | None = None


@dataclass(frozen=True)
class Standing:
    """The first right grid `wins_match`, and the highest score `is_master`. Only a right grid in time has a `score`."""

    place: int
    name: str
    seconds: int | None
    score: Score | None
    wins_match: bool
    is_master: bool


@dataclass(frozen=True)
class Table:
    """`clock` is the seconds played at the last event. `overruled` has, for each event, a reason or None."""

    puzzle: Playable
    countdown: int | None
    seats: tuple[Seat, ...]
    started_at: int | None = None
    clock: int = 0
    over: bool = False
    overruled: tuple[str | None, ...] = ()

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Once the match is over: the first right grid, then the other right ones by score, then the rest.

        Equal scores go to the faster time, then to fewer shields spent, then to more law-3 deductions. Full ties
        share a place. A player who stopped in time can still change the standings by handing in.
        """
        scores = {seat: self._score(seat) for seat in self.seats}
        # Lower is better.
        merits = {
            seat: (-points.total, seat.seconds or 0, seat.shields_spent, -seat.law_3_deductions)
            for seat, points in scores.items()
            if points
        }
        first = min(((seat.seconds, merit) for seat, merit in merits.items()), default=None)

        def order(seat: Seat) -> tuple[int, ...]:
            if seat not in merits:
                return (2,)
            return (0,) if (seat.seconds, merits[seat]) == first else (1, *merits[seat])

        return tuple(
            Standing(
                place=1 + sum(order(other) < order(seat) for other in self.seats),
                name=seat.name,
                seconds=seat.seconds,
                score=scores[seat],
                wins_match=order(seat) == (0,),
                is_master=seat in merits and merits[seat] == min(merits.values()),
            )
            for seat in sorted(self.seats, key=order)
            if self.over
        )

    def _score(self, seat: Seat) -> Score | None:
        seconds, clues = seat.seconds or 0, self.puzzle.clues
        if not seat.verified or seconds > (self.countdown or seconds):
            return None
        return score(clues.height, clues.width, seconds, seat.shields_spent, seat.illegal_placements)


def judge_arena(puzzle: Playable, names: Sequence[str], events: Iterable[Event], countdown: int | None = None) -> Table:
    """The table after these events. `countdown` is a sprint's length in seconds."""
    _require(2 <= len(names) <= MOST_PLAYERS, say("arena-players", "The arena takes 2 to 4 players."))
    table = Table(puzzle, countdown, tuple(map(Seat, names)))
    for event in events:
        table, reason = _with_clock_at(table, event.at), None
        try:
            table = _after(table, event)
        except UsageError as objection:
            reason = str(objection)
        table = replace(table, overruled=(*table.overruled, reason))
    return table


def _with_clock_at(table: Table, at: int) -> Table:
    if table.started_at is None or table.over:
        return table
    clock = max(table.clock, (at - table.started_at) // 1000)  # The device's clock may be set back.
    if table.countdown and clock >= table.countdown:
        return replace(table, clock=table.countdown, over=True)
    return replace(table, clock=clock)


def _after(table: Table, event: Event) -> Table:
    if event.kind == "start":
        _require(table.started_at is None, say("clock-started", "The clock has already been started."))
        return replace(table, started_at=event.at)
    _require(table.started_at is not None, say("clock-not-started", "Start the clock first."))
    if event.kind == "end":
        return replace(table, over=True)
    _require(0 <= event.player < len(table.seats), say("no-such-player", "No such player is at the table."))
    seats = list(table.seats)
    seats[event.player] = _seat_after(table, seats[event.player], event)
    return replace(table, seats=tuple(seats), over=table.over or all(seat.verified for seat in seats))


def _seat_after(table: Table, seat: Seat, event: Event) -> Seat:
    _require(not seat.verified, say("handed-in", "{name} has already handed in.", name=seat.name))
    match event.kind:
        case "done":
            return _stopped(table, seat)
        case "resume":
            _require(
                not table.over,
                say("match-over-resume", "The match is over, so {name} cannot go back to solving.", name=seat.name),
            )
            return replace(seat, seconds=None, refused=None)
        case "help":
            return _helped(table, seat, event)
        case "sheet":
            return _with_sheet(table, seat, event)
        case "code":
            return _with_code(table, _stopped(table, seat), event)
    return _charged(Seat(seat.name, event.seconds, event.verified), event)


def _stopped(table: Table, seat: Seat) -> Seat:
    if seat.seconds is not None:
        return seat
    _require(not table.over, say("match-over-early", "The match ended before {name} was done.", name=seat.name))
    return replace(seat, seconds=table.clock, refused=None)


def _helped(table: Table, seat: Seat, event: Event) -> Seat:
    _require(not table.over, say("match-over-shield", "The match is over, so no shield was spent."))
    _require(
        seat.seconds is None,
        say("stopped-shield", "{name} has stopped; go back to solving to spend a shield.", name=seat.name),
    )
    if seat.last_help == (event.shield, event.rows):
        return replace(seat, refused=None)  # The same help is not paid for twice.
    _require(seat.shields_spent < SHIELDS, say("player-no-shield", "{name} has no shield left.", name=seat.name))
    return replace(seat, shields_spent=seat.shields_spent + 1, last_help=(event.shield, event.rows), refused=None)


def _with_sheet(table: Table, seat: Seat, sheet: Event) -> Seat:
    """A refused sheet is an illegal placement, and its player is solving again."""
    wrong, empty = len(table.puzzle.wrong_cells(Grid(sheet.rows))), "".join(sheet.rows).count(BLANK)
    if seat.refused and seat.refused.photo == sheet.photo:
        # This reading takes the place of the one that was refused.
        seat = replace(seat, seconds=seat.refused.seconds, illegal_placements=seat.illegal_placements - 1)
    seat = _stopped(table, seat)
    if not (wrong or empty):
        return replace(seat, verified=True, refused=None)
    refused = RefusedSheet(sheet.photo, seat.seconds, wrong, empty)
    return replace(seat, seconds=None, refused=refused, illegal_placements=seat.illegal_placements + 1)


def _with_code(table: Table, seat: Seat, code: Event) -> Seat:
    for other in table.seats:
        _require(
            other.code != code.digits,
            say("code-taken", "This code was handed in for {name}. Each player has their own.", name=other.name),
        )
    too_long = say("code-too-long", "This code took longer than the table's clock shows for {name}.", name=seat.name)
    remedy = say("code-later", "Go back to solving, and hand it in once the clock has reached the device's time.")
    _require((code.seconds or 0) <= (seat.seconds or 0), too_long if table.over else joined(too_long, remedy))
    return _charged(replace(seat, verified=True, code=code.digits), code)


def _charged(seat: Seat, tally: Tally) -> Seat:
    return replace(
        seat,
        shields_spent=min(SHIELDS, seat.shields_spent + tally.shields_spent),
        illegal_placements=seat.illegal_placements + tally.illegal_placements,
        law_3_deductions=seat.law_3_deductions + tally.law_3_deductions,
    )


def _require(allowed: bool, reason: str) -> None:
    if not allowed:
        raise UsageError(reason)
