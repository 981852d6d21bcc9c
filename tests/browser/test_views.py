"""The strip in 3D, the endless band and the enlarged grid."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.solver import Solver, across_slots, seam_slot

# The smallest window with the wide layout: WebGL without a graphics card pays for every pixel.
WIDE = {"viewport": {"width": 960, "height": 560}}
CURSOR_YELLOW = (255, 217, 94)
DARK_ENTRY_GREEN = (31, 95, 92)
FRAMES = "performance.getEntriesByName('strip frame').length"

COLOUR_OF = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
  return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}"""
FRAMES_WITHOUT_DRAWING = f"""async () => {{
  let quiet = 0;
  for (let frame = 0; frame < 300 && quiet < 12; frame += 1) {{
    const before = {FRAMES};
    await new Promise(requestAnimationFrame);
    quiet = {FRAMES} === before ? quiet + 1 : 0;
  }}
  return quiet;
}}"""


@pytest.fixture
def open_daily(new_page, site, todays_date):
    def opened(device, view=None, series="words", **options):
        url = f"{site.url}/daily/{series}/{todays_date}/?measure"
        solver = Solver(new_page(device, **options), url)
        if view:
            solver.page.click(f'#views [value="{view}"]')
        return solver

    return opened


@pytest.fixture
def slot(todays_puzzle):
    return seam_slot(todays_puzzle)


def wait_for_rest(page):
    page.wait_for_function(f"() => {FRAMES} > 0")
    assert page.evaluate(FRAMES_WITHOUT_DRAWING) == 12


def point_on_strip(page, place):
    wait_for_rest(page)
    strip = page.locator("#strip")
    point = strip.evaluate("(strip, [row, col]) => strip.pointOf({row, col})", place)
    box = strip.bounding_box()
    return box["x"] + point["x"], box["y"] + point["y"]


def assert_colour_on_strip(page, place, expected):
    x, y = point_on_strip(page, place)
    png = page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
    colour = page.evaluate(COLOUR_OF, base64.b64encode(png).decode())
    assert colour == pytest.approx(expected, abs=40)


def drag(page, selector, pixels):
    box = page.locator(selector).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y, steps=2)
    page.mouse.up()


def solve_backwards(solver, slot, press):
    """Every letter needs its own press, since typing moves the cursor the other way."""
    for place, letter in reversed(list(zip(slot["cells"], slot["answer"], strict=True))):
        if solver.cell(place).get_attribute("aria-selected") != "true":
            press(place)
        solver.expect_cursor(place)
        solver.type(letter)
        # Back onto the letter, so that the next press is beside the cursor.
        if solver.cell(place).get_attribute("aria-selected") != "true":
            solver.press("ArrowLeft")
    solver.expect_entry(slot)


def go_to_end_of(solver, slot):
    solver.page.locator("#across-clues li", has_text=slot["clue"]).first.dispatch_event("click")
    solver.press("End")


def test_an_entry_over_the_seam_is_solved_by_pressing_the_strip(open_daily, slot):
    solver = open_daily(PHONE, "strip", webgl=True, reduced_motion="reduce")
    page = solver.page
    go_to_end_of(solver, slot)
    assert_colour_on_strip(page, slot["cells"][-1], CURSOR_YELLOW)
    solve_backwards(solver, slot, lambda place: page.touchscreen.tap(*point_on_strip(page, place)))
    # Pixels do not say which letter they are, but typing must change them.
    wait_for_rest(page)
    lettered = page.locator("#strip").screenshot()
    solver.press("Delete")
    wait_for_rest(page)
    assert page.locator("#strip").screenshot() != lettered


def test_an_entry_over_the_seam_is_solved_by_pressing_the_band(open_daily, todays_puzzle, slot):
    solver = open_daily(PHONE, "band", reduced_motion="reduce")
    page = solver.page
    expect(page.locator("#band .cursor").first).to_be_attached()
    go_to_end_of(solver, slot)
    width = todays_puzzle["params"]["width"]

    def press_left_of_cursor(place):
        page.evaluate("new Promise(requestAnimationFrame)")
        copies = page.locator(f'#band [data-cell="{place[0] * width + place[1]}"]').all()
        cursors = [cursor.bounding_box() for cursor in page.locator("#band .cursor").all()]
        box = next(
            box
            for box in (copy.bounding_box() for copy in copies)
            if 0 < box["x"] + box["width"] / 2 < 360
            and {**box, "x": box["x"] + box["width"]} in cursors
        )
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    solve_backwards(solver, slot, press_left_of_cursor)
    expect(page.locator("#band .mirrored .upward.first").first).to_be_visible()
    page.reload()
    expect(page.locator("#band")).to_be_visible()


