"""Puzzles that the browser makes and judges by itself."""

import json
import random
import re
from itertools import cycle

import httpx
import pytest
from playwright.sync_api import expect

from play.rules import referee
from play.rules.board import read_board
from play.rules.rejections import Rejected
from play.rules.state import new_state
from puzzles.engine.generate import generate
from puzzles.grid.document import Document
from puzzles.grid.surface import TOPOLOGIES
from puzzles.making.requests import SIZES, PuzzleRequest, dense_recipe
from puzzles.player_view import without_answers
from tests.browser.conftest import PHONE
from tests.browser.network import Network
from tests.browser.solver import Solver, seam_slot
from tests.browser.test_offline import CACHED
from tests.engine.boards import starter
from tests.support.site import wait_until

ASKED = {"seed": 7, "width": 8, "height": 7}
PATH = "/practice/?seed=7&width=8&height=7"
MODULES = """
  const folder = document.querySelector("script[src$='practice/main.js']").src;
  const load = (path) => import(new URL(path, folder));
  const { maker } = JSON.parse(document.getElementById("page").textContent);
"""
MAKE_ALL = f"""async (queries) => {{ {MODULES}
  const {"{ requestIn, kernelRequest, numbered, playerView }"} = await load("making.js");
  const {{ fetchKernel, Searcher }} = await load("../puzzles/kernel/searcher.js");
  const searcher = new Searcher(await fetchKernel(maker, () => 0));
  return Promise.all(queries.map(async (query) => {{
    const request = requestIn(new URLSearchParams(query), maker);
    const made = numbered(await searcher.ask("fill", kernelRequest(request, maker)), request);
    return {{ letters: made.letters, ...playerView(made, request, maker) }};
  }}));
}}"""
PLAY_ALL = f"""async ([view, letters, games]) => {{ {MODULES}
  const puzzle = new (await load("../play/js/game/puzzle.js")).Puzzle(view);
  const {{ PracticeGame }} = await load("game.js");
  return games.map((moves, key) => {{
    const game = new PracticeGame(puzzle, {{ key, made: {{ letters }} }});
    return moves.map((move) => {{
      game.play(move);
      const shown = (square) => [square.value, Boolean(square.pencil), square.mark ?? ""];
      return [game.state.solved, puzzle.whiteCells.map((cell) => shown(game.squares[cell]))];
    }});
  }});
}}"""


@pytest.fixture(scope="module")
def puzzle(site):
    return httpx.post(f"{site.url}/api/generate", json=ASKED, timeout=60).json()


@pytest.fixture
def solver(new_page, site):
    return Solver(new_page(), site.url + PATH)


def test_the_browser_makes_the_servers_puzzle_for_every_request(solver):
    sizes = [
        {},
        {"width": 7},
        {"height": 6},
        {"width": 11, "height": 4},
        {"width": 9, "height": 13},
    ]
    choices = zip(range(-3, 81), cycle(TOPOLOGIES), cycle(SIZES), cycle([*sizes, {}, {}]))
    queries = [{"seed": n, "topology": t, "level": level, **size} for n, t, level, size in choices]
    for query, made in zip(queries, solver.page.evaluate(MAKE_ALL, queries), strict=True):
        document = generate(dense_recipe(PuzzleRequest(**query)), starter())
        view = without_answers(document) | {"letters": "".join(document.grid)}
        assert made == {name: view[name] for name in ("letters", "grid", "slots", "seam", "joints")}


def test_the_browser_judges_moves_as_the_server_does(solver, puzzle):
    document, chance = Document.from_json(puzzle), random.Random(1)
    board, corner = read_board(document, "classic"), list(document.letters().items())[:4]

    def any_move(number):
        (row, col), letter = chance.choice(corner)
        kind = chance.choice(["fill"] * 4 + ["undo"] * 3 + ["pencil", "clear", "check", "reveal"])
        move = {"id": str(number), "type": kind, "row": row, "col": col, "direction": "across"}
        scope = chance.choices(["cell", "entry", "grid"], [6, 2, 1])[0]
        return move | {"scope": scope, "value": chance.choice([letter, "Q", "X", ""])}

    games = [list(map(any_move, range(25))) for _ in range(60)]
    played = solver.page.evaluate(
        PLAY_ALL, [without_answers(document), "".join(document.grid), games]
    )
    for moves, steps in zip(games, played, strict=True):
        state = new_state(board, None)
        for move, step in zip(moves, steps, strict=True):
            try:
                referee.apply(board, state, referee.read_move(move), "p1", 0)
            except Rejected as refusal:
                assert refusal.reason in ("locked", "game_over")  # noqa: PT017
            squares = [[s.value, s.pencil, s.mark] for s in map(state.at, board.solution)]
            assert step == [state.solved, squares], moves


