"""A page gives its game up at a 4xx, so a database that cannot be written must not cause one."""

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, OperationalError
from django.test import Client

from tests.support.puzzles import stored_puzzle

pytestmark = pytest.mark.django_db

FULL = OperationalError("database or disk is full")
SIGNED_OUT = DatabaseError("Forced update did not affect any rows.")


@pytest.mark.parametrize(
    ("error", "has_news", "status"),
    [(FULL, False, 200), (FULL, True, 500), (SIGNED_OUT, False, 400)],
)
def test_a_session_that_cannot_be_saved(error, has_news, status, monkeypatch):
    client = Client(raise_request_exception=False)
    made = client.post("/api/games", {"puzzle": stored_puzzle().pk}, "application/json")
    game = f"/api/games/{made.json()['code']}"
    session = client.session
    session["renewed"] = "2020-01-01"
    session.save()
    if has_news:  # the session must be carried over from the cookie's common name
        del client.cookies[settings.SESSION_COOKIE_NAME]

    def refuse(*arguments, **options):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(Session, "save", refuse)
        assert client.get(game).status_code == status
    assert settings.SESSION_COOKIE_NAME in client.get(game).cookies
    assert client.session["renewed"] != "2020-01-01"
    assert settings.SESSION_COOKIE_NAME not in client.get(game).cookies
