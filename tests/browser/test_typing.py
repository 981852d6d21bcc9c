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


def test_a_composition_that_is_shortened_or_given_up_erases_only_its_own_letters(solver, slot):
    solver.write(slot, "wxyz")
    solver.press("Home")
    session = solver.page.context.new_cdp_session(solver.page)
    for text, entry in (
        ("abc", "ABCZ"),
        ("ab", "AB.Z"),
        ("a", "A..Z"),
        ("ade", "ADEZ"),
        ("", "...Z"),
    ):
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        session.send("Input.imeSetComposition", {"text": text, **ends})
        expect_start(solver, slot, entry)


def test_safaris_way_of_ending_a_composition_writes_nothing_twice(solver, slot):
    solver.choose(slot)
    solver.page.evaluate(
        """(elsewhere) => {
          const resting = typing.value;
          function change(inputType, text) {
            typing.value = resting + text;
            typing.dispatchEvent(Object.assign(new Event("input"), { inputType }));
          }
          typing.dispatchEvent(new CompositionEvent("compositionstart"));
          change("insertCompositionText", "ab");
          elsewhere.click();
          change("deleteCompositionText", "");
          change("insertFromComposition", "ab");
          typing.dispatchEvent(new CompositionEvent("compositionend"));
        }""",
        solver.cell(slot["cells"][3]).element_handle(),
    )
    expect_start(solver, slot, "AB")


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


def test_the_space_that_ends_a_word_does_not_turn_the_cursor(solver, slot):
    solver.choose(slot)
    solver.compose("ab", "ab")
    rewrite(solver, " ")
    solver.compose("c", "c ")
    solver.type("d")
    expect_start(solver, slot, "ABCD")
    rewrite(solver, " ")
    expect(solver.page.locator("#down-clues [aria-current]")).to_be_attached()


def test_an_offline_undo_of_letters_that_change_nothing_spares_the_saved_ones(
    solver, slot, new_page
):
    solver.write(slot, "fa")
    partner = Solver(new_page(), solver.invite())
    solver.expect_saved()
    solver.page.context.set_offline(True)
    expect(solver.page.locator("#friends-label")).to_have_text("Room (offline)")
    solver.type("xy")
    solver.press("Control+z", "Control+z")
    partner.write(slot, "fang")
    partner.expect_saved()
    solver.page.context.set_offline(False)
    solver.expect_saved()
    expect_start(solver, slot, "FANG")


def test_each_check_counts_what_stands_wrong(solver, slot):
    wrong = "q" if slot["answer"][0] != "Q" else "z"
    solver.write(slot, wrong + slot["answer"][1])
    for _twice in range(2):
        solver.use_menu("check", "grid")
        solver.expect_told("1 letter is wrong.")
        solver.page.evaluate("toasts.replaceChildren()")
    solver.cell(slot["cells"][1]).click()
    solver.use_menu("check", "cell")
    solver.expect_told("Right here. 1 letter elsewhere is wrong.")


def test_the_pencil_is_still_in_hand_after_a_reload(solver):
    solver.press(".")
    solver.page.reload()
    expect(solver.page.locator("#pencil")).to_have_attribute("aria-pressed", "true")
