"""The app on the home screen, over a network that really fails."""

import io
import re
import secrets

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.next_release import STATIC_VERSION as NEXT_RELEASE
from tests.browser.solver import Solver, across_slots, seam_slot
from tests.support.site import Site, wait_until

CACHED = """async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(opened.map((cache) => cache.keys()));
  return requests.flat().map((request) => new URL(request.url).pathname);
}"""
# The page is ended before any timer is due, and without notice.
NO_LAST_WORDS = """
  window.setTimeout = () => 0;
  for (const type of ["pagehide", "visibilitychange"])
    addEventListener(type, (event) => event.stopImmediatePropagation(), true);
"""
PASSWORD = "a half-twisted band"


@pytest.fixture
def network(site):
    between = Network(site)
    yield between
    between.close()


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow", timezone_id="UTC")


@pytest.fixture
def daily(todays_date):
    return f"/daily/words/{todays_date}/"


@pytest.fixture
def slot(todays_puzzle):
    return seam_slot(todays_puzzle)


def padded(slot, text):
    return text.ljust(len(slot["cells"]), ".")


def open_once(page, network, path):
    """Open a puzzle, and stay until the worker has it."""
    solver = Solver(page, network.url + path)
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    wait_until(lambda: {path, "/offline/"} <= set(page.evaluate(CACHED)))
    return solver


def stored(page, prefix):
    return [key for key in page.evaluate("Object.keys(localStorage)") if key.startswith(prefix)]


def sign(page, network, way, username):
    page.goto(f"{network.url}/sign-{way}/")
    page.fill("[name=username]", username)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.click("main form button")
    expect(page.locator("#grid")).to_be_visible()


def test_the_site_can_be_installed_with_real_icons(new_page, network, daily):
    page = new_page(service_workers="allow", whole_browser=True)
    open_once(page, network, daily)
    browser = page.context.new_cdp_session(page)
    assert browser.send("Page.getAppManifest")["errors"] == []
    faults = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    icons = page.request.get(f"{network.url}/manifest.webmanifest").json()["icons"]
    apple = {"src": page.get_attribute("[rel=apple-touch-icon]", "href"), "sizes": "180x180"}
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in [*icons, apple]:
        image = Image.open(io.BytesIO(page.request.get(network.url + icon["src"]).body()))
        assert (image.format, f"{image.width}x{image.height}") == ("PNG", icon["sizes"])
        assert len(image.getcolors(100_000)) > 20


def test_a_puzzle_opened_once_takes_letters_offline_and_any_page_sends_them(
    page, network, daily, slot
):
    solver = open_once(page, network, daily)
    network.become("down")
    page.reload()
    solver.write(slot, "ab")
    page.reload()
    solver.expect_entry(slot, padded(slot, "AB"))
    expect(page.locator("#link")).to_contain_text("2 moves are kept")

    page.goto(f"{network.url}/archive/")
    expect(page.locator("h1")).to_have_text("No connection")
    expect(page.locator("#shelf a")).to_have_attribute("href", daily)
    expect(page.get_by_text("Letters wait to be sent")).to_be_visible()

    network.become("up")
    page.click("#try-again")
    expect(page.locator("h1")).not_to_have_text("No connection")
    wait_until(lambda: not stored(page, "outbox:") and stored(page, "saved:game:"))
    for state in ("down", "up"):
        network.become(state)
        page.goto(network.url + daily)
        solver.expect_entry(slot, padded(slot, "AB"))


def test_letters_are_found_after_the_page_that_was_sending_them_dies(page, network, daily, slot):
    solver = open_once(page, network, daily)
    network.become("down")
    solver.write(slot, "ab")
    page.goto("about:blank")
    network.become("up")
    doomed = page.context.new_page()
    doomed.add_init_script(NO_LAST_WORDS)
    doomed.route_web_socket("**/ws/**", lambda socket: None)
    doomed.goto(f"{network.url}/privacy/")
    wait_until(lambda: not stored(doomed, "outbox:new-"))
    doomed.close()
    network.become("down")
    page.goto(network.url + daily)
    solver.expect_entry(slot, padded(slot, "AB"))


