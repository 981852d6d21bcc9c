"""Solving a file that the player has brought."""

import json
from string import ascii_uppercase

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.solver import Solver
from tests.formats.files import RICH_IPUZ, ipuz

DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "puzzle"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
REBUS = [["HEART", "A", "T"], list("A#O"), list("B1W")]


@pytest.fixture
def bring(site, new_page):
    def open_file(data, *device):
        page = new_page(*device)
        page.goto(f"{site.url}/open/")
        page.set_input_files("#puzzle-file", {"name": "a", "mimeType": "a/b", "buffer": data})
        return Solver(page)

    return open_file


def lit(solver):
    cells = solver.page.locator("#grid .related").all()
    return [(int(c.get_attribute("data-row")), int(c.get_attribute("data-col"))) for c in cells]


def test_a_dropped_file_is_solved_with_a_friend_one_click_later(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/lists/")
    page.evaluate(DROP, ipuz(solution=REBUS).decode())
    host = Solver(page)
    friend = Solver(new_page(PHONE), host.invite())
    friend.page.click("#open-rebus")
    friend.page.fill("#rebus-text", "heart")
    friend.press("Enter")
    expect(host.cell((0, 0))).to_have_attribute("data-value", "HEART")
    box = host.cell((0, 0)).locator(".letter")
    assert box.evaluate("(letter) => letter.scrollWidth <= letter.parentNode.clientWidth")
    for start, text in (((0, 1), "at"), ((2, 0), "b1w"), ((1, 0), "a"), ((1, 2), "o")):
        host.cell(start).click()
        if start[0] != 1 and "Down" in page.inner_text("#clue-name"):
            host.press(" ")
        host.type(text)
    expect(friend.page.locator("#results-title")).to_have_text("Solved, with no help!")


def test_a_rebus_takes_its_first_letter_and_is_spelled_out_at_the_finish(bring):
    solver = bring(ipuz(solution=REBUS))
    for text in ("hat", "b1w", "hab", "tow"):
        solver.press("Home")
        solver.type(text)
        solver.press("Tab")
    expect(solver.page.locator("#results")).to_be_visible()
    solver.page.reload()
    expect(solver.cell((0, 0))).to_have_attribute("data-value", "HEART")


def test_marks_styles_notes_and_runs_with_no_clue_are_shown_and_spoken(bring):
    solver = bring(RICH_IPUZ)
    page = solver.page
    expect(page.locator("#clue-text i")).to_have_text("Pet")
    expect(page.locator("#grid .void")).to_have_count(1)
    expect(solver.cell((0, 0))).to_have_attribute("aria-label", "1, blank, circled")
    solver.cell((1, 2)).click()
    expect(page.locator("#spoken-cursor")).to_contain_text("no clue")
    expect(page.locator("#spoken-cursor")).to_contain_text("shaded, bar to the right")
    solver.press("Insert")
    page.fill("#rebus-text", "e")
    solver.press("Enter")
    solver.use_menu("check", "entry")
    expect(solver.cell((1, 2))).to_have_attribute("data-mark", "right")
    page.click("#open-more")
    page.click("[data-opens=about]")
    expect(page.locator("#about")).to_contain_text("© A setter")


def test_an_entry_turns_a_corner_and_a_clue_lights_those_that_it_names(bring):
    corner = {"number": 1, "clue": "Round", "cells": [[1, 1], [2, 1], [3, 1], [3, 2], [3, 3]]}
    down = [[1, "With 3-Across and 2d, a trio"], [2, "See 1-Across"]]
    solver = bring(ipuz(across=[corner, [3, "Knot"]], down=down))
    solver.type("catow")
    expect(solver.cell((2, 2))).to_have_attribute("data-value", "W")
    solver.page.click("#across-clues li:last-child")
    solver.press("End")
    expect(solver.page.locator("#clue-text")).to_have_text("Knot")
    solver.page.click("#down-clues li:first-child")
    assert lit(solver) == [(0, 2), (1, 2), (2, 0), (2, 1), (2, 2)]


def test_on_a_phone_a_large_grid_is_enlarged_and_follows_the_cursor(bring):
    rows = [[ascii_uppercase[(row + col) % 26] for col in range(21)] for row in range(21)]
    file = json.loads(ipuz(across=[[1, "Top"]], down=[[21, "Right"]], solution=rows))
    file |= {"dimensions": {"width": 21, "height": 21}, "puzzle": [[0] * 21] * 21}
    solver = bring(json.dumps(file).encode(), PHONE)
    solver.press("End", "ArrowDown", "End")
    solver.expect_cursor((20, 20))
    cell, stage = solver.cell((20, 20)).bounding_box(), solver.page.locator("#stage").bounding_box()
    assert cell["width"] >= 28
    assert stage["y"] < cell["y"] < stage["y"] + stage["height"] - cell["height"] + 1
    assert 0 < cell["x"] < 361 - cell["width"]
    solver.page.click("#zoom")
    assert solver.cell((0, 0)).bounding_box()["x"] >= 0


def test_deleting_a_puzzle_asks_first(bring, site):
    page = bring(RICH_IPUZ).page
    page.goto(f"{site.url}/my-puzzles/")
    cards, question = page.locator(".own-puzzles li"), page.get_by_role("dialog")
    cards.locator("summary").click()
    for answer, left in (("Cancel", 1), ("Delete", 0)):
        cards.get_by_role("button", name="Delete").click()
        expect(question.get_by_role("heading")).to_contain_text("Delete this puzzle")
        question.get_by_role("button", name=answer).click()
        expect(cards).to_have_count(left)
