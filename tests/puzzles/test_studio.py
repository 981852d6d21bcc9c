import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from accounts import actions as accounts
from accounts.models import Player
from lexicon.actions.block_list import block_word
from puzzles.dailies import calendar
from puzzles.dailies.actions import Choice, remake_daily
from puzzles.models import Daily, Draft, Offer, Puzzle
from tests.formats.files import RICH_IPUZ, ipuz
from tests.lexicon.conftest import signed_in
from tests.puzzles.conftest import unopened_monday
from tests.puzzles.test_own_puzzles import change, post
from tests.support.puzzles import ROUND, sketch_of

pytestmark = pytest.mark.usefixtures("starters", "small_dailies")

DRAFT = "/api/drafts/firstdraft"


def save(client, data, stamp="a", known=("a",)):
    body = {"data": data, "stamp": stamp, "known": known}
    return client.put(DRAFT, body, content_type="application/json")


def unmet(client, *drawing, **fields):
    checks = save(client, sketch_of(*drawing, **fields)).json()["checklist"]
    return {check["name"]: check["entries"] for check in checks if not check["is_met"]}


def published(client, *drawing, **fields):
    save(client, sketch_of(*drawing, **fields))
    return client.post(f"{DRAFT}/publish").json()["link"].removeprefix("http://testserver")


def test_a_save_must_know_the_last_one_even_if_its_answer_was_lost(client):
    save(client, sketch_of(title="One"), "a", [])
    save(client, sketch_of(title="Two"), "b", ["a"])
    assert save(client, sketch_of(title="Other tab"), "x", ["a"]).status_code == 409
    assert save(client, sketch_of(title="Three"), "c", ["a", "b"]).status_code == 200
    assert save(client, sketch_of(title="Two"), "b", ["a"]).status_code == 409
    assert save(Client(), sketch_of(title="Stranger"), "y", ["c"]).status_code == 404
    assert client.get(DRAFT).json()["data"]["title"] == "Three"


def test_the_checklist_names_the_entries_at_fault(client):
    flat = {"topology": "flat"}
    assert unmet(client, "BAT ORE WED", **flat) == {}
    assert unmet(client, "BAT ORE WE.", **flat) == {"filled": ["across:6", "down:2"]}
    assert unmet(client, "EAT XYZ ATE", **flat) == {"forms": ["across:0", "across:6"]}
    assert unmet(client, "#AT ORE WED", **flat) == {"short": ["across:1", "down:3"]}
    assert set(unmet(client, "BAT O#E WED", **flat)) == {"unchecked"}
    assert unmet(client, "BAT ORE WED", **flat, clues={"across:0": "Bats"})["telling"] == [
        "across:0"
    ]
    clued = {"across:0": "CAT", "down:0": "BOW"}
    assert unmet(client, "BAT ORE WED", **flat, clued=clued) == {"stale": ["across:0"]}
    assert set(unmet(client, "BAT ORE WED")) == {"loops"}
    assert {"round", "blocks"} <= set(unmet(client, "#AT #RE #ED"))


def test_editing_a_published_grid_leaves_games_alone_and_leads_newcomers_on(client):
    first, solver = published(client), Client()
    code = post(solver, "/api/games", puzzle=first.split("/")[2]).json()["code"]
    assert published(client, title="A new title") == first
    second = published(client, ROUND.replace("H", "C"))
    assert Client().get(first).url == second != first
    assert solver.get(first).context["page"]["code"] == code
    assert Puzzle.objects.get(games__code=code).document.grid[0] == "HAT#"
    change(client, second.split("/")[2], "hide")
    assert Client().get(f"{first}print/").status_code == 404


def test_a_new_name_reaches_the_draft_and_its_open_tab(client):
    change(client, published(client).split("/")[2], "rename", name="Renamed")
    assert client.get(DRAFT).json()["data"]["title"] == "Renamed"
    assert save(client, sketch_of(title="Old"), "b", ["a"]).status_code == 409


def test_a_trial_is_private_and_publishes_nothing(client):
    link = published(client)
    save(client, sketch_of(ROUND.replace("H", "C"), clues={}))
    trial = client.post(f"{DRAFT}/try").json()["id"]
    assert client.post(f"{DRAFT}/try").json()["id"] == trial
    assert [c.get(f"/p/{trial}/").status_code for c in (client, Client())] == [200, 404]
    assert Client().get(link).status_code == 200
    client.post("/studio/firstdraft/delete/")
    assert [f"/p/{puzzle}/" for puzzle in Puzzle.objects.all()] == [link]


@pytest.mark.parametrize(
    ("deed", "data", "cause"),
    [
        ("try", sketch_of(ROUND.replace("H", ".")), "Fill every cell"),
        ("try", sketch_of("BAT ORE WED"), "no block"),
        ("publish", sketch_of(clues={}), "Give every entry a clue"),
        ("publish", sketch_of(clued={"down:0": "MARS"}), "written for another answer"),
        ("publish", sketch_of(notes="Zzyzx"), "blocked word"),
        ("offer", sketch_of(author=""), "setter’s name"),
        ("offer", sketch_of(topology="flat"), "A daily goes round"),
    ],
)
def test_what_is_not_ready_is_told_why(client, deed, data, cause):
    block_word("zzyzx")
    save(client, data)
    assert cause in client.post(f"{DRAFT}/{deed}").json()["message"]
    assert not Puzzle.objects.exists()


