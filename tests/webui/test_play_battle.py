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


def test_battle_to_its_end(visit):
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

    scores = [-150, 0]
    for turn, (row, column) in enumerate(empty, 1):
        later = empty[turn:]
        scores[turn % 2] += 10 + 100 * (all(r != row for r, _ in later) + all(c != column for _, c in later))
        user.write(row, column, solution[row, column])
        user.page.locator(f"#battle-game [data-cell=R{row + 1}C{column + 1}]:is(.entry, .rival)").wait_for()
    user.sees(f"{max(scores):,} to {min(scores):,}")
    user.sees("A draw" if scores[0] == scores[1] else f"{('Ada', '<b>Bo</b>')[scores[1] > scores[0]]} wins the battle")


@pytest.fixture
def user(visit):
    user = visit("play")
    battle = {"version": 1, "clues": CLUES, "style": "digits", "names": ["Ada", "Bo"], "moves": []}
    user.page.evaluate("battle => localStorage.setItem('binairo.play.battle', battle)", json.dumps(battle))
    user.go("play#battle")
    user.settle()
    return user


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


def test_the_last_line_gives_the_winners_score_first(user):
    for row, column in blanks(CLUES):
        user.write(row, column, SOLUTION[row][column])
        user.settle()
    ada, bo = user.page.locator("#battle-scores b").all_inner_texts()
    user.sees(f"Bo wins the battle! {bo} to {ada}")
