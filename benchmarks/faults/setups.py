"""The two ways to run the site, each with its database on a disk that can be filled."""

import contextlib
import json
import signal
import sqlite3

import psycopg

from benchmarks.faults.disk import Disk
from mobiusxw.environment import SQLITE_FILE
from tests.support.servers import Postgres, Redis
from tests.support.site import Site

# A few bots stand for many players, so no hourly rate may stop them.
SETTINGS = {
    "MOBIUSXW_PUZZLES_PER_HOUR": "100000",
    "MOBIUSXW_NEW_GAMES_PER_HOUR": "100000",
    "MOBIUSXW_NEW_GUESTS_PER_HOUR": "100000",
    "MOBIUSXW_WRITTEN_KB_PER_MINUTE": "100000",
    # Otherwise each restart would also start the generator's processes.
    "MOBIUSXW_GENERATOR_PROCESSES": "0",
}


class Setup(contextlib.ExitStack):
    """`folder` takes the logs, which must still be written when the database's disk is full."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self._healthy = set()

    def __enter__(self):
        try:
            self.disk = self.enter_context(Disk(self.folder / "disk"))
            self.sites = self._make_sites()
            self.sites[0].prepare()
            for number, site in enumerate(self.sites):
                site.log_path = self.folder / f"serve-{number}.log"
                site.launch()
                self.callback(site.kill)
            self.wait_until_whole()
        except BaseException:
            self.close()
            raise
        return self

    def wait_until_whole(self):
        """Players may be back before a process that was killed is."""
        for site in self.sites:
            if site.process not in self._healthy:
                site.wait_until_healthy()
                self._healthy.add(site.process)

    def grid_of(self, puzzle_id):
        """A puzzle's answers, which no player is given."""
        [(content,)] = self.query(
            "SELECT CAST(content AS text) FROM puzzles_puzzle WHERE id = %s", puzzle_id
        )
        return json.loads(content)["grid"]


class OnSqlite(Setup):
    title = "SQLite, one process"
    errors = sqlite3.OperationalError

    def _make_sites(self):
        self.path = self.disk.folder / "data" / SQLITE_FILE
        return [Site(self.path.parent, **SETTINGS)]

    def query(self, sql, *values):
        with contextlib.closing(sqlite3.connect(self.path, timeout=30)) as database:
            return database.execute(sql.replace("%s", "?"), values).fetchall()

    def need_space_soon(self):
        """SQLite writes over its old log, and so would not notice a full disk for a while."""
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def revive(self):
        """SQLite has no process that a full disk could end."""


class SmallPostgres(Postgres):
    def command(self):
        return [*super().command(), "-c", "min_wal_size=32MB", "-c", "max_wal_size=64MB"]


class OnPostgres(Setup):
    title = "PostgreSQL and Redis, two processes"
    errors = psycopg.OperationalError

    def _make_sites(self):
        self.postgres = SmallPostgres(within=self.disk.folder)
        self.postgres.log_path = self.folder / "postgres.log"
        self.enter_context(self.postgres)
        self.callback(self.postgres.stop, signal.SIGQUIT)
        self.redis = self.enter_context(Redis())
        shared = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url, **SETTINGS}
        return [Site(self.folder / "data", **shared) for _process in range(2)]

    def query(self, sql, *values):
        with psycopg.connect(self.postgres.url, autocommit=True) as database:
            cursor = database.execute(sql, values)
            return cursor.fetchall() if cursor.description else []

    def need_space_soon(self):
        """The table of events grows every few dozen moves in any case."""

    def revive(self):
        """PostgreSQL ends if it cannot write its log, and a service manager would start it."""
        if self.postgres.process.poll() is not None:
            self.postgres.launch()


SETUPS = {"sqlite": OnSqlite, "postgresql": OnPostgres}