def test_the_band_never_runs_out(open_daily):
    page = open_daily(DESKTOP, "band", reduced_motion="reduce").page
    expect(page.locator("#typing")).to_be_focused()
    expect(page.locator("#band .lap").first).to_be_attached()
    band, seen = page.locator("#band").bounding_box(), set()
    for pixels in (-330, 1000, 1000, 1000):
        drag(page, "#band", pixels)
        page.evaluate("new Promise(requestAnimationFrame)")
        track = page.locator("#band .track").bounding_box()
        assert track["x"] <= band["x"]
        assert track["x"] + track["width"] >= band["x"] + band["width"]
        seen.add(track["x"])
    assert len(seen) > 2


def test_the_strip_turns_when_dragged_and_draws_only_when_something_changes(open_daily):
    solver = open_daily(WIDE, webgl=True)
    page = solver.page
    cursor = page.locator("[role=gridcell][aria-selected=true]")
    place = [int(cursor.get_attribute(name)) for name in ("data-row", "data-col")]
    before = point_on_strip(page, place)
    drawn = page.evaluate(FRAMES)
    page.click("#pencil")
    wait_for_rest(page)
    assert page.evaluate(FRAMES) == drawn

    page.emulate_media(reduced_motion="reduce")
    drag(page, "#strip", 20)
    assert point_on_strip(page, place)[0] > before[0] + 10
    solver.expect_cursor(place)


def test_a_poem_on_the_strip_shows_partners_and_survives_a_lost_context(
    open_daily, new_page, todays_dailies
):
    puzzle = todays_dailies["poems"]
    line = seam_slot(puzzle)
    gap, next_gap, *_ = (cell for cell in line["cells"] if cell not in puzzle["givens"])
    host = open_daily(WIDE, series="poems", webgl=True, reduced_motion="reduce")
    page = host.page
    friend = Solver(new_page(), host.invite())
    for solver in (host, friend):
        solver.cell(gap).click()
    expect(page.locator("#strip .partner-name")).to_contain_text("▲")

    loser = page.evaluate_handle(
        "document.querySelector('#strip-canvas').getContext('webgl2')"
        ".getExtension('WEBGL_lose_context')"
    )
    loser.evaluate("(loser) => loser.loseContext()")
    expect(page.locator("#strip-still")).to_be_visible()
    loser.evaluate("(loser) => loser.restoreContext()")
    expect(page.locator("#strip-still")).to_be_hidden()
    page.emulate_media(color_scheme="dark")
    assert_colour_on_strip(page, gap, CURSOR_YELLOW)
    assert_colour_on_strip(page, next_gap, DARK_ENTRY_GREEN)


@pytest.fixture
def on_a_lap(open_daily, todays_puzzle):
    solver = open_daily(PHONE, "strip", webgl=True)
    wait_for_rest(solver.page)  # the results would not wait long for the strip to load
    solver.page.click('#views [value="flat"]')
    for slot in across_slots(todays_puzzle):
        solver.page.keyboard.insert_text(slot["answer"])
        solver.press("Tab")
    expect(solver.page.locator("#play[data-show]")).to_be_attached()
    return solver.page


def test_a_solve_ends_with_a_lap_and_then_the_results(on_a_lap):
    expect(on_a_lap.locator("#results")).to_be_visible()
    assert on_a_lap.locator("#play[data-show]").count() == 0


def test_a_key_ends_the_lap_at_once(on_a_lap):
    # Both looks are in the key's own task, so the lap cannot have run out between them.
    showing = on_a_lap.evaluate(
        """() => {
          const isShowing = () => document.querySelector("#play").hasAttribute("data-show");
          const before = isShowing();
          document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "x", bubbles: true }));
          return { before, after: isShowing() };
        }"""
    )
    assert showing == {"before": True, "after": False}
    expect(on_a_lap.locator("#results")).to_be_visible()


def test_without_webgl_the_strip_gives_way_to_the_grid(open_daily, slot):
    solver = open_daily(DESKTOP, "strip")
    solver.expect_told("cannot show the strip")
    expect(solver.page.locator("#strip-still")).to_be_visible()
    solver.write(slot)
    solver.expect_entry(slot)


def test_a_pinch_enlarges_the_grid_and_the_cursor_stays_in_view(open_daily):
    solver = open_daily(PHONE)
    page = solver.page
    cursor = page.locator("[role=gridcell][aria-selected=true]")
    size, keys = cursor.bounding_box()["width"], page.locator("#keyboard").bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, apart in [("Start", 30), ("Move", 50), ("Move", 75), ("End", 0)]:
        fingers = [{"x": 180 + side * apart, "y": 280} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert cursor.bounding_box()["width"] == pytest.approx(2.5 * size, abs=1)
    assert page.locator("#keyboard").bounding_box() == keys
    for key in ("Shift+Tab", "Tab"):
        solver.press(key)
        expect(cursor).to_be_in_viewport(ratio=0.99)


def test_a_flat_puzzle_has_no_other_views(new_page, site):
    page = new_page(introduced=False)
    made = page.request.post(
        f"{site.url}/api/generate", data={"width": 5, "height": 5, "topology": "flat", "seed": 1}
    )
    Solver(page, f"{site.url}/p/{made.json()['id']}/")
    assert page.locator("#views, #strip, #band, #captions").count() == 0