def test_confirmed_letters_and_the_time_outlast_any_kind_of_outage(page, network, daily, slot):
    solver = open_once(page, network, daily)
    solver.write(slot, "a")
    expect(page.locator("#time")).not_to_have_text("0:00")
    solver.type("b")
    solver.expect_saved()
    page.add_init_script("const real = Date.now; Date.now = () => real() + 86_400_000")
    for state in ("silent", "bad gateway", "down"):
        network.become(state)
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-kept", "")
        solver.expect_entry(slot, padded(slot, "AB"))
        expect(page.locator("#time")).to_have_text(re.compile("^0:(?!00)"))
    expect(page.locator("#link")).to_contain_text("Offline")
    solver.press("Control+z")
    solver.expect_told("needs the server")
    solver.write(slot, "abc")
    network.become("up")
    page.evaluate("dispatchEvent(new Event('online'))")
    solver.expect_saved()
    solver.expect_entry(slot, padded(slot, "ABC"))


def test_the_front_page_is_todays_puzzle_in_the_players_language_or_the_list(
    new_page, network, site
):
    page = new_page(service_workers="allow", timezone_id="UTC", locale="zh-CN")
    today, yesterday = (
        page.evaluate("(ago) => new Date(Date.now() - ago).toISOString().slice(0, 10)", ago)
        for ago in (0, 86_400_000)
    )
    site.manage("generate_daily", "--date", yesterday, "--days", 2)
    for path in (f"/daily/poems/{yesterday}/", f"/daily/words/{today}/"):
        open_once(page, network, path)
    network.become("bad gateway")
    page.goto(network.url)
    expect(page.locator("#shelf a")).to_have_count(2)
    network.become("up")
    open_once(page, network, f"/daily/poems/{today}/")
    network.become("down")
    for path, rules in (("/", "instant"), ("/daily/words/", "classic")):
        page.goto(network.url + path)
        expect(page.locator("#play")).to_have_attribute("data-rules", rules)


def test_only_a_cells_last_character_waits_to_be_judged(page, network, todays_date, todays_dailies):
    puzzle = todays_dailies["poems"]
    slot = seam_slot(puzzle)
    cells = zip(slot["cells"], slot["answer"], strict=True)
    (first, right), (second, also_right), *_ = (c for c in cells if c[0] not in puzzle["givens"])
    solver = open_once(page, network, f"/daily/poems/{todays_date}/")
    solver.choose(slot)
    solver.compose("a", right)
    solver.expect_saved()
    # The socket still looks alive, so the wrong character is sent into it.
    network.become("silent")
    solver.compose("wai", "歪")
    solver.press("Backspace")
    solver.compose("b", also_right)
    network.become("down")
    page.reload()
    expect(solver.cell(first)).to_have_attribute("data-value", right)
    expect(solver.cell(second)).to_have_accessible_name(re.compile(f"{also_right}, not yet judged"))
    network.become("up")
    page.evaluate("dispatchEvent(new Event('online'))")
    solver.expect_saved()
    expect(page.locator("#grid .unjudged")).to_have_count(0)
    expect(page.locator("#score-value")).to_have_text("20")


def test_two_offline_tabs_keep_the_order_of_typing(page, network, daily, slot):
    first = open_once(page, network, daily)
    first.choose(slot)
    first.expect_saved()
    second = Solver(page.context.new_page(), network.url + daily)
    second.expect_saved()
    network.become("down")
    expect(second.page.locator("#link")).to_contain_text("Offline")
    first.type("ab")
    second.expect_entry(slot, padded(slot, "AB"))
    page.close()
    second.write(slot, "z")
    network.become("up")
    second.page.evaluate("dispatchEvent(new Event('online'))")
    second.expect_saved()
    second.expect_entry(slot, padded(slot, "ZB"))


