"""A first visit teaches the twist on the grid itself, and stands in nobody's way."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.solver import Solver, seam_slot

CURSOR = "[role=gridcell][aria-selected=true]"
NEXT = '[role=gridcell]:has([data-turn="now"])'
WRITTEN = '[role=gridcell]:not([data-value=""])'


class Newcomer(Solver):
    def __init__(self, page, url):
        super().__init__(page, url)
        self.card = page.locator("#lesson")
        expect(self.card).to_be_visible()
        self.word = "".join(self.card.locator("div > button").all_inner_texts())

    def next_place(self):
        cell = self.page.locator(NEXT)
        return int(cell.get_attribute("data-row")), int(cell.get_attribute("data-col"))

    def expect_untouched_game(self):
        assert self.page.locator(WRITTEN).count() == 0
        assert self.page.locator("#link").get_attribute("data-link") == "idle"


@pytest.fixture
def arrive(new_page, site, todays_date):
    def arrived(device=DESKTOP, series="words", **options):
        page = new_page(device, introduced=False, **options)
        return Newcomer(page, f"{site.url}/daily/{series}/{todays_date}/")

    return arrived


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["keys", "taps"])
def test_a_word_typed_over_the_edge_comes_back_in_the_mirrored_row(arrive, todays_puzzle, device):
    newcomer = arrive(device)
    page, places = newcomer.page, []
    for letter in newcomer.word:
        places.append(newcomer.next_place())
        if device is PHONE:
            page.locator("#keyboard").get_by_text(letter, exact=True).tap()
        else:
            newcomer.press(f"Shift+{letter}")
    grid, (first_row, _) = todays_puzzle["grid"], places[0]
    edge = places.index((first_row, len(grid[0]) - 1))
    assert places[edge + 1] == (len(grid) - 1 - first_row, 0) != (first_row, 0)
    expect(newcomer.card).to_contain_text("in the mirrored row")
    expect(page.locator(".lesson-arrow")).to_be_visible()
    newcomer.card.get_by_role("button", name="Start").click()
    assert page.locator("#lesson, .lesson-square, .lesson-arrow").count() == 0
    newcomer.expect_untouched_game()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["keys", "taps"])
def test_poems_teach_it_without_an_input_method(arrive, device):
    newcomer = arrive(device, "poems", locale="zh-CN")
    for key in newcomer.card.locator("div > button").all():
        key.tap() if device is PHONE else newcomer.press("Space")
    expect(newcomer.page.locator('#grid [data-turn="done"]')).to_have_count(len(newcomer.word))
    assert newcomer.page.locator("#link").get_attribute("data-link") == "idle"


def test_an_answer_that_starts_like_the_word_loses_no_letter(arrive):
    newcomer = arrive()
    start = newcomer.page.locator(CURSOR).element_handle()
    newcomer.type(f"{newcomer.word[0]}q")
    expect(newcomer.card).to_have_count(0)
    expect(newcomer.page.locator(WRITTEN)).to_have_count(2)
    assert start.get_attribute("data-value") == newcomer.word[0]


def test_a_slip_later_on_is_forgiven_and_escape_leaves(arrive):
    newcomer = arrive()
    newcomer.type(f"{newcomer.word[:2]}q")
    expect(newcomer.page.locator('#grid [data-turn="done"]')).to_have_count(2)
    newcomer.press("Escape")
    expect(newcomer.card).to_have_count(0)
    newcomer.expect_untouched_game()
    expect(newcomer.page.locator("#typing")).to_be_focused()


def test_who_just_plays_is_told_at_the_seam_and_loads_no_lesson_again(arrive, todays_puzzle):
    newcomer, slot = arrive(), seam_slot(todays_puzzle)
    page = newcomer.page
    newcomer.write(slot)
    newcomer.expect_entry(slot)
    newcomer.expect_told("in the mirrored row")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    newcomer.expect_saved()
    assert [url for url in asked if "lesson" in url] == []

    page.click("#open-more")
    page.click('[data-opens="how"]')
    page.click("#show-twist")
    expect(newcomer.card).to_be_visible()


def test_the_grid_then_folds_and_gives_way_to_a_key_that_counts(arrive):
    newcomer = arrive(PHONE, webgl=True)
    showing = newcomer.page.locator("#play[data-show]")
    newcomer.type(newcomer.word)
    expect(showing).to_be_attached()
    newcomer.type("q")
    assert showing.count() == 0
    expect(newcomer.page.locator(WRITTEN)).to_have_attribute("data-value", "Q")
