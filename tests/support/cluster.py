"""Fixtures for a site of two Daphne processes that share PostgreSQL and Redis."""

import contextlib
import json
import time
from dataclasses import dataclass

import pytest
from django.utils import timezone

from tests.support.players import Visitor
from tests.support.servers import Postgres, Redis
from tests.support.site import Site


@dataclass
class Cluster:
    postgres: Postgres
    redis: Redis
    sites: list[Site]
    puzzle: dict  # a daily, answers included


@contextlib.contextmanager
def running_cluster(prepared_postgres, data_dir):
    template, template_data, puzzle = prepared_postgres
    with Postgres(copy_of=template) as postgres, Redis() as redis, contextlib.ExitStack() as stack:
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        sites = [Site(data_dir, copy_of=template_data, **shared), Site(data_dir, **shared)]
        for site in sites:
            site.launch()
            stack.callback(site.stop)
        for site in sites:
            site.wait_until_healthy()
        yield Cluster(postgres, redis, sites, puzzle)


@pytest.fixture(scope="session")
def prepared_postgres(prepared_data, tmp_path_factory):
    """A stopped server with the starter lists and the dailies, its data directory, a daily."""
    with Postgres() as postgres:
        folder = tmp_path_factory.mktemp("on-postgres")
        site = Site(folder, copy_of=prepared_data, DATABASE_URL=postgres.url)
        site.prepare()
        dailies = map(json.loads, site.manage("generate_daily", "--json").stdout.splitlines())
        today = ("words", timezone.localdate().isoformat())
        puzzle = next(daily for daily in dailies if (daily["series"], daily["date"]) == today)
        postgres.stop()
        yield postgres, folder, puzzle


@pytest.fixture(scope="session")
def _cluster_and_idlers(prepared_postgres, tmp_path_factory):
    with running_cluster(prepared_postgres, tmp_path_factory.mktemp("cluster")) as running:
        host, friend = map(Visitor, running.sites)
        code = friend.join(host.start(running.puzzle["id"], "coop"))
        yield running, (time.monotonic(), host.connect(code), friend.connect(code))
        host.close()
        friend.close()


@pytest.fixture(scope="session")
def cluster(_cluster_and_idlers):
    """Tests share this one, so none may break it."""
    return _cluster_and_idlers[0]


@pytest.fixture(scope="session")
def idlers(_cluster_and_idlers):
    """When two partners connected, and their sockets, which have sent nothing since."""
    return _cluster_and_idlers[1]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The idle minute passes while every other test runs."""
    items.sort(key=lambda item: "idlers" in item.fixturenames)
