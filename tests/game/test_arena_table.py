from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from scanner.game.arena_events import CarriedOver, Code, Done, End, Help, Resume, Sheet, Start, Tally
from scanner.game.arena_table import judge_arena
from scanner.game.playable import Playable
from scanner.puzzle.grid import Grid

PUZZLE = Playable.of(Grid(".1.0 ..0. .0.. 11.0"))
RIGHT, WRONG = PUZZLE.solution, PUZZLE.clues
NAMES = ADA, BO, CY = range(3)
SECOND = 1000


def table_after(*events, countdown=None):
    return judge_arena(PUZZLE, ["Ada", "Bo", "Cy"], [Start(0), *events], countdown)


def code(second, player, took, digits="1", **tally):
    return Code(second * SECOND, player, digits, took, Tally(**tally))


def test_a_device_that_started_late_does_not_win_by_its_own_clock():
    table = table_after(Sheet(12 * SECOND, ADA, RIGHT, "a"), code(17, BO, took=5), End(20 * SECOND))
    assert [(row.hand_in.player, row.hand_in.seconds) for row in table.standings[:2]] == [("Ada", 12), ("Bo", 17)]


def test_a_misread_sheet_keeps_its_time_and_a_mended_one_does_not():
    refused = Done(10 * SECOND, ADA), Sheet(15 * SECOND, ADA, WRONG, "a"), Sheet(16 * SECOND, ADA, WRONG, "a")
    misread = table_after(*refused, Sheet(30 * SECOND, ADA, RIGHT, "a")).seats[ADA]
    mended = table_after(*refused, Sheet(30 * SECOND, ADA, RIGHT, "b")).seats[ADA]
    assert (misread.verified, misread.seconds, misread.tally.illegal_placements) == (True, 10, 0)
    assert (mended.verified, mended.seconds, mended.tally.illegal_placements) == (True, 30, 1)


def test_a_code_is_refused_too_early_too_late_and_twice():
    table = table_after(code(9, ADA, 10), code(10, ADA, 10), code(11, BO, 10), End(12 * SECOND), code(13, CY, 5, "2"))
    assert [seat.verified for seat in table.seats] == [True, False, False]
    _, early, accepted, twice, _, late = table.overruled
    assert accepted is None
    assert "took longer" in early and "handed in for Ada" in twice and "ended before Cy" in late


def test_shields_at_the_table_and_on_the_device_add_up_and_the_same_help_costs_one():
    same_help = [Help(at, ADA, "highlight", WRONG) for at in (1, 2)]
    assert table_after(*same_help, code(9, ADA, 5, shields_spent=1)).seats[ADA].tally.shields_spent == 2


def test_who_stopped_in_time_can_hand_in_after_a_sprint():
    events = Done(59_999, ADA), Done(60_000, BO), Resume(61_000, ADA), Sheet(70_000, ADA, RIGHT, "a")
    table = table_after(*events, Sheet(71_000, BO, RIGHT, "b"), countdown=60)
    assert [(seat.verified, seat.seconds) for seat in table.seats[:2]] == [(True, 59), (False, None)]


def test_totals_carried_over_stand_as_they_were():
    table = table_after(
        End(SECOND), CarriedOver(0, BO, 90, True, Tally(1, 2, 3)), CarriedOver(0, CY, 5, False, Tally())
    )
    assert (table.seats[BO].seconds, table.seats[BO].tally, table.standings[0].hand_in.player) == (
        90,
        Tally(1, 2, 3),
        "Bo",
    )
    assert (table.seats[CY].seconds, table.seats[CY].verified) == (5, False)


players, grids = st.sampled_from(NAMES), st.sampled_from([RIGHT, WRONG])
tallies = st.builds(Tally, st.integers(0, 3), st.integers(0, 1))
acts = st.one_of(
    st.builds(Done, st.just(0), players),
    st.builds(Resume, st.just(0), players),
    st.builds(Help, st.just(0), players, st.sampled_from(["highlight", "clear"]), grids),
    st.builds(Sheet, st.just(0), players, grids, st.sampled_from("ab")),
    st.builds(Code, st.just(0), players, st.sampled_from("12"), st.integers(0, 40), tallies),
    st.sampled_from([Start(0), End(0)]),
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
            if was.verified or after.overruled[-1] or player != getattr(event, "player", None):
                assert now == was
            assert was.tally.shields_spent <= now.tally.shields_spent <= 3
            if before.over and was.seconds is not None and not isinstance(event, Sheet):
                assert now.seconds == was.seconds


@seeded
@given(matches())
def test_a_time_is_the_tables_clock_at_a_press_of_that_player_while_the_match_ran(match):
    pressed = {player: set() for player in NAMES}
    for before, event, after in steps(match):
        if isinstance(event, Done | Sheet | Code) and not before.over and after.clock != after.countdown:
            pressed[event.player].add(after.clock)
        assert all(seat.seconds in {None, *pressed[player]} for player, seat in enumerate(after.seats))


@seeded
@given(matches())
def test_the_crown_goes_to_the_first_who_proved_a_right_grid(match):
    events, countdown = match
    table = table_after(*events, End(0), countdown=countdown)
    counted = [event for event, reason in zip(events, table.overruled[1:], strict=False) if not reason]
    codes = [event for event in counted if isinstance(event, Code)]
    sheets = [event for event in counted if isinstance(event, Sheet)]
    proven = {event.player for event in codes} | {sheet.player for sheet in sheets if sheet.grid == RIGHT}
    assert {player for player in NAMES if table.seats[player].verified} == proven
    assert len({event.digits for event in codes}) == len(codes)
    assert all(event.seconds <= table.seats[event.player].seconds for event in codes)
    winning_times = {row.hand_in.seconds for row in table.standings if row.wins_match}
    assert winning_times == set(sorted(table.seats[player].seconds for player in proven)[:1])
    for player in proven:
        if len({sheet.photo for sheet in sheets if sheet.player == player}) > 1:
            assert table.seats[player].tally.illegal_placements


@seeded
@given(matches())
def test_a_double_tap_is_one_tap(match):
    events, countdown = match
    doubled = [event for event in events for _ in range(2)]
    once, twice = table_after(*events, countdown=countdown), table_after(*doubled, countdown=countdown)
    assert replace(once, overruled=()) == replace(twice, overruled=())
