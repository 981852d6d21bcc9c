"""Real PostgreSQL and Redis servers on free loopback ports, for one test run."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
import redis

from tests.support.site import free_port, wait_until


def find_program(name):
    """Debian keeps PostgreSQL's programs off the PATH, in a folder for each version."""
    installed = Path("/usr/lib/postgresql").glob(f"*/bin/{name}")
    newest = max(installed, key=lambda path: float(path.parts[-3]), default=None)
    return shutil.which(name) or newest or pytest.skip(f"{name} is not installed")


class Server:
    user = None

    def __init__(self, within=None):
        self.port = free_port()
        # Not under pytest's own folder, which another user cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix="mobiusxw-server-", dir=within))
        self.log_path = self.folder / "log"
        self.process = None

    def start(self):
        self.launch()
        wait_until(self._is_up, timeout=60, what=type(self).__name__)

    def launch(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), user=self.user, cwd=self.folder, stdout=log, stderr=log
            )

    def _is_up(self):
        assert self.process.poll() is None, self.log_path.read_text()
        try:
            self.ping()
        except (psycopg.OperationalError, redis.RedisError):
            return False
        return True

    def stop(self, how=signal.SIGINT):
        if self.process:
            self.process.send_signal(how)
            self.process.wait(60)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Server):
    user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None  # it refuses root

    def __init__(self, copy_of=None, within=None):
        self.program, initdb = find_program("postgres"), find_program("initdb")
        super().__init__(within)
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(self.folder, self.user)
        making = (
            ["cp", "-a", copy_of.folder / "data", "data"]
            if copy_of
            else [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]
        )
        environment = {**os.environ, "LC_ALL": "C.UTF-8"}
        made = subprocess.run(
            making, user=self.user, cwd=self.folder, env=environment, capture_output=True
        )
        assert made.returncode == 0, made.stderr

    def command(self):
        # Tests crash processes and never the machine, so nothing need reach the disk.
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", "fsync=off"]
        return [self.program, "-D", "data", *options]

    def ping(self):
        psycopg.connect(self.url, connect_timeout=5).close()

    def crash(self):
        """An immediate shutdown, from which it must recover by its log."""
        self.stop(signal.SIGQUIT)


class Redis(Server):
    def __init__(self):
        self.program = find_program("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url, retry=None) as client:
            client.ping()

    def crash(self):
        self.stop(signal.SIGKILL)
