"""What the processes of one site must agree on, and the turns that they take.

On PostgreSQL both rest on advisory locks, which reach every machine and end with their process.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils.crypto import salted_hmac
from filelock import FileLock

if TYPE_CHECKING:
    import psycopg

# The first half of each lock's key: "mxw" and a number.
_PREPARING, _JOINING, _SECRET_KEY, _REDIS = range(0x6D787700, 0x6D787704)
# PostgreSQL takes a moment to notice that a process has been killed.
_PATIENCE_SECONDS = 1.0


def _connect() -> "psycopg.Connection[Any]":
    """Outside the pool, which would hand a lock on, and hides why it cannot connect."""
    import psycopg  # slow to import, so only a site that uses it does

    with connection.wrap_database_errors:
        session = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    # The locks of a machine that has lost power end within a minute.
    session.execute(
        "SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 10; "
        "SET tcp_keepalives_count = 3; SET statement_timeout = 0"
    )
    return session


@contextmanager
def turn_to_prepare() -> Iterator[None]:
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        if connection.vendor != "postgresql":
            yield
            return
        with _connect() as session:
            session.execute("SELECT pg_advisory_lock(%s, 0)", [_PREPARING])
            yield


@contextmanager
def among_servers() -> Iterator[None]:
    """Count as one of the site's servers, unless those that are running are set up otherwise."""
    if connection.vendor != "postgresql":
        yield
        return
    key_mark = int.from_bytes(salted_hmac(__name__, "", algorithm="sha256").digest()[:4]) >> 1
    with _connect() as session:
        session.execute("SELECT pg_advisory_lock(%s, 0)", [_JOINING])
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while quarrel := _quarrel(session, key_mark):
            if time.monotonic() > deadline:
                raise ImproperlyConfigured(quarrel)
            time.sleep(0.1)
        for mark in ((_SECRET_KEY, key_mark), (_REDIS, int(bool(settings.REDIS_URL)))):
            session.execute("SELECT pg_advisory_lock_shared(%s, %s)", mark)
        session.execute("SELECT pg_advisory_unlock(%s, 0)", [_JOINING])
        try:
            yield
        finally:
            session.close()  # without a commit, which would fail if PostgreSQL has restarted


def _quarrel(session: "psycopg.Connection[Any]", key_mark: int) -> str:
    def marks(kind: int) -> set[int]:
        rows = session.execute(
            "SELECT objid FROM pg_locks JOIN pg_database ON pg_database.oid = database "
            "WHERE locktype = 'advisory' AND datname = current_database() AND classid = %s",
            [kind],
        )
        return {mark for (mark,) in rows}

    if marks(_SECRET_KEY) - {key_mark}:
        return (
            "Another server on this database has a different SECRET_KEY, so each would sign out "
            "the other's players. Give them all the same one."
        )
    have_redis = marks(_REDIS)
    if have_redis and not (all(have_redis) and settings.REDIS_URL):
        return (
            "Another server is running on this database, and several need Redis to hear of each "
            "other's moves. Set REDIS_URL for them all."
        )
    return ""