def test_a_curator_gives_an_offer_a_date_and_the_page_credits_its_setter(
    client, curator, django_capture_on_commit_callbacks
):
    save(client, sketch_of())
    client.post(f"{DRAFT}/offer")
    admin, screen = signed_in(curator), f"/admin/puzzles/offer/{Offer.objects.get().pk}/change/"
    assert "HOW" in admin.get(screen).text
    assert "has opened" in admin.post(screen, {"date": calendar.site_today()}, follow=True).text
    admin.post(screen, {"date": (day := unopened_monday())})
    assert "It will be the daily" in client.get(DRAFT).json()["offer"]
    remake_daily("words", day, Choice(theme="-"), None)
    assert "waits for a curator" in client.get(DRAFT).json()["offer"]

    admin.post(screen, {"date": day})
    with django_capture_on_commit_callbacks(execute=True):
        block_word("zzyzx")
    assert client.get("/settings/data/").json()["drafts"][0]["data"] == sketch_of()
    accounts.delete_player(Player.objects.get(drafts__isnull=False))
    Daily.objects.update(date=calendar.site_today())
    assert "by Ada" in Client().get("/").text
    assert not Draft.objects.exists()


def test_a_file_becomes_a_draft_unless_the_studio_cannot_set_it(client):
    def start_from(data):
        return client.post("/api/sketches", {"file": SimpleUploadedFile("a", data)}).json()

    sketch = start_from(RICH_IPUZ)
    assert (sketch["cells"][0], sketch["circles"]) == ("CH", [0, 5])
    assert sketch["clues"]["across:0"] == "Pet & H2O (2,2)"
    corner = {"number": 1, "clue": "Round", "cells": [[1, 1], [2, 1], [3, 1], [3, 2]]}
    assert "straight from block to block" in start_from(ipuz(across=[corner]))["message"]
    joined = [["C\u200dH", "A", "T"], list("A#O"), list("BOW")]
    assert "invisible" in start_from(ipuz(solution=joined))["message"]


def test_a_setters_own_list_joins_the_starter_list(planets, owner):
    planets(approved=False, is_public=False)
    words = gzip.decompress(signed_in(owner).get("/studio/words?list=planets").content)
    assert b"Planet on its side" in words
    assert b"HOTDOG" in words


def test_candidates_follow_the_seam_best_first_and_leave_out_blocked_words(client):
    def found():
        grid = ["###tw", "#####", "..T##"]
        place = {"grid": grid, "topology": "mobius", "row": 2, "col": 0, "direction": "across"}
        return post(client, "/api/candidates", **place).json()["candidates"]

    scores = [each["score"] for each in found()]
    assert scores == sorted(scores, reverse=True)
    assert {"TWIST", "TWEET"} <= {each["answer"] for each in found()}
    block_word("twist")
    assert "TWIST" not in {each["answer"] for each in found()}


@pytest.mark.parametrize(
    ("changes", "parameter"),
    [
        ({"row": 9}, "row"),
        ({"grid": ["...", "....", "..."]}, "grid"),
        ({"grid": ["?"] * 3}, "grid"),
    ],
)
def test_candidates_name_a_bad_parameter(client, changes, parameter):
    place = {"grid": ["..."] * 3, "topology": "flat", "row": 0, "col": 0, "direction": "down"}
    refused = post(client, "/api/candidates", **place | changes)
    assert (refused.status_code, refused.json()["message"][: len(parameter)]) == (422, parameter)


@pytest.mark.parametrize("deed", ["try", "publish"])
def test_the_same_letters_on_another_surface_are_another_puzzle(client, deed):
    for topology in ("mobius", "cylinder"):
        save(client, sketch_of("HAT# O#E# W#A#", topology=topology))
        client.post(f"{DRAFT}/{deed}")
    assert Puzzle.objects.filter(params__topology="cylinder").exists()


@pytest.mark.parametrize("keeps_draft", [True, False])
def test_earlier_versions_are_hidden_shared_and_deleted_with_the_latest(client, keeps_draft):
    links = [published(client, f"{first}AT# O#EB W#AM") for first in "HCB"]
    latest = Draft.objects.get().published_id
    if not keeps_draft:
        client.post(reverse("puzzles:delete_draft", args=["firstdraft"]))
    client.post(f"/my-puzzles/{latest}/", {"do": "hide"})
    assert {Client().get(link).status_code for link in links} == {404}
    client.post(f"/my-puzzles/{latest}/", {"do": "share"})
    assert Client().get(links[0]).url == links[2]
    for deed in ("hide", "delete"):
        client.post(f"/my-puzzles/{latest}/", {"do": deed})
    assert not Puzzle.objects.exists()
