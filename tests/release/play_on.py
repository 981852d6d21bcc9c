"""Upgrades a kept database and plays on. It runs in `manage.py shell`, on that database."""

import csv
import io
import json
from pathlib import Path

from django.contrib.auth import authenticate
from django.core.management import call_command
from django.test import Client, RequestFactory

from lexicon.actions.amending import take_back
from lexicon.models import Edit, Revision
from lexicon.sources import find_source, load_words
from play import log
from play.actions.moves import MoveLog, Submission
from play.groups.models import Assignment, Attempt
from play.models import Checkpoint, Game
from play.results.models import Result
from play.rules.moves import Move
from puzzles.models import Draft, Offer, Puzzle
from tests.release.make_database import PASSWORD


def upgrade_and_play(expected_file):
    expected = json.loads(Path(expected_file).read_text("utf-8"))
    call_command("prepare")
    clients = {role: Client(SERVER_NAME="localhost") for role in expected["sessions"]}
    for role, key in expected["sessions"].items():
        clients[role].cookies["sessionid"] = key
    assert authenticate(RequestFactory().post("/"), username="owner", password=PASSWORD)
    _check_lists(expected, clients)
    for role, path, kept in expected.get("answers", ()):
        _assert_holds(read(clients[role], path), kept, path)
    for series in expected.get("series", ("words", "poems")):
        ranking = clients["owner"].get(f"/daily/{series}/{expected['date']}/ranking/")
        assert "Outsider" in ranking.text
    for kept in expected["games"]:
        client, code = clients[kept["host"]], kept["view"]["code"]
        _assert_holds(client.get(f"/api/games/{code}").json(), kept["view"], code)
        assert client.get(f"/g/{code}/").status_code == 200
        _check_rebuilding(code)
        _finish(code)
        assert client.get(f"/g/{code}/standing/").status_code == 200
    if "answers" in expected:  # the first release had none of these
        _check_group(clients)
        _check_studio(clients)
        _check_notebook(clients["outsider"])
        _check_edits(clients["owner"])
    print(f"{Game.objects.exclude(solved_at=None).count()} solved")


def read(client, path):
    response = client.get(path, SERVER_NAME="localhost")
    assert response.status_code == 200, path
    if not path.endswith(".csv"):
        return response.json()
    return {"rows": list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))}


def _check_group(clients):
    assert Attempt.objects.exclude(milliseconds=None).count() == 6
    for assignment in Assignment.objects.all():
        assert "Pupil teammate" in clients["owner"].get(assignment.get_absolute_url()).text
    copy = Assignment.objects.get(title="Homework").puzzle_id
    assert clients["teammate"].get(f"/api/puzzles/{copy}/export.ipuz").status_code == 403


def _check_studio(clients):
    latest = Draft.objects.get(pk="published").published
    link = latest.get_absolute_url()
    assert (
        clients["curator"].get(Puzzle.objects.get(replaced_by=latest).get_absolute_url()).url
        == link
    )
    assert clients["owner"].post("/api/drafts/published/publish").json()["link"].endswith(link)
    offer = f"/admin/puzzles/offer/{Offer.objects.get().pk}/change/"
    assert "Hats" in clients["curator"].get(offer).text


def _check_notebook(client):
    line = read(client, "/settings/data/")["missed_lines"][0]["line"]
    assert line in client.get("/notebook/").text


def _check_edits(client):
    assert "Partridge" in client.get("/lists/edited/").text
    for edit in list(Edit.objects.order_by("-pk")):
        take_back(edit)
    entries = Revision.objects.get(word_list__slug="edited", status="pending").entries
    assert {"Perry fruit", "Wine fruit"} <= set(entries.values_list("clues", flat=True))


def _check_lists(expected, clients):
    for slug, status in expected["revisions"]:
        if status in ("replaced", "preview", "failed"):
            continue  # swept away in time
        assert Revision.objects.filter(word_list__slug=slug, status=status).exists(), (slug, status)
        assert clients["owner"].get(f"/lists/{slug}/", follow=True).status_code == 200
    assert "Cider fruit" in clients["outsider"].get("/lists/approved/export.dict").text
    assert clients["outsider"].get("/lists/withdrawn/").status_code == 404
    assert clients["curator"].get("/admin/lexicon/revision/").status_code == 200
    assert load_words(find_source("idioms"))


def _assert_holds(found, kept, where):
    """A later release may add fields, and nothing else."""
    if isinstance(kept, dict):
        for name, value in kept.items():
            _assert_holds(found[name], value, f"{where}.{name}")
    elif isinstance(kept, list):
        for index, pair in enumerate(zip(found, kept, strict=True)):
            _assert_holds(*pair, f"{where}[{index}]")
    elif ".pinyin" in where:  # the first release gave all of a character's readings
        assert found in kept.split(" / "), f"{where} was {kept!r} and is now {found!r}"
    else:
        assert found == kept, f"{where} was {kept!r} and is now {found!r}"


def _check_rebuilding(code):
    game = Game.objects.get(code=code)
    from_checkpoint = log.open_game(game).state
    Checkpoint.objects.filter(game=game).delete()
    assert log.open_game(game).state == from_checkpoint, code


def _finish(code):
    game, move_log = Game.objects.get(code=code), MoveLog()

    def play(*move):
        return move_log.commit([Submission(game.pk, "p1", Move(*move))])[0]

    if game.solved_at is None:
        assert play("pause", "kept0") == 1, "an old move was applied again"
        live = log.open_game(game)
        if live.board.rules == "classic":
            assert play("undo", "undo") is None
            assert "move_undone" in [e["type"] for e in log.events_since(game.pk, game.seq)]
        state = move_log.attend(game.pk).state
        for cell, letter in live.board.solution.items():
            if state.at(cell).value != letter:
                assert play("fill", f"new{cell}", cell, letter) is None
    assert [*log.events_since(game.pk, 0)][-1]["type"] == "game_solved"
    results = game.members.count() if hasattr(game.puzzle, "daily") else 0
    assert Result.objects.filter(game=game).count() == results
