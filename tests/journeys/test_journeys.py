"""The main journeys, in each of the three engines."""

import httpx
import pytest
from selenium.webdriver import Keys

from tests.browser.solver import across_slots, seam_slot
from tests.formats.files import puz_file

pytestmark = pytest.mark.slow


@pytest.fixture
def daily(todays_date):
    return f"/daily/words/{todays_date}/"


def values(events):
    return [event["value"] for event in events if event["type"] in ("cell_filled", "cell_missed")]


def solve(player, puzzle):
    """Fill in every cell, by typing over the Across entries."""
    for slot in across_slots(puzzle):
        player.write(slot)
    player.expect_shown("#results-title", "Solved")


def test_a_first_visit_teaches_the_twist(player, daily):
    player.browser.run("delete localStorage.introduced")
    player.open(daily)
    player.expect_shown("#lesson", "Words run over the edge")
    keys = 'return [...document.querySelectorAll("#lesson div > button")].map((k) => k.textContent)'
    player.browser.type("".join(player.browser.run(keys)).lower())
    player.expect_shown("#lesson", "in the mirrored row")
    player.expect(0, """document.querySelectorAll('[data-value]:not([data-value=""])').length""")


def test_the_daily_is_solved_over_the_seam(player, daily, dailies):
    slot = seam_slot(dailies["words"])
    player.open(daily)
    player.write(slot, slot["answer"][:-1] + Keys.BACKSPACE)
    player.expect_entry(slot, slot["answer"][:-2])
    player.browser.type(slot["answer"][-2:])
    player.expect_entry(slot)
    player.expect_saved()
    player.reload()
    player.expect_entry(slot)
    solve(player, dailies["words"])


def test_two_players_share_a_room(player, friend, daily, dailies):
    first, second = across_slots(dailies["words"])[:2]
    player.open(daily)
    player.write(first)
    friend.open(player.invite())
    friend.expect_entry(first)
    friend.write(second)
    player.expect_entry(second)
    player.write(second, "z")
    friend.expect_entry(second, "Z" + second["answer"][1:])


def test_letters_typed_offline_survive_a_reload_and_arrive_once(player, network, daily, dailies):
    slot = seam_slot(dailies["words"])
    player.open(daily)
    player.write(slot, "a")
    player.expect_saved()
    player.expect_kept(daily)

    network.become("down")
    # Sent twice, the X would be stored again after the B that replaces it.
    player.browser.type(f"x{Keys.BACKSPACE}b")
    player.expect_shown("#link", "3 moves are kept")
    player.reload()
    player.expect_shown("html[data-kept]")
    player.expect_entry(slot, "AB")
    player.write(slot, "abc")
    player.expect_shown("#link", "4 moves are kept")

    network.become("up")
    player.expect_saved()
    player.reload()
    player.expect_entry(slot, "ABC")
    assert values(player.stored_events()) == ["A", "X", "", "B", "C"]


def test_a_line_of_a_poem_is_typed_through_an_input_method(player, todays_date, dailies):
    puzzle = dailies["poems"]
    slot = seam_slot(puzzle)
    cells = list(zip(slot["cells"], slot["answer"], strict=True))
    player.open(f"/daily/poems/{todays_date}/")
    player.choose(slot)
    player.expect_shown("#composition", player.browser.compose(slot["answer"]))
    player.expect_entry(slot, "".join(c if at in puzzle["givens"] else "." for at, c in cells))
    player.browser.commit(slot["answer"])
    player.expect_entry(slot)
    player.expect_saved()
    player.reload()
    assert values(player.stored_events()) == [c for at, c in cells if at not in puzzle["givens"]]


def test_an_input_method_left_on_in_an_english_puzzle_spares_other_letters(player, daily, dailies):
    slot = seam_slot(dailies["words"])
    player.open(daily)
    player.write(slot, "ab")
    player.write(slot, Keys.DELETE)
    player.browser.compose("q")
    player.browser.commit("q")
    player.expect_entry(slot, "QB")


def test_practice_makes_the_servers_puzzle_with_no_network(player, network, watched_site):
    asked = {"seed": 7, "width": 7, "height": 5}
    puzzle = httpx.post(f"{watched_site.url}/api/generate", json=asked, timeout=60).json()
    player.open("/practice/?seed=1&width=5&height=5")
    kernel = 'new URL("../puzzles/kernel/kernel.wasm", document.querySelector(arguments[0]).src)'
    kernel = player.browser.run(f"return {kernel}.pathname", "script[src$='practice/main.js']")
    player.expect_kept("/practice/", kernel)

    network.become("down")
    player.open(f"/practice/?{httpx.QueryParams(asked)}")
    player.choose(slot := seam_slot(puzzle))
    player.expect_shown("#clue-text", slot["clue"])
    solve(player, puzzle)


def test_a_brought_file_is_solved(player, tmp_path):
    (file := tmp_path / "small.puz").write_bytes(puz_file())
    player.visit("/open/")
    player.browser.find("#puzzle-file").send_keys(str(file))
    player.expect_shown("#clue-text", "Pet")
    player.expect_shown("h1", "Small")
    for text in ("cat", "bow", "cab"):
        player.browser.type(Keys.HOME + text + Keys.TAB)
    player.browser.type(Keys.HOME + "tow")
    player.expect_shown("#results-title", "Solved")


def test_faults_in_a_pages_scripts_are_noticed(player):
    player.visit("/privacy/")
    player.browser.run(
        'document.body.appendChild(document.createElement("script")).src = "/faulty.js"'
    )
    noted = "arguments[0].filter((fault) => sessionStorage.faults?.includes(fault))"
    player.expect(faults := ["thrown", "rejected", "script-src"], noted, faults)
    player.take_faults()
