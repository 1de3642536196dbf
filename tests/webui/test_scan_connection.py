"""The scan page on a line that hangs or drops."""

from playwright.sync_api import expect

from tests.webui.serving import CLUES, SAMPLES


def test_a_request_that_hangs_is_given_up_and_can_be_tried_again(visit):
    user = visit()
    user.page.clock.install()
    user.page.route("**/api/scan", lambda route: None)
    with user.page.expect_request("**/api/scan"):
        user.upload(SAMPLES / "puzzle.txt")
    user.page.clock.fast_forward("02:01")
    user.sees("did not answer in time", "#trouble")
    user.page.unroute("**/api/scan")
    user.press("Try again")

    user.page.route("**/api/solve", lambda route: None)
    user.press("Solve")
    user.page.clock.fast_forward("00:31")
    user.sees("did not answer in time", "#verdict")
    user.page.unroute("**/api/solve")
    user.press("Try again")
    user.sees("the only solution", "#verdict")


def test_a_failure_is_no_longer_shown_once_the_retry_works(visit):
    user = visit()
    user.type_grid(CLUES)
    user.press("Save")
    user.expects_refusal("ERR_INTERNET_DISCONNECTED")
    user.page.context.set_offline(True)
    user.press("Download the puzzle")
    user.sees("could not be reached", "#toast")
    user.page.context.set_offline(False)
    user.download("Download the puzzle")
    expect(user.page.locator("#toast")).to_be_empty()
