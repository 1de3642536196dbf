"""Scans stay on the device: through a reload, a discarded tab, Back and Forward, and a second tab."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.webui.serving import CLUES, SAMPLES, SOLUTION, truth

(HALF_SOLVED,) = truth("half-solved.jpg")

IN_STORE = """async ([store, method, ...values]) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("binairo.scans"));
  const result = await done(database.transaction(store, "readwrite").objectStore(store)[method](...values));
  database.close();
  return result;
}"""


def in_store(user, *call):
    return user.page.evaluate(IN_STORE, call)


def corrected_photo(visit):
    """A photo on screen, checked, with the first of its two wrong entries rubbed out."""
    user = visit()
    user.upload(SAMPLES / "half-solved.jpg")
    user.press("Check my work")
    user.cell(2, 3).tap()
    user.press("Show me where")
    assert user.cells_called("wrong") == HALF_SOLVED["mistakes"][1:]
    return user


def photo_width(user):
    return user.page.locator("#board image").evaluate(
        """async ({ href }) => {
          const image = Object.assign(new Image(), { src: href.baseVal });
          await image.decode();
          return image.width;
        }"""
    )


def test_a_reload_and_a_discarded_tab_lose_nothing(visit):
    user = corrected_photo(visit)
    before = user.labels(), photo_width(user)
    user.reload()
    assert (user.labels(), photo_width(user)) == before

    # A phone ends the tab's process without warning, and later loads its address again.
    discarded = user.page
    user.new_tab()
    discarded.close()
    assert (user.labels(), photo_width(user)) == before
    user.press("Undo")
    assert user.grid() == HALF_SOLVED["rows"]
    assert sum(url.endswith("api/scan") for url in user.requests) == 1
    user.press("Scan another puzzle")
    user.sees("half-solved.jpg", "#recent")


def test_a_reload_reveals_no_more_than_was_revealed(visit):
    user = visit()
    user.type_grid(CLUES)
    user.page.get_by_label("one cell at a time").check()
    user.press("Solve")
    user.press("Reveal the next cell")
    user.reload()
    assert user.grid() == ["10.0..", *CLUES[1:]]


def test_back_and_forward_move_one_screen_at_a_time(visit):
    user = corrected_photo(visit)
    before = user.labels()
    user.press("Mark the grid’s corners")
    user.page.get_by_label("Rows × columns").fill("8x8")
    user.page.go_back()
    assert user.labels() == before
    user.page.go_forward()
    expect(user.page.get_by_label("Rows × columns")).to_have_value("8x8")
    user.press("Cancel")

    user.page.get_by_role("link", name="Play it here").click()
    user.page.wait_for_url("**/play#*")
    user.page.go_back()
    assert user.labels() == before

    user.press("Appearance")
    user.page.go_back()
    expect(user.page.locator("dialog[open]")).to_have_count(0)
    assert user.labels() == before
    user.press("Appearance")
    user.press("Close")
    user.button("Scan another puzzle").dblclick()
    user.sees("Take a photo")
    user.page.go_forward()
    assert user.labels() == before


def test_a_half_typed_grid_outlives_back_and_a_reload(visit):
    user = visit()
    user.press("Type a grid")
    box = user.page.get_by_label("One row a line")
    box.fill("1..0..\n..0")
    user.page.go_back()
    expect(box).to_be_hidden()
    user.page.go_forward()
    user.page.reload()
    expect(box).to_be_visible()
    expect(box).to_have_value("1..0..\n..0")


def test_clues_with_no_solution_are_not_taken_to_play(visit):
    user = visit()
    user.type_grid(["111...", *CLUES[1:]])
    user.page.get_by_role("link", name="Play it here").click()
    user.sees("no solution", "#toast")
    assert user.grid() == ["111...", *CLUES[1:]]


def test_recent_scans_are_opened_and_deleted(visit):
    user = corrected_photo(visit)
    before = user.labels()
    for _ in range(3):
        user.press("Scan another puzzle")
        user.type_grid(CLUES)
    user.press("Scan another puzzle")
    user.press("Show all 4")
    user.audit()
    user.page.get_by_role("button", name="8×8 · 1 cell changed").click()
    assert user.labels() == before

    user.page.go_back()
    user.button("Delete half-solved.jpg").dblclick()
    expect(user.page.locator("#recent .scan")).to_have_count(4)
    user.press("Delete half-solved.jpg")
    user.press("Delete")
    expect(user.page.locator("#recent .scan")).to_have_count(3)
    assert (in_store(user, "scans", "count"), in_store(user, "uploads", "count")) == (3, 0)
    user.page.go_forward()
    user.sees("not on this device", "#toast")

    user.type_grid(CLUES)
    user.press("Scan another puzzle")
    user.press("Delete all")
    user.press("Delete")
    expect(user.page.locator("#recent")).to_be_hidden()
    assert in_store(user, "scans", "count") == 0


def test_a_stale_tab_does_not_undo_the_work_of_another(visit):
    user = visit()
    user.type_grid(CLUES)
    user.sees("Kept on this device")
    stale = user.new_tab()
    user.cell(0, 1).tap()
    user.sees("Kept on this device")
    user.page = stale
    user.cell(3, 3).tap()
    user.sees("changed in another tab", "#toast")
    expect(user.cell(0, 1)).to_have_accessible_name("Row 1, column 2: 0, clue")
    user.cell(3, 3).tap()
    user.reload()
    assert user.grid() == ["10.0..", *CLUES[1:3], "...0..", *CLUES[4:]]


def test_without_storage_the_page_works_and_says_so(visit):
    user = visit(script="indexedDB.open = () => { throw new DOMException('Blocked', 'SecurityError') }")
    user.type_grid(CLUES)
    user.sees("a reload would lose this scan", "#toast")
    user.press("Solve")
    user.press("Scan another puzzle")
    user.page.locator("#recent .scan").click()
    assert user.grid() == SOLUTION


def test_a_scan_takes_the_newer_version_once_it_has_a_sign(visit):
    def versions():
        user.sees("Kept on this device", "#keeping")
        return [record["version"] for record in in_store(user, "scans", "getAll")]

    user = visit()
    user.type_grid(CLUES)
    assert versions() == [1]
    user.cell(0, 0).press("d")
    assert versions() == [2]


def test_stored_scans_of_this_version_open_and_others_are_left_alone(visit):
    record = json.loads((Path(__file__).parent / "released/scan-record-1.json").read_text(encoding="utf-8"))
    record["puzzles"][0]["scanned"]["to come"] = record["to come"] = [1]
    newer, damaged = {**record, "id": "newer", "version": 4}, {**record, "id": "damaged", "puzzles": [{}]}
    user = visit()
    user.type_grid(SOLUTION)
    user.sees("Kept on this device")
    for each in (record, newer, damaged):
        in_store(user, "scans", "put", each, each["id"])
    for name, words in (("newer", "newer version"), ("damaged", "damaged")):
        user.go(f"#scan={name}")
        user.sees(words, "#toast")

    user.go(f"#scan={record['id']}")
    user.sees("R1C2 is 0, your entry")
    with user.page.expect_request("**/api/solve") as asking:
        user.press("Solve")
    assert user.grid() == SOLUTION
    assert asking.value.post_data_json["to come"] == [1]
    user.sees("Kept on this device")
    assert in_store(user, "scans", "get", record["id"])["to come"] == [1]
    assert in_store(user, "scans", "get", "newer") == newer
