import logging

import pytest
from django.db import OperationalError
from django.test import Client

from mobiusxw.server.logs import DiscreetFormatter

SECRET = "k7wq2mzp"


@pytest.fixture
def log(caplog, settings):
    assert settings.LOGGING["handlers"]["stderr"]["formatter"] == "discreet"
    caplog.handler.setFormatter(DiscreetFormatter())
    return caplog


@pytest.mark.django_db
def test_a_failed_request_is_logged_by_its_route_and_the_place_of_the_fault(log, monkeypatch):
    def find_game(code):
        try:
            raise KeyError(code)
        except KeyError as error:
            raise ValueError(f"no game {code}") from error

    monkeypatch.setattr("play.roster.find_game", find_game)
    assert Client(raise_request_exception=False).get(f"/g/{SECRET}/").status_code == 500
    assert "Internal Server Error: GET /g/<slug:code>/" in log.text
    assert all(part in log.text for part in ("in find_game", "\nKeyError\n", "\nValueError\n"))
    assert SECRET not in log.text


@pytest.mark.django_db
def test_a_failed_call_of_the_api_is_logged_once(log, monkeypatch):
    monkeypatch.setattr("play.roster.find_game", lambda code: {}[code])
    response = Client(raise_request_exception=False).post(f"/api/games/{SECRET}/join")
    assert (response.status_code, response.json()["reason"]) == (500, "server error")
    assert int(response["Content-Length"]) == len(response.content)
    assert log.text.count("Internal Server Error") == 1


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/g/{}/",
        "/ws/games/{}/",
        "/api/games/{}/join",
        "/lists/{}/",
        "/api/puzzles/abc/words/{}",
        "/password/new/MQ/{}/",
        "/sign-in/?next=%2Fg%2F{}%2F",
    ],
)
def test_no_library_can_log_a_private_address(log, address):
    logging.getLogger("daphne.server").warning(
        "<WebRequest uri=%s> was killed", address.format(SECRET)
    )
    assert "…" in log.text
    assert SECRET not in log.text


def test_an_error_is_not_quoted_in_the_line_above_its_traceback(log):
    error = ValueError(SECRET)
    logging.getLogger("daphne.server").error("Exception inside: %s", error, exc_info=error)
    logging.getLogger("asyncio").error(f"<Task exception={error!r}>", exc_info=error)
    assert "Exception inside: ValueError" in log.text
    assert SECRET not in log.text


def test_trouble_with_the_machine_is_told_in_full(log):
    error = OperationalError(f"database or disk is full\nCONTEXT: {SECRET}")
    logging.getLogger("django.request").error("Internal Server Error", exc_info=error)
    assert "OperationalError: database or disk is full" in log.text
    assert SECRET not in log.text
