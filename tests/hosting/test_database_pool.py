"""What a process's pool of connections does when PostgreSQL restarts."""

import threading

import pytest
from django.db.utils import ConnectionHandler

from mobiusxw import environment
from tests.support.servers import Postgres
from tests.support.site import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def database(postgres, tmp_path, django_db_blocker):
    config = environment.database(postgres.url, tmp_path)
    wrapper = ConnectionHandler({"default": {}, "restarted": config})["restarted"]
    with django_db_blocker.unblock():
        yield wrapper
        wrapper.close()
        wrapper.close_pool()


def answers(database):
    with database.cursor() as cursor:
        cursor.execute("SELECT 1")
        return cursor.fetchone() == (1,)


def test_a_pool_full_of_dead_connections_fails_no_request(postgres, database):
    database.pool.open()
    for connection in [database.pool.getconn() for _ in range(8)]:
        database.pool.putconn(connection)
    postgres.crash()
    postgres.start()
    assert answers(database)


def test_whoever_waits_is_served_after_the_pool_has_given_up_once(postgres, database, caplog):
    def start_once_it_has_given_up():
        wait_until(lambda: "reconnection attempt in pool" in caplog.text)
        postgres.start()

    database.settings_dict["OPTIONS"]["pool"] |= {"reconnect_timeout": 0.1, "timeout": 30}
    postgres.crash()
    starter = threading.Thread(target=start_once_it_has_given_up)
    starter.start()
    try:
        assert answers(database)
    finally:
        starter.join()
