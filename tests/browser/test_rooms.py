"""Solving together, in real browsers."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.solver import Solver, across_slots, seam_slot


@pytest.fixture
def host(new_page, site, todays_date):
    return Solver(new_page(), f"{site.url}/daily/words/{todays_date}/")


@pytest.fixture
def friend(new_page, host):
    joined = Solver(new_page(PHONE), host.invite())
    joined.expect_saved()
    return joined


def test_a_solo_game_becomes_a_room_and_each_sees_the_other(new_page, host, todays_puzzle):
    first, second = across_slots(todays_puzzle)[:2]
    host.write(first)
    friend = Solver(new_page(PHONE), host.invite())
    friend.write(second)
    friend.expect_entry(first)
    host.expect_entry(second)

    friend.page.click("#open-friends")
    friend.page.fill("#own-name", "<i>Ada</i>")
    friend.page.fill("#chat-text", "<b>hello</b>")
    friend.press("Enter")
    host.expect_told("<b>hello</b>")
    expect(host.cell(second["cells"][-1])).to_contain_text("▲ <i>Ada</i>")
    expect(host.cell(second["cells"][0])).to_have_attribute("title", "<i>Ada</i>")
    friend.page.click("#friends [data-closes]")
    friend.page.click("#point")
    host.expect_told("<i>Ada</i> points at")

    host.page.click("#open-friends")
    expect(host.page.locator("#qr")).to_have_js_property("complete", True)
    assert host.page.locator("#qr").evaluate("(image) => image.naturalWidth") > 0
    host.page.click('[data-player="p2"] button')
    host.page.locator("#confirm").get_by_role("button", name="Continue").click()
    expect(friend.page.locator("#link")).to_contain_text("removed")


def test_a_deleted_players_name_and_chat_leave_an_open_page(host, friend, todays_puzzle):
    slot = across_slots(todays_puzzle)[0]
    friend.write(slot)
    friend.page.click("#open-friends")
    friend.page.fill("#own-name", "Zuleika")
    friend.page.fill("#chat-text", "my secret")
    friend.press("Enter")
    host.page.click("#open-friends")
    host.page.fill("#chat-text", "still here")
    host.press("Enter")
    expect(host.page.locator("#chat-log")).to_contain_text("Zuleikamy secret")

    friend.page.goto(urljoin(friend.page.url, "/settings/delete/"))
    friend.page.click("button.danger")
    expect(host.page.locator("#chat-log li")).to_have_text([re.compile("still here")])
    expect(host.page.locator("#friends")).not_to_contain_text("Zuleika")
    expect(host.cell(slot["cells"][0])).to_have_attribute("title", "A former player")


def test_letters_typed_offline_survive_a_reload_and_arrive(host, friend, todays_puzzle):
    mine, theirs, contested = across_slots(todays_puzzle)[:3]
    # The page itself can still load, as on a train whose sockets never get through.
    is_cut = True
    friend.page.route_web_socket(
        "**/ws/**", lambda socket: socket.close() if is_cut else socket.connect_to_server()
    )
    friend.page.context.set_offline(True)
    expect(friend.page.locator("#link")).to_contain_text("Offline")
    friend.write(theirs)
    friend.write(contested, "q")
    host.write(mine)
    host.write(contested)
    host.expect_saved()

    friend.page.context.route("**/api/**", lambda request: request.abort())
    friend.page.context.set_offline(False)
    friend.page.reload()
    friend.expect_entry(theirs)
    expect(friend.page.locator("#link")).to_contain_text("moves are kept")
    host.expect_entry(theirs, "." * len(theirs["cells"]))

    is_cut = False
    friend.page.context.unroute("**/api/**")
    friend.page.evaluate("dispatchEvent(new Event('online'))")
    friend.expect_saved()
    for solver in (host, friend):
        for slot in (mine, theirs, contested):
            solver.expect_entry(slot)


def test_the_ending_shows_shares_and_a_replay_and_the_group_moves_on(host, friend, todays_puzzle):
    slot = seam_slot(todays_puzzle)
    link = host.page.url
    friend.write(slot)
    host.expect_entry(slot)
    host.use_menu("reveal", "grid")
    host.page.click("#confirm-reveal .danger")
    friend.expect_told("revealed the grid")
    expect(friend.page.locator("#shares")).to_contain_text(f"{len(slot['cells'])} cells")

    friend.page.click("#open-replay")
    friend.page.locator("#scrubber").fill("2")
    friend.expect_entry(slot, slot["answer"][:2].ljust(len(slot["cells"]), "."))

    host.page.click("#next-puzzle")
    expect(host.page).not_to_have_url(link, timeout=60_000)
    friend.page.goto(link)
    assert friend.page.url == host.page.url
    friend.type("a")
    expect(host.page.locator('[data-value="A"]')).to_have_count(1)


def test_chat_typed_offline_arrives_whole_and_in_order(host, friend):
    lines = [f"line {number}" for number in range(13)]
    friend.page.click("#open-friends")
    friend.page.context.set_offline(True)
    expect(friend.page.locator("#room-cut-off")).to_be_visible()
    for line in lines:
        friend.page.fill("#chat-text", line)
        friend.press("Enter")
    friend.page.context.set_offline(False)
    host.page.click("#open-friends")
    expect(host.page.locator("#chat-log li bdi:last-child")).to_have_text(lines)


def test_a_lock_that_was_not_stored_loses_its_tick(host):
    host.page.click("#open-friends")
    host.page.route("**/lock", lambda request: request.abort())
    host.page.click("#lock")
    host.expect_told("cannot be reached")
    expect(host.page.locator("#lock")).not_to_be_checked()


def test_a_replay_begun_during_another_plays_from_the_start(host, todays_puzzle):
    host.write(seam_slot(todays_puzzle))
    host.use_menu("reveal", "grid")
    host.page.click("#confirm-reveal .danger")
    # Each frame is noted as it is shown: it may be gone before a test can look.
    host.page.evaluate("""() => {
        const scrubber = document.getElementById("scrubber");
        window.runs = [];
        Object.defineProperty(scrubber, "value", { set(frame) {
            if (frame === 0) runs.push([]);
            runs.at(-1).push(scrubber.valueAsNumber = frame);
        }});
    }""")
    for run in range(2):
        host.page.click("#open-replay")
        host.page.wait_for_function(f"() => runs[{run}]?.length > 1")
        host.page.click("#open-results")
    expect(host.page.locator("#replay-play")).to_have_attribute("aria-pressed", "false")
    last_frame = int(host.page.get_attribute("#scrubber", "max"))
    assert host.page.evaluate("runs[1]") == list(range(last_frame + 1))
    expect(host.page.locator("#grid [data-value='']")).to_have_count(0)


def test_a_friends_own_grid_is_told_from_the_room_and_leads_to_it(friend, site, todays_date):
    expect(friend.page).to_have_title(re.compile(r"^Room \(2\) · "))
    own = Solver(friend.page.context.new_page(), f"{site.url}/daily/words/{todays_date}/")
    own.expect_told("This is your own grid.")
    own.page.get_by_role("button", name="Go to the room").click()
    expect(own.page).to_have_url(friend.page.url)


def test_a_tab_from_before_the_invitation_types_into_the_room(host, todays_puzzle):
    slot = across_slots(todays_puzzle)[0]
    older = Solver(host.page.context.new_page(), host.page.url)
    host.invite()
    older.write(slot)
    host.expect_entry(slot)


def test_the_grid_takes_keys_before_the_rooms_panel_has_come_and_a_press_waits_for_it(
    new_page, site, todays_date, todays_puzzle
):
    page, held = new_page(), []
    page.route("**/panels/friends.js", lambda route: held.append(route))
    solver = Solver(page, f"{site.url}/daily/words/{todays_date}/")
    solver.write(todays_puzzle["slots"][0])
    solver.expect_saved()
    page.click("#open-friends")
    (route,) = held
    route.continue_()
    expect(page.locator("#friends")).to_be_visible()


def test_a_panel_that_did_not_load_offers_a_reload(new_page, site, todays_date):
    page = new_page()
    page.route("**/panels/friends.js", lambda route: route.abort())
    solver = Solver(page, f"{site.url}/daily/words/{todays_date}/")
    page.click("#open-friends")
    solver.expect_told("Part of this page did not load")
    page.unroute("**/panels/friends.js")
    with page.expect_event("load"):
        page.get_by_role("button", name="Reload").click()
    assert "/g/" in Solver(page).invite()
