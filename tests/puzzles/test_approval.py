"""A puzzle made before its list's review works for the class from the moment of approval."""

import pytest

from lexicon.actions.moderating import approve, edit_entry, reject_entries
from lexicon.actions.uploading import import_list
from lexicon.models import WordList
from lexicon.text.entries import Word
from lexicon.text.reading import read_list
from tests.lexicon.conftest import signed_in
from tests.play.test_room_api import call
from tests.puzzles.test_clues import POEMS, clue_of
from tests.puzzles.test_making import make

pytestmark = pytest.mark.usefixtures("remembered_boards")


@pytest.fixture
def approving(curator, django_capture_on_commit_callbacks):
    def run(revision):
        with django_capture_on_commit_callbacks(execute=True):
            approve(revision, curator)

    return run


def test_a_game_that_is_already_open_can_invite_the_class(client, planets, owner, approving):
    revision, teacher = planets(approved=False), signed_in(owner)
    code = call(teacher, "", puzzle=make(teacher)[0].pk).json()["code"]
    assert call(teacher, f"/{code}/invite").status_code == 403
    approving(revision)
    assert call(teacher, f"/{code}/invite").status_code == 200
    assert call(client, f"/{code}/join").status_code == 200


def test_a_change_after_approval_does_not_keep_an_unvisited_link_shut(
    client, planets, owner, curator, approving
):
    revision = planets(approved=False)
    puzzle = make(signed_in(owner))[0]
    assert "awaits approval" in client.get(f"/api/puzzles/{puzzle.pk}").text
    approving(revision)
    reject_entries(revision, revision.entries.filter(answer="MARS"), curator)
    assert client.get(puzzle.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(("answer", "status"), [("MARS", 200), ("ARES", 404)])
def test_a_clue_edited_in_review_is_shown_as_approved(
    client, planets, owner, curator, approving, answer, status
):
    revision = planets(approved=False)
    puzzle = make(signed_in(owner))[0]
    edit_entry(revision.entries.get(answer="MARS"), Word(answer, 50, ("Rusty world",)), curator)
    approving(revision)
    page = client.get(f"/api/puzzles/{puzzle.pk}")
    assert (page.status_code, "Red planet" in page.text) == (status, False)
    puzzle.refresh_from_db()
    assert clue_of(puzzle.content, "MARS") == ("Rusty world" if status == 200 else "Red planet")


@pytest.mark.parametrize(("is_shown", "status"), [(False, 200), (True, 404)])
def test_rejecting_a_poem_shuts_only_the_puzzles_that_show_it(
    client, owner, curator, approving, is_shown, status
):
    word_list = WordList(slug="verse", name="Verse", kind="poems", owner=owner)
    revision = import_list(word_list, read_list(POEMS.encode(), kind="poems"), approved=False)
    puzzle = make(signed_in(owner), list="verse")[0]
    titles = {slot["source"]["title"] for slot in puzzle.content["slots"]}
    poem = next(e for e in revision.entries.all() if (e.poem["title"] in titles) == is_shown)
    reject_entries(revision, revision.entries.filter(pk=poem.pk), curator)
    approving(revision)
    assert client.get(puzzle.get_absolute_url()).status_code == status
