"""The arena's table, worked out from its record of events.

The record only grows. An event that the rules do not allow, such as a second tap or a press in a stale tab, is
overruled with a reason and changes nothing. Only the table's clock gives a player's time.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from scanner.errors import UsageError
from scanner.game.arena import HandIn, Standing, Verification, rank, require_players, verify
from scanner.game.arena_events import (
    CarriedOver,
    Code,
    Done,
    End,
    Event,
    Help,
    PlayerEvent,
    Resume,
    Sheet,
    Start,
    Tally,
)
from scanner.game.playable import Playable
from scanner.game.scoring import SHIELDS
from scanner.messages import joined, say


@dataclass(frozen=True)
class RefusedSheet:
    """It may have been misread, so a right reading of the same photo still gets its time."""

    photo: str
    seconds: int
    verification: Verification


@dataclass(frozen=True)
class Seat:
    """One player. `seconds` is their stopped time, and None while they solve."""

    name: str
    seconds: int | None = None
    verified: bool = False
    tally: Tally = field(default_factory=Tally)
    refused: RefusedSheet | None = None
    last_help: Help | None = None
    code: str | None = None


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
        """Empty until the match is over. A player who stopped in time can still change them by handing in."""
        if not self.over:
            return ()
        hand_ins = [
            HandIn(seat.name, self.puzzle.solution if seat.verified else None, seat.seconds or 0, **vars(seat.tally))
            for seat in self.seats
        ]
        return rank(self.puzzle, hand_ins, countdown=self.countdown)


def judge_arena(puzzle: Playable, names: Sequence[str], events: Iterable[Event], countdown: int | None = None) -> Table:
    """The table after these events. `countdown` is a sprint's length in seconds."""
    require_players(len(names))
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
    if isinstance(event, Start):
        _require(table.started_at is None, say("clock-started", "The clock has already been started."))
        return replace(table, started_at=event.at)
    _require(table.started_at is not None, say("clock-not-started", "Start the clock first."))
    if isinstance(event, End):
        return replace(table, over=True)
    seats = list(table.seats)
    seats[event.player] = _seat_after(table, seats[event.player], event)
    return replace(table, seats=tuple(seats), over=table.over or all(seat.verified for seat in seats))


def _seat_after(table: Table, seat: Seat, event: PlayerEvent) -> Seat:
    _require(not seat.verified, say("handed-in", "{name} has already handed in.", name=seat.name))
    match event:
        case Done():
            return _stopped(table, seat)
        case Resume():
            _require(
                not table.over,
                say("match-over-resume", "The match is over, so {name} cannot go back to solving.", name=seat.name),
            )
            return replace(seat, seconds=None, refused=None)
        case Help():
            return _helped(table, seat, event)
        case Sheet():
            return _with_sheet(table, seat, event)
        case Code():
            return _with_code(table, _stopped(table, seat), event)
        case CarriedOver():
            return Seat(seat.name, event.seconds, event.verified, event.tally)
    raise TypeError(event)


def _stopped(table: Table, seat: Seat) -> Seat:
    if seat.seconds is not None:
        return seat
    _require(not table.over, say("match-over-early", "The match ended before {name} was done.", name=seat.name))
    return replace(seat, seconds=table.clock, refused=None)


def _helped(table: Table, seat: Seat, event: Help) -> Seat:
    _require(not table.over, say("match-over-shield", "The match is over, so no shield was spent."))
    _require(
        seat.seconds is None,
        say("stopped-shield", "{name} has stopped; go back to solving to spend a shield.", name=seat.name),
    )
    if seat.last_help and (seat.last_help.shield, seat.last_help.grid) == (event.shield, event.grid):
        return replace(seat, refused=None)  # The same help is not paid for twice.
    _require(seat.tally.shields_spent < SHIELDS, say("player-no-shield", "{name} has no shield left.", name=seat.name))
    return replace(seat, tally=_added(seat.tally, Tally(shields_spent=1)), last_help=event, refused=None)


def _with_sheet(table: Table, seat: Seat, sheet: Sheet) -> Seat:
    """A refused sheet is an illegal placement, and its player is solving again."""
    verification = verify(table.puzzle, sheet.grid)
    if seat.refused and seat.refused.photo == sheet.photo:
        # This reading takes the place of the one that was refused.
        seat = replace(seat, seconds=seat.refused.seconds, tally=_added(seat.tally, Tally(illegal_placements=-1)))
    seat = _stopped(table, seat)
    if verification.accepted:
        return replace(seat, verified=True, refused=None)
    refused = RefusedSheet(sheet.photo, seat.seconds or 0, verification)
    return replace(seat, seconds=None, refused=refused, tally=_added(seat.tally, Tally(illegal_placements=1)))


def _with_code(table: Table, seat: Seat, code: Code) -> Seat:
    for other in table.seats:
        _require(
            other.code != code.digits,
            say("code-taken", "This code was handed in for {name}. Each player has their own.", name=other.name),
        )
    too_long = say("code-too-long", "This code took longer than the table's clock shows for {name}.", name=seat.name)
    remedy = say("code-later", "Go back to solving, and hand it in once the clock has reached the device's time.")
    _require(code.seconds <= (seat.seconds or 0), too_long if table.over else joined(too_long, remedy))
    return replace(seat, verified=True, code=code.digits, tally=_added(seat.tally, code.tally))


def _added(one: Tally, other: Tally) -> Tally:
    return Tally(
        min(SHIELDS, one.shields_spent + other.shields_spent),
        one.illegal_placements + other.illegal_placements,
        one.law_3_deductions + other.law_3_deductions,
    )


def _require(allowed: bool, reason: str) -> None:
    if not allowed:
        raise UsageError(reason)
