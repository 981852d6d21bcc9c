"""`serve --lan` with made-up adapters. Nothing listens, and requests only name the address."""

import io
from types import SimpleNamespace

import pytest
import segno
from django.core.management import CommandError
from django.test import Client

from mobiusxw.management.commands.serve import Command
from tests.support.puzzles import stored_puzzle


@pytest.fixture
def open_to_lan(monkeypatch, settings):
    settings.ALLOWED_HOSTS, settings.PUBLIC_ORIGIN = ["127.0.0.1"], ""

    def open_with(*addresses, host="127.0.0.1"):
        adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=each)]) for each in addresses]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        return Command(stderr=io.StringIO()).open_to_lan(host, 8000)

    return open_with


def post(client, path, **body):
    headers = {
        "X-CSRFToken": client.cookies["csrftoken"].value,
        "Origin": f"http://{client.defaults['HTTP_HOST']}",
    }
    return client.post(path, body, "application/json", headers=headers)


@pytest.mark.django_db
def test_an_invitation_made_on_this_machine_works_on_a_phone(open_to_lan, monkeypatch):
    others = ["127.0.0.1", "169.254.3.3", "172.17.0.1", ("fe80::1", 0, 2)]
    assert open_to_lan(*others, "192.168.1.20") == "0.0.0.0"
    host = Client(enforce_csrf_checks=True, HTTP_HOST="127.0.0.1:8000")
    puzzle = stored_puzzle()
    host.get(puzzle.get_absolute_url())
    code = post(host, "/api/games", puzzle=puzzle.pk, mode="coop").json()["code"]
    invitation = f"http://192.168.1.20:8000/g/{code}/"
    assert post(host, f"/api/games/{code}/invite").json()["url"] == invitation

    encoded, encode = [], segno.encoder.encode
    monkeypatch.setattr(
        "segno.encoder.encode", lambda text, *a, **k: encoded.append(text) or encode(text, *a, **k)
    )
    assert host.get(f"/api/games/{code}/qr.svg").status_code == 200
    assert encoded == [invitation]

    phone = Client(enforce_csrf_checks=True, HTTP_HOST="192.168.1.20:8000")
    assert phone.get(f"/g/{code}/").status_code == 200
    assert post(phone, f"/api/games/{code}/join").status_code == 200
    assert [phone.cookies[name]["secure"] for name in ("csrftoken", "sessionid")] == ["", ""]
    assert Client(HTTP_HOST="192.168.1.21:8000").get("/privacy/").status_code == 400


def test_a_chosen_address_is_the_only_one_used(open_to_lan, settings):
    assert open_to_lan("192.168.1.20", "10.0.0.4", host="10.0.0.4") == "10.0.0.4"
    assert settings.PUBLIC_ORIGIN == "http://10.0.0.4:8000"


def test_a_machine_with_no_network_says_so(open_to_lan):
    with pytest.raises(CommandError, match="found no network"):
        open_to_lan("127.0.0.1")