def test_after_one_visit_it_all_works_in_flight_mode(new_page, site, puzzle):
    network, page = Network(site), new_page(service_workers="allow")
    solver, slot = Solver(page, network.url + PATH), seam_slot(puzzle)
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    wait_until(lambda: any(path.endswith(".wasm") for path in page.evaluate(CACHED)))
    wait_until(lambda: "/offline/" in page.evaluate(CACHED))
    network.close()
    solver.write(slot, slot["answer"][:-1] + "Q")
    solver.use_menu("check", "entry")
    solver.expect_told("1 letter is wrong.")

    solver = Solver(page, f"{network.url}/practice/")
    expect(solver.cell(slot["cells"][-1])).to_have_attribute("data-mark", "wrong")
    solver.choose(slot)
    solver.use_menu("reveal", "entry")
    solver.expect_entry(slot)
    for other in puzzle["slots"]:
        if other["direction"] == "across":
            solver.write(other)
    expect(page.locator("#figures")).to_contain_text("Checks1Letters revealed1")

    page.click("#more-practice")
    expect(page).to_have_url(re.compile(r"seed=\d\d+&width=8&height=7"))
    Solver(page)
    page.click(".new-practice")
    page.check("[name=topology][value=torus]")
    page.check("[name=level][value=challenge]")
    page.click("#choices .primary")
    expect(page.locator("#made-of")).to_have_text("Torus · 12×11")
    expect(page.locator(".edge")).to_have_count(4)


def test_the_daily_loads_nothing_of_practice(new_page, site):
    page = new_page(service_workers="allow")
    Solver(page, site.url)
    wait_until(lambda: "/offline/" in page.evaluate(CACHED))
    loaded = page.evaluate("performance.getEntries().map((entry) => entry.name)")
    assert not re.search("practice|kernel", json.dumps([loaded, page.evaluate(CACHED)]))


def test_solve_with_friends_takes_the_letters_into_a_room(solver, puzzle, new_page):
    slot = seam_slot(puzzle)
    solver.write(slot)
    solver.page.click("#open-friends")
    expect(solver.page.locator("#invitation")).to_have_value(re.compile("/g/"))
    Solver(new_page(PHONE), solver.page.input_value("#invitation")).expect_entry(slot)


def test_two_tabs_share_one_game(solver, site, puzzle):
    other = Solver(solver.page.context.new_page(), site.url + PATH)
    other.write(puzzle["slots"][0])
    solver.expect_entry(puzzle["slots"][0])


def test_a_browser_without_simd_gets_its_puzzle_from_the_server(new_page, site, puzzle):
    page = new_page()
    page.add_init_script("WebAssembly.validate = () => false")
    with page.expect_request("**/api/generate"):
        solver = Solver(page, site.url + PATH)
    solver.choose(slot := seam_slot(puzzle))
    solver.use_menu("reveal", "entry")
    solver.expect_entry(slot)


def test_a_device_that_runs_out_of_time_is_not_told_that_there_is_no_puzzle(new_page, site):
    def with_no_time(route):
        response = route.fetch()
        route.fulfill(
            response=response, body=response.text().replace('"seconds": ', '"seconds": -')
        )

    page = new_page()
    page.route("**/practice/?*", with_no_time)
    page.goto(f"{site.url}/practice/?level=challenge&seed=1")
    expect(page.locator("#making-words")).to_contain_text("This device could not make the puzzle.")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("width=99", "width must be a number from 3 to 30."),
        ("topology=constructor", "topology must be one of: mobius, flat"),
        ("topology=torus&width=3&height=3", "No puzzle of that size and shape was found."),
    ],
)
def test_a_bad_request_is_told_why_and_can_choose_again(new_page, site, query, cause):
    page = new_page()
    page.goto(f"{site.url}/practice/?{query}")
    expect(page.locator("#making-words")).to_contain_text(cause)
    page.click(".new-practice")
    expect(page.locator("#choices")).to_be_visible()
