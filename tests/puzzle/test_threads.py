import sys
import threading
import time
from contextlib import suppress

from scanner.puzzle.board import BudgetSpent
from scanner.puzzle.grid import Grid
from scanner.puzzle.rules import Rules
from scanner.puzzle.sat import Formula


def test_other_threads_run_while_the_solver_searches():
    def search():
        with suppress(BudgetSpent):
            formula.solve({})

    usual, turns = sys.getswitchinterval(), 0
    with Formula(Grid(["." * 40] * 40), Rules(allow_duplicates=True), 2000) as formula:
        searching = threading.Thread(target=search)
        sys.setswitchinterval(600)  # so that a thread gets a turn only when the other gives it up
        try:
            searching.start()
            while searching.is_alive():
                turns += 1
                time.sleep(0.001)
        finally:
            sys.setswitchinterval(usual)
    assert turns > 1
