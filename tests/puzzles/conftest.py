from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import transaction

from lexicon.actions.preparing import CURATORS, prepare_lexicon
from lexicon.actions.uploading import import_list
from lexicon.models import WordList
from lexicon.text.reading import read_list
from puzzles.access import recent_failures
from puzzles.curating.granting import prepare_puzzles
from puzzles.dailies import calendar
from puzzles.making import search
from tests.lexicon.conftest import outsider, owner  # noqa: F401
from tests.support.dailies import steady_crosswords
from tests.support.site import Site

PLANETS = {
    "MERCURY": "Nearest planet to the Sun",
    "VENUS": "Hottest planet",
    "EARTH": "Our home",
    "MARS": "Red planet",
    "SATURN": "Ringed giant",
    "URANUS": "Planet on its side",
    "NEPTUNE": "Farthest planet",
    "COMET": "Icy visitor",
}
_made = {}


@pytest.fixture(scope="package")
def _starter_lists(django_db_setup, django_db_blocker):
    """Loading them takes seconds, so it is done once, in a transaction round all the tests."""
    outer = transaction.atomic()
    with django_db_blocker.unblock():
        outer.__enter__()
        prepare_lexicon()
        prepare_puzzles()
    yield
    with django_db_blocker.unblock():
        transaction.set_rollback(True)
        outer.__exit__(None, None, None)


@pytest.fixture
def starters(_starter_lists, db):
    yield
    recent_failures.clear()


@pytest.fixture
def remembered_boards(monkeypatch):
    """For tests of who may see a puzzle, which each make the same one first."""
    make = search.make

    def make_once(spec, timeout):
        key = repr(spec.recipe), *(source.fingerprint for source in spec.sources)
        _made[key] = _made.get(key) or make(spec, timeout)
        return _made[key]

    monkeypatch.setattr(search, "make", make_once)


@pytest.fixture
def small_dailies():
    """For tests of what is done with a daily. A real one takes seconds to make."""
    with steady_crosswords(unopened_monday()):
        yield


def unopened_monday(weeks=1):
    """Mondays' grids are the quickest to make."""
    day = calendar.newest_open_date()
    return day + timedelta(7 * weeks - day.weekday())


@pytest.fixture
def curator(starters, django_user_model):
    user = django_user_model.objects.create_user("curator", is_staff=True)
    user.groups.add(Group.objects.get(name=CURATORS))
    return user


@pytest.fixture
def planets(starters, owner):  # noqa: F811
    """Stores the teacher's list "planets", and returns its revision."""

    def store(approved=True, more="", **details):
        text = "".join(f"{word};50;{clue}\n" for word, clue in PLANETS.items()) + more
        fields = {"slug": "planets", "name": "Planets", "owner": owner, "is_public": True}
        word_list = WordList(**fields | details)
        return import_list(word_list, read_list(text.encode()), approved=approved)

    return store


@pytest.fixture
def idle_site(prepared_data, tmp_path):
    """A prepared data directory for commands, with no server."""
    return Site(tmp_path / "site", copy_of=prepared_data)


def generate(client, headers=None, **body):
    return client.post("/api/generate", body, content_type="application/json", headers=headers)


def answers(puzzle):
    return {slot["answer"] for slot in puzzle["slots"]}
