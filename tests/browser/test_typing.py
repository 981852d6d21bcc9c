"""Keyboards and networks that could lose a letter, double one, or put one in the wrong cell."""

import pytest
from playwright.sync_api import expect

from tests.browser.solver import Solver, across_slots


@pytest.fixture
def solver(new_page, site, todays_date):
    return Solver(new_page(), f"{site.url}/daily/words/{todays_date}/")


@pytest.fixture
def slot(todays_puzzle):
    return max(across_slots(todays_puzzle), key=lambda slot: len(slot["cells"]))


def expect_start(solver, slot, text):
    solver.expect_entry(slot, text.ljust(len(slot["cells"]), "."))


def rewrite(solver, text):
    """Replace the whole composition in one step, as a correction or a dead key does."""
    solver.page.context.new_cdp_session(solver.page).send("Input.insertText", {"text": text})


def test_no_letter_is_erased_by_select_all_a_moved_caret_or_a_dead_key(solver, slot):
    solver.write(slot, "a")
    solver.press("Control+a", "b", "Control+ArrowLeft", "c")
    solver.compose("´")
    rewrite(solver, "é")
    expect_start(solver, slot, "ABCE")


def test_a_keyboards_correction_changes_only_the_letters_that_it_wrote(solver, slot):
    solver.write(slot, "wxyz")
    solver.press("Home")
    solver.compose("cta")
    rewrite(solver, "cat")
    expect_start(solver, slot, "CATZ")

    solver.press("Home")
    solver.compose("dgo")
    solver.cell(slot["cells"][0]).click()
    rewrite(solver, "dog")
    expect_start(solver, slot, "DGOZ")


def test_a_letter_typed_again_while_its_undo_is_on_the_way_stays(solver, slot):
    solver.write(slot, "a")
    solver.press("Home")
    solver.expect_saved()
    solver.page.evaluate(
        """() => {
          typing.dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
          document.execCommand("insertText", false, "a");
        }"""
    )
    solver.expect_saved()
    expect_start(solver, slot, "A")


def test_a_rate_limit_is_waited_out_and_the_grid_still_takes_letters(solver, slot):
    refusal = {"reason": "too many guests", "message": "Try again later."}
    solver.page.route("**/api/games", lambda route: route.fulfill(status=429, json=refusal))
    solver.write(slot, "a")
    expect(solver.page.locator("#link")).to_contain_text("1 move is kept")
    solver.type("b")
    solver.page.unroute("**/api/games")
    solver.expect_saved()
    expect_start(solver, slot, "AB")