def test_a_new_release_replaces_every_script_and_keeps_the_games(page, network, site, daily, slot):
    solver = open_once(page, network, daily)
    solver.write(slot, "a")
    solver.expect_saved()
    network.become("down")
    solver.type("b")
    with Site(site.data_dir, DJANGO_SETTINGS_MODULE="tests.browser.next_release") as released:
        page.context.route_web_socket("**/ws/**", lambda socket: socket.close())
        page.goto(f"{network.url}/privacy/")
        network.site = released
        network.become("up")
        page.reload()
        page.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => {})")
        names = {f"files:{NEXT_RELEASE}", f"pages:{NEXT_RELEASE}"}
        wait_until(lambda: set(page.evaluate("caches.keys()")) == names)
        network.become("down")
    assert all(NEXT_RELEASE in path for path in page.evaluate(CACHED) if "/static/" in path)
    page.goto(network.url + daily)
    solver.expect_entry(slot, padded(slot, "AB"))
    assert NEXT_RELEASE in page.get_attribute("#app", "src")
    assert len(stored(page, "outbox:")) == 1


def test_only_the_last_twenty_pages_are_kept(page, network, daily):
    open_once(page, network, daily)
    page.evaluate(
        """async () => {
          const { tellWorker } = await import(app.src);
          for (let count = 1; count <= 20; count += 1) {
            const entry = { always: [`/p/${count}/`], on_its_day: [], opened: Date.now() + count };
            tellWorker({ entry, html: "" });
          }
        }"""
    )
    wait_until(lambda: daily not in page.evaluate(CACHED))
    assert sum(path.startswith("/p/") for path in page.evaluate(CACHED)) == 20


def test_games_follow_a_guest_into_an_account_and_reach_nobody_else(page, network, daily, slot):
    ada, bea = (f"{name}{secrets.token_hex(4)}" for name in ("ada", "bea"))

    def play(letter):
        solver = open_once(page, network, daily)
        solver.write(slot, letter)
        solver.expect_saved()
        page.goto(f"{network.url}/privacy/")
        return set(stored(page, "saved:game:"))

    def expect_nothing_offline():
        wait_until(lambda: daily not in page.evaluate(CACHED))
        assert not stored(page, "saved:game:")

    as_guest = play("a")
    sign(page, network, "up", ada)
    assert as_guest
    assert as_guest == set(stored(page, "saved:game:"))
    page.goto(f"{network.url}/privacy/")
    page.click(".menu-button")
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("h1")).to_have_text("Signed out")
    expect_nothing_offline()

    # Signing out removed the worker. Let the new one finish installing between two pages.
    sign(page, network, "up", bea)
    wait_until(lambda: page.reload() and page.evaluate("!!navigator.serviceWorker.controller"))
    beas = play("b")
    sign(page, network, "in", ada)
    assert not beas & set(stored(page, "saved:game:"))
    network.become("down")
    page.goto(network.url + daily)
    expect(page.locator('[data-value="B"]')).to_have_count(0)

    network.become("up")
    page.context.clear_cookies()  # the session lapses
    page.goto(f"{network.url}/privacy/")
    expect_nothing_offline()


def test_without_a_worker_letters_of_two_puzzles_reach_one_new_guest(
    new_page, network, daily, slot, todays_date
):
    page = new_page()
    # All that plain HTTP withholds.
    page.add_init_script(
        "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.locks;"
        "delete window.caches"
    )
    poems = f"{network.url}/daily/poems/{todays_date}/"
    page.route("**/api/**", lambda request: request.abort())
    solver = Solver(page, network.url + daily)
    solver.write(slot, "ab")
    Solver(page, poems).compose("wai", "歪")
    assert len(stored(page, "outbox:")) == 3
    page.goto(f"{network.url}/healthz")
    page.unroute("**/api/**")
    page.goto(poems)
    wait_until(lambda: not stored(page, "outbox:"))
    solver.expect_saved()
    page.goto(network.url + daily)
    solver.expect_entry(slot, padded(slot, "AB"))


def test_going_back_shows_the_letters_and_not_the_page_as_it_first_came(
    new_page, site, daily, todays_puzzle
):
    solver, slot = Solver(new_page(), site.url + daily), across_slots(todays_puzzle)[0]
    solver.write(slot, "ab")
    solver.expect_saved()
    solver.page.goto(f"{site.url}/privacy/")
    solver.page.go_back()
    solver.expect_entry(slot, padded(slot, "AB"))
