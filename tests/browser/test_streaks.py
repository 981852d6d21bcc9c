"""Coming back every day. Elements are found by structure, so the words may be in any language."""

import uuid

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.accounts.signing import PASSWORD
from tests.browser.conftest import PHONE
from tests.browser.solver import Solver
from tests.support.players import daily_solutions


def use_menu(page, selector):
    page.click(".menu-button")
    page.click(f"#site-menu {selector}")


def submit(page, **fields):
    for name, value in fields.items():
        page.fill(f"main [name={name}]", value)
    with page.expect_navigation():
        page.click("main form button")


def sign_up(page):
    username = f"r{uuid.uuid4().int % 10**9}"
    submit(page, username=username, password1=PASSWORD, password2=PASSWORD)
    return username


def solve(page, puzzle):
    solver, filled = Solver(page), list(puzzle["givens"])
    for slot in sorted(puzzle["slots"], key=lambda slot: slot["direction"]):
        if any(cell not in filled for cell in slot["cells"]):
            solver.choose(slot)
            page.keyboard.insert_text(slot["answer"])
            filled += slot["cells"]
            page.wait_for_timeout(100 * len(slot["cells"]))  # a faster solve is not ranked


@pytest.mark.parametrize(
    ("locale", "language", "series"), [("en-US", "en", "words"), ("zh-CN", "zh-hans", "poems")]
)
def test_a_guests_solve_follows_their_new_account_to_a_second_browser(
    site, new_page, locale, language, series
):
    today = timezone.localdate()
    laptop = new_page(locale=locale, timezone_id="UTC")
    laptop.goto(site.url)
    solve(laptop, daily_solutions(site, today)[series])
    expect(laptop.locator("#standing [data-figure=streak] dd")).to_have_text("1")
    expect(laptop.locator("#standing [data-figure=rank]")).to_be_visible()
    expect(laptop.locator(".daily-tabs .streak")).to_have_attribute("data-streak", "1")
    laptop.click('#standing [href="/sign-up/"]')
    username = sign_up(laptop)

    phone = new_page(PHONE, locale=locale, timezone_id="UTC")
    phone.goto(f"{site.url}/sign-in/?next=/statistics/")
    submit(phone, username=username, password=PASSWORD)
    expect(phone.locator("html")).to_have_attribute("lang", language)
    expect(phone.locator("[data-figure=streak] dd")).to_have_text("1")

    use_menu(phone, '[href="/archive/"]')
    phone.click('.sections [href="/rankings/"]')
    row = phone.locator(".ranking tr[aria-current]")
    expect(row.locator("th")).to_have_text(username)
    rank = phone.locator("[data-figure=rank] dd").inner_text()
    expect(row.locator("td").first).to_have_text(rank)

    use_menu(phone, '[href="/archive/"]')
    day = phone.locator(f'.calendar [data-date="{today}"]')
    expect(day).to_have_attribute("data-state", "solved")
    day.click()
    tab = phone.locator(f'.daily-tabs [data-series="{series}"]')
    expect(tab).to_have_attribute("data-state", "solved")
    expect(phone.locator("#play")).to_have_attribute("data-status", "solved")


def test_the_pages_fit_a_phone_in_both_languages(site, new_page):
    page = new_page(PHONE)
    for language in ("en", "zh-hans"):
        for path in ("/", "/rankings/", "/games/", "/statistics/", "/settings/", "/archive/"):
            page.goto(site.url + path)
            expect(page.locator("html")).to_have_attribute("lang", language)
            assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        with page.expect_navigation():
            use_menu(page, "[name=language]")
        assert page.url.endswith("/archive/")


def test_signing_out_clears_the_browsers_storage_without_the_header_too(site, new_page):
    def as_on_plain_http(route):
        response = route.fetch(max_redirects=0)
        headers = {k: v for k, v in response.headers.items() if k != "clear-site-data"}
        route.fulfill(response=response, headers=headers)

    page = new_page()
    page.route("**/sign-out/", as_on_plain_http)
    page.goto(f"{site.url}/sign-up/?next=/settings/")
    sign_up(page)
    page.evaluate("localStorage.setItem('outbox', 'secret')")
    with page.expect_navigation():
        use_menu(page, '[action="/sign-out/"] button')
    assert page.evaluate("localStorage.getItem('outbox')") is None


def test_the_countdown_runs_down_to_the_new_puzzle(site, new_page):
    page = new_page()
    page.clock.install()
    page.goto(site.url)
    news = page.locator(".daily-tabs daily-countdown a")
    expect(news).to_be_hidden()
    page.clock.fast_forward("25:00:00")
    expect(news).to_be_visible()
