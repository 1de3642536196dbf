from dataclasses import replace
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from scanner.game.arena import Event, Seat, judge_arena
from scanner.game.playable import Playable
from scanner.puzzle.grid import Grid

PUZZLE = Playable.of(Grid(".1.0 ..0. .0.. 11.0"))
RIGHT, WRONG = PUZZLE.solution, PUZZLE.clues
NAMES = ADA, BO, CY = range(3)
SECOND = 1000
start, end, done, resume = (partial(Event, kind) for kind in ("start", "end", "done", "resume"))


def sheet(at, player, grid, photo):
    return Event("sheet", at, player, grid.rows, photo=photo)


def aid(at, player, shield, grid):
    return Event("help", at, player, grid.rows, shield)


def table_after(*events, countdown=None):
    return judge_arena(PUZZLE, ["Ada", "Bo", "Cy"], [start(0), *events], countdown)


def code(second, player, took, digits="1", **tally):
    return Event("code", second * SECOND, player, digits=digits, seconds=took, **tally)


def test_a_device_that_started_late_does_not_win_by_its_own_clock():
    table = table_after(sheet(12 * SECOND, ADA, RIGHT, "a"), code(17, BO, took=5), end(20 * SECOND))
    assert [(row.name, row.seconds) for row in table.standings[:2]] == [("Ada", 12), ("Bo", 17)]


def test_a_misread_sheet_keeps_its_time_and_a_mended_one_does_not():
    refused = done(10 * SECOND, ADA), sheet(15 * SECOND, ADA, WRONG, "a"), sheet(16 * SECOND, ADA, WRONG, "a")
    misread = table_after(*refused, sheet(30 * SECOND, ADA, RIGHT, "a")).seats[ADA]
    mended = table_after(*refused, sheet(30 * SECOND, ADA, RIGHT, "b")).seats[ADA]
    assert (misread.verified, misread.seconds, misread.illegal_placements) == (True, 10, 0)
    assert (mended.verified, mended.seconds, mended.illegal_placements) == (True, 30, 1)


def test_a_code_is_refused_too_early_too_late_and_twice():
    table = table_after(code(9, ADA, 10), code(10, ADA, 10), code(11, BO, 10), end(12 * SECOND), code(13, CY, 5, "2"))
    assert [seat.verified for seat in table.seats] == [True, False, False]
    _, early, accepted, twice, _, late = table.overruled
    assert accepted is None
    assert "took longer" in early and "handed in for Ada" in twice and "ended before Cy" in late


def test_shields_at_the_table_and_on_the_device_add_up_and_the_same_help_costs_one():
    same_help = [aid(at, ADA, "highlight", WRONG) for at in (1, 2)]
    assert table_after(*same_help, code(9, ADA, 5, shields_spent=1)).seats[ADA].shields_spent == 2


def test_who_stopped_in_time_can_hand_in_after_a_sprint():
    events = done(59_999, ADA), done(60_000, BO), resume(61_000, ADA), sheet(70_000, ADA, RIGHT, "a")
    table = table_after(*events, sheet(71_000, BO, RIGHT, "b"), countdown=60)
    assert [(seat.verified, seat.seconds) for seat in table.seats[:2]] == [(True, 59), (False, None)]


def test_totals_carried_over_stand_as_they_were():
    counts = dict(shields_spent=1, illegal_placements=2, law_3_deductions=3)
    carried = partial(Event, "carried-over", 0)
    table = table_after(end(SECOND), carried(BO, seconds=90, verified=True, **counts), carried(CY, seconds=5))
    assert table.seats[1:] == (Seat("Bo", 90, True, **counts), Seat("Cy", 5))
    assert table.standings[0].name == "Bo"


players, grids = st.sampled_from(NAMES), st.sampled_from([RIGHT, WRONG])
tallies = dict(shields_spent=st.integers(0, 3), illegal_placements=st.integers(0, 1))
acts = st.one_of(
    st.builds(done, st.just(0), players),
    st.builds(resume, st.just(0), players),
    st.builds(aid, st.just(0), players, st.sampled_from(["highlight", "clear"]), grids),
    st.builds(sheet, st.just(0), players, grids, st.sampled_from("ab")),
    st.builds(code, st.just(0), players, st.integers(0, 40), st.sampled_from("12"), **tallies),
    st.sampled_from([start(0), end(0)]),
)


@st.composite
def matches(draw):
    """Any presses in any order, on a clock that is sometimes set back, and the countdown."""
    events, at = [], 0
    for act, pause in draw(st.lists(st.tuples(acts, st.integers(-2 * SECOND, 9 * SECOND)), min_size=4, max_size=20)):
        at += pause
        events.append(replace(act, at=at))
    return events, draw(st.sampled_from([None, 30]))


def steps(match):
    """Each event, between the tables before and after it."""
    events, countdown = match
    tables = [table_after(*events[:count], countdown=countdown) for count in range(len(events) + 1)]
    return zip(tables, events, tables[1:], strict=False)


seeded = settings(derandomize=True, max_examples=120, deadline=None)


@seeded
@given(matches())
def test_no_event_undoes_what_was_settled(match):
    for before, event, after in steps(match):
        assert after.clock >= before.clock and after.over >= before.over
        assert after.overruled[:-1] == before.overruled
        for player, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
            if was.verified or after.overruled[-1] or player != event.player or event.kind in ("start", "end"):
                assert now == was
            assert was.shields_spent <= now.shields_spent <= 3
            if before.over and was.seconds is not None and event.kind != "sheet":
                assert now.seconds == was.seconds


@seeded
@given(matches())
def test_a_time_is_the_tables_clock_at_a_press_of_that_player_while_the_match_ran(match):
    pressed = {player: set() for player in NAMES}
    for before, event, after in steps(match):
        if event.kind in ("done", "sheet", "code") and not before.over and after.clock != after.countdown:
            pressed[event.player].add(after.clock)
        assert all(seat.seconds in {None, *pressed[player]} for player, seat in enumerate(after.seats))


@seeded
@given(matches())
def test_the_crown_goes_to_the_first_who_proved_a_right_grid(match):
    events, countdown = match
    table = table_after(*events, end(0), countdown=countdown)
    counted = [event for event, reason in zip(events, table.overruled[1:], strict=False) if not reason]
    codes = [event for event in counted if event.kind == "code"]
    sheets = [event for event in counted if event.kind == "sheet"]
    proven = {event.player for event in codes} | {sheet.player for sheet in sheets if sheet.rows == RIGHT.rows}
    assert {player for player in NAMES if table.seats[player].verified} == proven
    assert len({event.digits for event in codes}) == len(codes)
    assert all(event.seconds <= table.seats[event.player].seconds for event in codes)
    winning_times = {row.seconds for row in table.standings if row.wins_match}
    assert winning_times == set(sorted(table.seats[player].seconds for player in proven)[:1])
    for player in proven:
        if len({sheet.photo for sheet in sheets if sheet.player == player}) > 1:
            assert table.seats[player].illegal_placements


@seeded
@given(matches())
def test_a_double_tap_is_one_tap(match):
    events, countdown = match
    doubled = [event for event in events for _ in range(2)]
    once, twice = table_after(*events, countdown=countdown), table_after(*doubled, countdown=countdown)
    assert replace(once, overruled=()) == replace(twice, overruled=())
