import contextlib
import signal
import threading

import httpx
import psutil
import pytest

from tests.support.players import Visitor
from tests.support.site import Site, wait_until

# Far more work than the test waits for.
LONG_SEARCH = {"width": 15, "height": 15, "max_attempts": 1000, "timeout": 100, "seed": 1}


@pytest.fixture(autouse=True)
def _interruptible():
    """A shell's background job ignores SIGINT, and so would a server that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_a_busy_server_and_its_children_stop_on_a_signal(prepared_data, tmp_path, how):
    def search():
        with contextlib.suppress(httpx.TransportError):
            Visitor(site).post("/api/generate", **LONG_SEARCH)

    def children_at_work():
        children = psutil.Process(site.process.pid).children()
        commands = " ".join(word for child in children for word in child.cmdline())
        return "fill_archive" in commands and "spawn_main" in commands and children

    busy = {"MOBIUSXW_BACKFILL_DAYS": "3000", "MOBIUSXW_API_SECONDS": "100"}
    with Site(tmp_path, copy_of=prepared_data, **busy) as site:
        threading.Thread(target=search, daemon=True).start()
        children = wait_until(children_at_work, what="a search and the archive's filling")
        site.process.send_signal(how)
        assert site.process.wait(15) == 0
        wait_until(lambda: not any(map(is_running, children)), 10, "the children to end")
    assert "Traceback" not in site.log_path.read_text()
