"""A site that runs short of files or of disk."""

import shutil
import sys
from types import SimpleNamespace

import httpx
import pytest
from django.db import connection

from tests.support.bots import white_cells
from tests.support.players import Visitor
from tests.support.site import Site, wait_until

resource = pytest.importorskip("resource")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")


@on_linux
def test_a_server_that_starts_with_256_files_takes_all_that_it_may(prepared_data, tmp_path):
    site, (soft, hard) = Site(tmp_path, prepared_data), resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        site.launch()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    try:
        site.wait_until_healthy()
        assert resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE) == (hard, hard)
    finally:
        site.stop()


@pytest.mark.django_db
def test_a_full_disk_is_unhealthy_if_the_database_is_on_it(client, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    health = client.get("/healthz")
    expected = (503, "full") if connection.vendor == "sqlite" else (200, "ok")
    assert (health.status_code, health.json()["database"]) == expected


@on_linux
def test_a_site_is_unhealthy_for_as_long_as_it_cannot_write_moves(own_site, todays_puzzle):
    def health():
        return httpx.get(f"{own_site.url}/healthz", trust_env=False, verify=False).status_code

    player = Visitor(own_site)
    socket = player.connect(player.start(todays_puzzle["id"]))
    socket.next("heartbeat")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(own_site.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    move = socket.send("fill", **white_cells(todays_puzzle)[0])
    wait_until(lambda: health() == 503)
    resource.prlimit(own_site.process.pid, resource.RLIMIT_FSIZE, limits)
    assert socket.answer_to(move)["type"] == "cell_filled"
    assert health() == 200
    player.close()
