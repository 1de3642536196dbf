"""The live view in a browser whose camera plays a simulated clip."""

import numpy as np
import pytest
from playwright.sync_api import expect

from models.simulator.framing import cut_off
from tests.filming import PUZZLE, frames_of, jpeg
from tests.webui.serving import SAMPLES, truth

SOLUTION = list(PUZZLE.solution.rows)

# Notes every track that the page is given, and the most symbols that it ever draws in the viewfinder.
WITNESS = """
window.tracks = [];
window.mostDrawn = 0;
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  const stream = await ask(wanted);
  tracks.push(...stream.getTracks());
  return stream;
};
new MutationObserver(() => (mostDrawn = Math.max(mostDrawn, document.querySelectorAll("#live .glyph").length)))
  .observe(document, { childList: true, subtree: true });
"""


@pytest.fixture(scope="module")
def clip_file(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "clip.mjpeg"


@pytest.fixture(scope="module")
def browser_flags(clip_file):
    """Without the flag that fakes the user's consent, so that a test can also withhold it."""
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={clip_file}"]


@pytest.fixture(scope="module")
def clips():
    rough = frames_of(count=12, approach=2, shake=0.02, blur=1.5, glare=0.1, hand=2)
    return {"rough": [frame.pixels for frame in rough], "cut off": [cut_off(rough[-1], "bottom", 1.5).pixels[:-1]]}


@pytest.fixture
def point_at(visit, clip_file, clips):
    def open_camera(name, permissions=("camera",)):
        # The camera plays 30 pictures a second, and takes only even sizes.
        even = (pixels[: len(pixels) // 2 * 2] for pixels in clips[name])
        clip_file.write_bytes(b"".join(jpeg(pixels) * 6 for pixels in even))
        user = visit(permissions=list(permissions))
        user.page.evaluate(WITNESS)
        return user

    return open_camera


def cameras_on(user, count):
    user.page.wait_for_function(f"() => tracks.filter((track) => track.readyState === 'live').length === {count}")


def set_hidden(user, hidden):
    """A browser under test keeps every tab in sight."""
    user.page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_two_taps_lead_from_the_start_to_the_answer_on_the_live_picture(point_at):
    user, held = point_at("rough"), []
    user.page.route("**/api/live", lambda route: held.append(route), times=1)  # so that the second tap comes in time
    with user.page.expect_request("**/api/live"):
        user.press("Point the camera")
    user.press("Solve")
    user.page.wait_for_timeout(600)
    assert sum(url.endswith("/api/live") for url in user.requests) == 1  # one frame at a time
    held[0].continue_()

    user.sees("the only solution", "#verdict")
    assert user.page.evaluate("mostDrawn") == "".join(PUZZLE.rows).count(".")
    assert user.grid() == SOLUTION and user.page.locator("#board image").count() == 1
    cameras_on(user, 0)
    user.reload()
    assert user.grid() == SOLUTION and user.page.locator("#board image").count() == 1
    user.page.go_back()
    user.sees("Recent scans")


def test_without_solve_nothing_is_given_away(point_at):
    user = point_at("rough")
    user.button("Point the camera").dblclick()
    user.sees("Nothing is given away until you choose", "#verdict")
    assert user.grid() == PUZZLE.rows and user.page.evaluate("mostDrawn") == 0
    assert not any(url.endswith("/api/scan") for url in user.requests)
    user.press("Solve")
    assert user.grid() == SOLUTION
    user.press("Save")
    assert user.download("Picture with the answer")[1].startswith(b"\xff\xd8")


def test_the_camera_runs_only_while_the_live_view_is_in_sight(point_at):
    user = point_at("cut off")
    user.press("Point the camera")
    user.sees("The bottom row is cut off", "#live-advice")
    points = user.page.locator("#live-marks polygon").get_attribute("points")
    assert np.ptp([float(point.split(",")[0]) for point in points.split()]) > 400
    user.audit()
    set_hidden(user, True)
    cameras_on(user, 0)
    set_hidden(user, False)
    cameras_on(user, 1)
    user.page.go_back()
    cameras_on(user, 0)
    user.page.go_forward()
    cameras_on(user, 1)
    user.press("Cancel")
    cameras_on(user, 0)
    user.sees("Take a photo")


def test_the_shutter_sends_the_frame_as_an_ordinary_photo(point_at):
    user = point_at("cut off")
    user.press("Point the camera")
    user.expects_refusal(422)
    user.press("Take it now")
    user.sees("outside the picture", "#trouble")
    cameras_on(user, 0)


def test_the_live_view_outlasts_a_dropped_line(point_at):
    user = point_at("rough")
    user.expects_refusal("ERR_INTERNET_DISCONNECTED")
    user.page.context.set_offline(True)
    user.press("Point the camera")
    user.sees("could not be reached", "#live-advice")
    user.page.context.set_offline(False)
    assert user.grid() == PUZZLE.rows


def test_a_camera_that_is_left_on_is_turned_off(point_at):
    user = point_at("cut off")
    user.page.clock.install()
    user.press("Point the camera")
    user.sees("cut off", "#live-advice")
    user.page.clock.set_system_time(user.page.evaluate("Date.now()") / 1000 + 121)
    user.sees("after two minutes", "#camera-trouble")
    cameras_on(user, 0)


def still_takes_files(user):
    expect(user.button("Take a photo")).to_be_visible()
    user.upload(SAMPLES / "digits.jpg", "#camera-input")
    assert user.grid() == truth("digits.jpg")[0]["rows"]


def test_a_refusal_is_explained_and_files_still_work(point_at):
    user = point_at("rough", permissions=())
    user.press("Point the camera")
    user.sees("not allowed to use the camera", "#camera-trouble")
    user.audit()
    still_takes_files(user)


def test_a_device_without_a_camera_is_told_so(point_at, clip_file):
    user = point_at("rough")
    clip_file.unlink()
    user.press("Point the camera")
    user.sees("No camera was found", "#camera-trouble")
    still_takes_files(user)


def test_a_plain_network_address_says_that_the_camera_needs_https(visit):
    user, address = visit(), "http://scanner.test/"
    user.page.route(
        address + "**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace(address, user.root), headers={})
        ),
    )
    user.go(address)
    user.sees("--https", "#camera-trouble")
    expect(user.button("Point the camera")).to_be_hidden()
    expect(user.button("Take a photo")).to_be_visible()
