import socket
import subprocess

import httpx

from mobiusxw import environment
from tests.support.players import Visitor
from tests.support.site import Site


def test_a_running_site_is_healthy(site):
    health = httpx.get(f"{site.url}/healthz", trust_env=False)
    assert health.json() == {"database": "ok", "redis": "unused"}


def test_serve_ends_with_the_url_and_its_hint_makes_a_curator(own_site):
    *_, command, last = own_site.log_path.read_text().splitlines()
    assert last == f"Play at {own_site.url}/"

    answers = {"USERNAME": "ada", "EMAIL": "ada@example.org", "PASSWORD": "ink and paper"}
    terminal = {f"DJANGO_SUPERUSER_{name}": answer for name, answer in answers.items()}
    subprocess.run(
        f"{command} --no-input", shell=True, env=terminal | {"DATABASE_URL": ""}, check=True
    )
    browser = Visitor(own_site).http
    form = {"username": "ada", "password": answers["PASSWORD"]}
    browser.post("/admin/login/", data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
    assert browser.get("/admin/lexicon/revision/").status_code == 200


def test_a_busy_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = Site(tmp_path).manage("serve", "--port", port, check=False)
    assert result.returncode == 1
    assert f"Port {port} is in use" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.stored_secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.stored_secret_key(tmp_path) == key
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_site_on_sqlite_starts_without_the_libraries_that_it_may_never_need(tmp_path):
    loaded = Site(tmp_path).shell(
        "import sys, mobiusxw.asgi, mobiusxw.urls, mobiusxw.management.commands.serve\n"
        "print(*sys.modules)"
    )
    slow = {"cv2", "numpy", "opencc", "openpyxl", "psycopg", "pypinyin", "redis", "wasmtime"}
    assert "play.routing" in loaded.split()
    assert slow.intersection(loaded.split()) == set()
