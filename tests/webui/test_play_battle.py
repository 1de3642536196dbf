"""A battle, in Chromium at phone size against a real server."""

import json

import pytest

from tests.webui.playing import (
    blanks,
    discard_and_restore,
    solution_of,
    stale_tab,
)
from tests.webui.serving import CLUES, SOLUTION


def test_a_battle_is_set_up_and_outlasts_a_reload(visit):
    user = visit("play#battle")
    for number, name in enumerate(("Ada", "<b>Bo</b>"), 1):
        user.page.locator("#battle-form").get_by_label(f"Player {number}").fill(name)
    user.press("Start the battle")
    clues = user.grid()
    solution, empty = solution_of(clues), blanks(clues)

    user.cell(*empty[0]).tap()
    user.press(f"Place {1 - int(solution[empty[0]])}")
    user.sees("Ada loses 150")
    user.audit()
    user.page.reload()
    assert user.grid() == clues
    user.sees("<b>Bo</b> to play")


def battle_after(visit, moves):
    battle = {"version": 1, "clues": CLUES, "style": "digits", "names": ["Ada", "Bo"], "moves": moves}
    user = visit("play#battle", storage={"binairo.play.battle": json.dumps(battle)})
    user.settle()
    return user


@pytest.fixture
def user(visit):
    return battle_after(visit, [])


def test_a_double_tap_on_a_wrong_symbol_costs_one_player_once(user):
    user.cell(0, 1).tap()
    for _ in range(2):
        user.press("Place 1")
        user.sees("Ada loses 150")
    user.sees("not counted again", "#toast")
    user.sees("Ada −150 Bo 0", "#battle-scores")
    user.sees("Bo to play")


def test_a_stale_tab_cuts_nothing_back(user):
    stale = stale_tab(user)
    stale.settle()
    for column in (1, 2):
        user.write(0, column, SOLUTION[0][column])
        user.sees(f"{('Bo', 'Ada')[column - 1]} to play")
    stale.write(5, 0, "0")
    stale.sees("already been taken", "#toast")
    discard_and_restore(user)
    for tab in (user, stale):
        assert tab.grid() == ["1010..", *CLUES[1:]]
        tab.sees("Ada 10 Bo 10", "#battle-scores")


def test_a_battle_to_its_end_gives_the_winners_score_first(visit):
    empty, scores = blanks(CLUES), [0, 0]
    user = battle_after(visit, [{"cell": (row, column), "value": SOLUTION[row][column]} for row, column in empty[:-1]])
    user.write(*empty[-1], SOLUTION[empty[-1][0]][empty[-1][1]])
    for turn, (row, column) in enumerate(empty):
        later = empty[turn + 1 :]
        scores[turn % 2] += 10 + 100 * (all(r != row for r, _ in later) + all(c != column for _, c in later))
    user.sees(f"Bo wins the battle! {scores[1]:,} to {scores[0]:,}")
