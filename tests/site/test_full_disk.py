"""A page gives its game up at a 4xx, so a database that cannot be written must not cause one."""

import pytest
from django.contrib.sessions.models import Session
from django.db import DatabaseError, OperationalError
from django.test import Client

from tests.support.puzzles import stored_puzzle

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (OperationalError("database or disk is full"), 500),
        (DatabaseError("Forced update did not affect any rows."), 400),  # signed out meanwhile
    ],
)
def test_a_session_that_cannot_be_renewed(error, status, monkeypatch):
    client = Client(raise_request_exception=False)
    made = client.post("/api/games", {"puzzle": stored_puzzle().pk}, "application/json")
    session = client.session
    session["renewed"] = "2020-01-01"
    session.save()

    def refuse(*arguments, **options):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(Session, "save", refuse)
        assert client.get(f"/api/games/{made.json()['code']}").status_code == status
    assert client.get(f"/api/games/{made.json()['code']}").status_code == 200
