"""A real `serve` process on loopback, with a data directory of its own."""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    """A port below the range of outgoing connections, so that it is still free at a restart."""
    for _attempt in range(100):
        port = 10_000 + secrets.randbelow(22_000)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no free port on loopback")


def wait_until(condition, timeout=30, what="the condition"):
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < timeout, f"timed out waiting for {what}"
        time.sleep(0.05 + waited / 50)  # asking takes CPU from the work that is awaited
    return result


class Site:
    def __init__(self, data_dir, copy_of=None, **environment):
        self.data_dir = Path(data_dir)
        if copy_of:
            shutil.copytree(copy_of, data_dir, dirs_exist_ok=True)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.data_dir / f"serve-{self.port}.log"
        self.process = None
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "mobiusxw.settings",
            "MOBIUSXW_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "MOBIUSXW_BACKFILL_DAYS": "0",
            **environment,
        }

    def manage(self, *arguments, check=True, **options):
        result = subprocess.run(
            [sys.executable, ROOT / "manage.py", *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=180,
            **options,
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def shell(self, code):
        """Run Python on the site's database, with every model imported, and return its output."""
        return self.manage("shell", "-v", "0", "-c", code).stdout.strip()

    def prepare(self):
        """Load the starter lists, make the current dailies and pack Practice's word list."""
        self.shell("from tests.support import dailies; dailies.prepare_site()")

    def start(self, *arguments):
        self.launch(*arguments)
        self.wait_until_healthy()

    def launch(self, *arguments):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, ROOT / "manage.py", "serve", "--port", str(self.port), *arguments],
                env=self.environment,
                stdout=log,
                stderr=log,
            )

    def wait_until_healthy(self):
        wait_until(self._healthy, timeout=180, what="the server")

    def _healthy(self):
        assert self.process.poll() is None, self.log_path.read_text()
        try:
            socket.create_connection(("127.0.0.1", self.port)).close()  # far cheaper to poll
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except (OSError, httpx.TransportError):
            return False

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
