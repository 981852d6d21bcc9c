"""A double click, or a reload after a lost reply, does nothing twice."""

import re

import pytest
from django.contrib.admin.models import LogEntry

from lexicon.models import Decision
from play.models import Game
from puzzles.curating import actions as curating
from puzzles.models import ApiToken, Daily, Puzzle
from tests.lexicon.conftest import signed_in
from tests.play.test_room_api import call
from tests.puzzles.conftest import unopened_monday
from tests.puzzles.test_curating import day_page, logged
from tests.puzzles.test_hidden_key import begin, solve
from tests.puzzles.test_making import FORM, make
from tests.support.puzzles import stored_puzzle

pytestmark = pytest.mark.usefixtures("starters")


def hidden_fields(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text))


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/make/", FORM | {"seed": ""}),
        ("/make/", FORM | {"seed": "", "reveals_off": "on"}),
        ("/poems/", {"play": "poems beginner"}),
    ],
)
def test_one_form_makes_one_puzzle(client, planets, path, fields):
    planets()
    form = hidden_fields(client.get(path)) | fields
    assert client.post(path, form)["Location"] == client.post(path, form)["Location"]
    assert Puzzle.objects.count() == 1
    client.post(path, hidden_fields(client.get(path)) | fields)
    assert Puzzle.objects.count() == 2


def test_after_a_failure_the_form_tries_another_seed(client, planets):
    planets()
    form = hidden_fields(client.get("/make/")) | FORM | {"seed": "", "style": "dense"}
    assert hidden_fields(client.post("/make/", form))["drawn"] != form["drawn"]


def test_one_form_issues_one_token_and_shows_it_both_times(admin_client):
    path, fields = "/admin/puzzles/apitoken/add/", {"name": "Ann", "is_active": "on"}

    def issue(form):
        return re.search(r"mxw_[\w-]+", admin_client.post(path, form).text)[0]

    form = hidden_fields(admin_client.get(path)) | fields
    secret = issue(form)
    assert issue(form) == secret
    assert (ApiToken.objects.get().digest, LogEntry.objects.count()) == (
        ApiToken.digest_of(secret),
        1,
    )
    assert issue(hidden_fields(admin_client.get(path)) | fields) != secret


def test_one_form_makes_a_daily_again_once(curator):
    admin, path = signed_in(curator), day_page(unopened_monday(), "poems")
    for reroll in (0, 1):
        form = hidden_fields(admin.get(path))
        admin.post(path, form)
        admin.post(path, form)
        assert Daily.objects.get().reroll == reroll
    assert logged(curator) == ["remake_daily"] * 2


def test_each_decision_is_logged_once_and_alike_in_both_languages(curator):
    puzzle, admin, logs = stored_puzzle(), signed_in(curator), []
    screen = f"/admin/puzzles/puzzle/{puzzle.pk}/change/"
    for language in ("en", "zh-hans"):
        report = curating.report(puzzle, 1, "down", "answer", "Rude")
        forms = [{"do": "close", "report": report.pk}, {"do": "take_down", "reason": "Rude"}]
        headers = {"Accept-Language": language}
        for form in (*forms, {"do": "put_back"}):
            for _twice in range(2):
                page = admin.post(screen, form, headers=headers)
        assert page["Content-Language"] == language
        admin.post(day_page(unopened_monday(), "mini"), headers=headers)
        logs.append(list(Decision.objects.filter(by=curator).values_list("act", "detail")))
        Decision.objects.all().delete()
    assert logs[0] == logs[1]
    assert len(logs[0]) == 4


def test_another_puzzle_is_never_one_that_is_solved(client, planets):
    planets()
    first = begin(client, make(client)[0])
    solve(first)
    offered = []
    for _round in range(3):
        code = call(client, f"/{first}/next").json()["code"]
        assert call(client, f"/{first}/next").json()["code"] == code
        assert Game.objects.get(code=code).solved_at is None
        solve(code)
        offered.append(code)
    assert len(set(offered)) == 3
