"""Signing in and out as people do it: with double clicks, the Back button and several tabs."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.accounts.signing import PASSWORD
from tests.browser.solver import Solver, seam_slot
from tests.browser.test_streaks import sign_up, submit, use_menu


def play_a_letter(page, site, puzzle, day):
    solver = Solver(page, f"{site.url}/daily/words/{day}/")
    solver.write(seam_slot(puzzle), "q")
    solver.expect_saved()
    return solver


def sign_out(page):
    with page.expect_navigation():
        use_menu(page, '[action="/sign-out/"] button')


@pytest.mark.parametrize("scripts", ["run", "blocked"])
def test_a_double_click_on_sign_up_keeps_the_guests_games(
    own_site, new_page, todays_puzzle, todays_date, scripts
):
    """The second click comes during the password's hashing, which only its own site does."""
    page = new_page()
    play_a_letter(page, own_site, todays_puzzle, todays_date)
    if scripts == "blocked":
        page.route("**/send-once.js", lambda route: route.abort())
    page.goto(f"{own_site.url}/sign-up/?next=/games/")
    for name, value in [
        ("username", f"twice-{scripts}"),
        ("password1", PASSWORD),
        ("password2", PASSWORD),
    ]:
        page.fill(f"[name={name}]", value)
    page.evaluate("""() => {
      const button = document.querySelector("main form button");
      button.click();
      setTimeout(() => button.click(), 120);
    }""")
    expect(page.locator(".games li")).to_have_count(1)
    expect(page.locator('[action="/sign-out/"]')).to_be_attached()


def test_signing_in_asks_about_the_guest(site, new_page, todays_puzzle, todays_date):
    page = new_page()
    page.goto(f"{site.url}/sign-up/")
    username = sign_up(page)
    sign_out(page)
    play_a_letter(page, site, todays_puzzle, todays_date)
    for answer, games in [("no", 0), ("yes", 1)]:
        page.goto(f"{site.url}/sign-in/?next=/games/")
        expect(page.locator("[name=keep_guest]:invalid")).to_have_count(2)
        page.check(f"[name=keep_guest][value={answer}]")
        submit(page, username=username, password=PASSWORD)
        expect(page.locator(".games li")).to_have_count(games)
        sign_out(page)


def test_back_shows_no_key_after_signing_out(site, new_page, todays_puzzle, todays_date):
    page = new_page()
    page.goto(f"{site.url}/sign-up/")
    sign_up(page)
    solver = play_a_letter(page, site, todays_puzzle, todays_date)
    solver.use_menu("reveal", "grid")
    page.get_by_role("dialog").get_by_role("button", name="Reveal").click()
    expect(page.locator("#play")).to_have_attribute("data-status", "solved")
    assert page.goto(f"{site.url}/p/{todays_puzzle['id']}/print/?key").ok
    sign_out(page)
    assert page.go_back().status == 403
    page.go_back()
    expect(page.locator('[role=gridcell][data-value=""]').first).to_be_attached()


def test_an_open_game_says_that_its_session_has_ended(site, new_page, todays_puzzle, todays_date):
    page = new_page()
    page.goto(f"{site.url}/sign-up/")
    sign_up(page)
    play_a_letter(page, site, todays_puzzle, todays_date)
    other_tab = page.context.new_page()
    other_tab.goto(f"{site.url}/privacy/")
    sign_out(other_tab)
    expect(page.locator("#link")).to_contain_text("You are signed out")


def test_a_room_tells_namesakes_apart(site, new_page, todays_date):
    host = Solver(new_page(), f"{site.url}/daily/words/{todays_date}/")
    friend = Solver(new_page(), host.invite())
    for solver in (friend, host):
        solver.expect_saved()
        solver.page.click("#open-friends")
        solver.page.fill("#own-name", "Ada")
        solver.press("Tab")
    for solver in (friend, host):
        expect(solver.page.locator("#players bdi")).to_have_text(["Ada", "Ada (2)"])


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])  # one is not on UTC's date
def test_a_first_page_has_the_players_own_date(site, new_page, todays_date, zone):
    now = datetime.now(ZoneInfo(zone))
    page = new_page(timezone_id=zone)
    page.goto(f"{site.url}/archive/")
    expect(page.locator(".calendar [aria-current]")).to_have_attribute("data-date", str(now.date()))

    page.context.clear_cookies()
    page.goto(f"{site.url}/daily/words/{todays_date}/")
    expect(page.locator(".daily-tabs")).to_have_attribute("data-date", str(now.date()))
    left = datetime.combine(now.date() + timedelta(1), time(), now.tzinfo) - now
    shown = [int(page.text_content(f".daily-tabs [data-{unit}]")) for unit in ("hours", "minutes")]
    assert 60 * shown[0] + shown[1] == pytest.approx(left.total_seconds() / 60, abs=5)
