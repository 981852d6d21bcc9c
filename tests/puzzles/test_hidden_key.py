"""With reveals off, a pupil tries every way to the key."""

import itertools

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from lexicon.text.chinese import has_chinese
from play import log
from play.actions.moves import MoveLog, Submission
from play.models import Game
from play.rules.moves import Move
from puzzles.models import Daily, Puzzle
from tests.lexicon.conftest import signed_in
from tests.play.test_room_api import call
from tests.puzzles.conftest import PLANETS, generate, unopened_monday
from tests.puzzles.test_curating import day_page
from tests.puzzles.test_making import FORM, make
from tests.support.puzzles import stored_puzzle

pytestmark = pytest.mark.usefixtures("starters", "remembered_boards")

_ids = itertools.count()


def play(code, kind, cell=None, value="", **fields):
    """The reason for which the first player's move is rejected, if it is."""
    move = Move(kind, str(next(_ids)), cell, value, **fields)
    [outcome] = MoveLog().commit([Submission(Game.objects.get(code=code).pk, "p1", move)])
    return getattr(outcome, "reason", None)


def begin(client, puzzle, **asked):
    return call(client, "", puzzle=puzzle.pk, **asked).json()["code"]


def solve(code):
    for cell, letter in log.board_of(Game.objects.get(code=code).puzzle).solution.items():
        play(code, "fill", cell, letter)
    assert Game.objects.get(code=code).solved_at


@pytest.fixture
def teacher(owner):
    return signed_in(owner)


@pytest.fixture(params=["public", "unlisted", "unlisted, by a guest with its link"])
def quiz(request, planets, teacher):
    planets(is_public=request.param == "public")
    maker = Client() if "guest" in request.param else teacher
    puzzle, page = make(maker, topology="flat", reveals_off="on")
    assert "The list is closed" in page.text
    assert maker.get("/lists/planets/export.csv").status_code == 200
    return puzzle


@pytest.fixture(params=["guest", "signed in"])
def pupil(request, outsider):
    return Client() if request.param == "guest" else signed_in(outsider)


def test_no_page_or_file_gives_a_pupil_the_key(quiz, pupil):
    code, page, api = begin(pupil, quiz), f"/p/{quiz.pk}/", f"/api/puzzles/{quiz.pk}"
    refused = [page + "print/?key", page + "model/?key", api + "/export.ipuz", api + "/export.puz"]
    refused += [api + "/words/MARS", api + "/words/MOON"]
    refused += ["/lists/planets/export.csv", "/lists/planets/export.dict"]
    shown = [page, page + "print/", page + "made/", api, f"/g/{code}/", f"/api/games/{code}"]
    shown += [f"/api/games/{code}/events", "/lists/", "/lists/planets/", "/make/?list=planets"]
    for path in (*refused, *shown):
        response = pupil.get(path)
        assert response.status_code == (403 if path in refused else 200), path
        assert not any(word in response.text for word in PLANETS), path
    assert pupil.get("/lists/planets/entries/MARS/").status_code in (302, 404)


def test_a_pupil_cannot_make_a_puzzle_with_the_same_clues(quiz, pupil):
    asked = generate(pupil, lexicon="planets")
    assert (asked.status_code, asked.json()["reason"]) == (403, "solution hidden")
    for more in ({}, {"reveals_off": "on"}, {"list": "planets:draft"}, {"style": "themed"}):
        page = pupil.post("/make/", FORM | more)
        assert (page.status_code, "This list is closed" in page.text) == (403, True)
    assert pupil.post("/make/open/planets/").status_code == 403
    assert list(Puzzle.objects.all()) == [quiz]


def test_the_terminal_makes_no_puzzle_from_a_closed_list(quiz):
    with pytest.raises(CommandError, match="This list is closed"):
        call_command("play", lexicon="planets", language="en")


def test_an_older_puzzle_of_the_list_leads_to_no_key(planets, teacher, client):
    planets()
    practice = make(teacher)[0]
    quiz = make(teacher, reveals_off="on")[0]
    assert client.get(f"/api/puzzles/{practice.pk}/words/MARS").status_code == 403
    solve(code := begin(client, practice))
    following = Game.objects.get(code=call(client, f"/{code}/next").json()["code"]).puzzle
    assert (following.reveals_allowed, following.key_holder) == (False, quiz.key_holder)


def test_a_closed_list_themes_no_daily(planets, teacher, curator):
    planets()
    make(teacher, reveals_off="on")
    page = signed_in(curator).post(
        day_page(unopened_monday()), {"featured_list": "planets"}, follow=True
    )
    assert "ask its uploader" in page.text
    assert not Daily.objects.exists()


def test_the_uploader_opens_the_list_again_and_the_key_stays_hidden(quiz, teacher, client):
    assert "Open the list again" in teacher.get("/make/?list=planets").text
    assert "Open the list again" not in client.get("/make/?list=planets").text
    for _twice in range(2):
        assert "The list is open" in teacher.post("/make/open/planets/", follow=True).text
    assert client.get("/lists/planets/export.csv").status_code == 200
    assert client.get(f"/api/puzzles/{quiz.pk}/export.ipuz").status_code == 403


@pytest.mark.parametrize("slug", ["planets", "idioms"])
def test_a_passer_by_closes_no_public_list_and_is_told_so(planets, client, slug):
    planets()
    assert "Its list is open to others" in make(client, list=slug, reveals_off="on")[1].text
    assert Client().get(f"/lists/{slug}/export.csv").status_code == 200


def test_a_word_from_no_list_is_not_confirmed(client):
    drawing = "QXZ"
    for reveals_allowed in (True, False):
        puzzle = stored_puzzle(
            drawing, topology="flat", fields={"reveals_allowed": reveals_allowed}
        )
        known = client.get(f"/api/puzzles/{puzzle.pk}/words/QXZ").json()["known"]
        assert known == reveals_allowed


@pytest.mark.parametrize("slug", ["english", "poems", "idioms"])
def test_no_move_tells_a_right_letter_from_a_wrong_one(client, slug):
    puzzle = make(Client(), list=slug, reveals_off="on")[0]
    board = log.board_of(puzzle)
    cell = min(board.solution.keys() - board.givens)
    right, seen = board.solution[cell], []
    for letter in (right, "龘" if has_chinese(right) else "Q"):
        code = begin(client, puzzle, fresh=True)
        assert play(code, "fill", cell, letter) is None
        for kind, scope in itertools.product(("check", "reveal", "hint", "tray"), ("cell", "grid")):
            assert play(code, kind, cell, scope=scope) == "reveals_off"
        [event] = call(client, f"/{code}/events", "get").json()["events"]
        seen.append(event | {"value": "", "move": "", "at": 0})
    assert seen[0] == seen[1]


def test_a_traditional_form_is_right_without_being_judged(client):
    puzzle = stored_puzzle("乾坤万里", "poems", {"reveals_allowed": False}, topology="flat")
    code = begin(client, puzzle)
    for col, character in enumerate("乾坤萬里"):
        play(code, "fill", (0, col), character)
    assert Game.objects.get(code=code).solved_at


def test_a_solved_room_is_no_way_to_the_key(quiz, teacher, pupil):
    solve(code := begin(teacher, quiz, mode="coop"))
    assert pupil.get(f"/g/{code}/").status_code == 403
    assert call(pupil, f"/{code}/join").status_code == 403
    assert call(pupil, f"/{code}/events", "get").status_code == 404
