"""The scan page on a line that hangs or drops."""

from playwright.sync_api import expect

from tests.webui.serving import CLUES, SAMPLES, truth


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


def test_a_verdict_is_withdrawn_as_soon_as_the_grid_changes(visit):
    user = visit()
    user.type_grid(CLUES)
    user.press("Check my work")
    user.sees("Nothing is wrong", "#verdict")
    user.page.route("**/api/check", lambda route: None)
    user.cell(0, 2).tap()
    expect(user.page.locator("#verdict")).to_have_text("Thinking…")


def test_a_photo_outlives_a_reload_in_the_middle_of_its_upload(visit):
    user = visit()
    user.page.route("**/api/scan", lambda route: None)
    user.upload(SAMPLES / "digits.jpg")
    user.press("Cancel")
    user.sees("Not read yet", "#recent")
    user.page.go_forward()
    user.sees("Cancel")
    user.page.unroute("**/api/scan")
    user.page.reload()
    assert user.grid() == truth("digits.jpg")[0]["rows"]
