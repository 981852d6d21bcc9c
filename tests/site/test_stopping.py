import contextlib
import os
import signal
import threading
from itertools import islice, product
from string import ascii_lowercase

import httpx
import psutil
import pytest

from tests.accounts.signing import PASSWORD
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


# Enough to be still on their way in when the server has wound down.
WORDS = 150_000


def submit(visitor, path, files=None, **fields):
    form = {**fields, "csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}
    return visitor.http.post(path, data=form, files=files).headers["Location"]


def upload_until_half_stored(site, teacher):
    """Returns the address of the upload's page."""
    submit(teacher, "/sign-up/", username="teacher", password1=PASSWORD, password2=PASSWORD)
    words = islice(product(ascii_lowercase, repeat=4), WORDS)
    file = "".join(f"zz{''.join(letters)};50\n" for letters in words).encode()
    details = {"name": "Large", "credit": "Me", "licence": "CC0", "is_public": "True"}
    page = submit(teacher, "/my-lists/new/", {"file": ("a.dict", file)}, kind="words", **details)
    wait_until(lambda: "Storing the entries" in teacher.http.get(page).text, 60, "a first batch")
    return page


def press_ctrl_c(site):
    """A terminal interrupts every process of the server's group."""
    server = psutil.Process(site.process.pid)
    for process in [*server.children(), server]:
        if os.getpgid(process.pid) == os.getpgid(server.pid):
            process.send_signal(signal.SIGINT)
    assert site.process.wait(15) == 0


def cut_the_power(site):
    """Nothing gets to record that it ended, so only time tells."""
    children = psutil.Process(site.process.pid).children()
    site.kill()
    for child in children:
        child.kill()
    site.shell(
        "from lexicon.models import STALLED_AFTER; from django.db.models import F\n"
        "Revision.objects.update(updated_at=F('updated_at') - STALLED_AFTER)"
    )


@pytest.mark.slow
@pytest.mark.parametrize("stop", [Site.stop, press_ctrl_c, cut_the_power])
def test_an_import_that_is_cut_short_shows_nothing_and_can_be_tried_again(own_site, stop):
    teacher = Visitor(own_site)
    page = upload_until_half_stored(own_site, teacher)
    stop(own_site)
    stored = own_site.shell("print(Revision.objects.last().entries.count())")
    assert int(stored) > 0
    own_site.start()

    assert "Reading was interrupted" in teacher.http.get(page).text
    assert "Could not be read" in teacher.http.get("/my-lists/").text
    slug = page.split("/")[2]
    for path in (f"/lists/{slug}/export.dict", f"/make/?list={slug}&draft=1"):
        assert teacher.http.get(path).status_code == 404
    assert submit(teacher, page, action="confirm") == page

    submit(teacher, page, action="read")
    wait_until(lambda: f"{WORDS:,} words" in teacher.http.get(page).text, 60, "the preview")
    assert "Traceback" not in own_site.log_path.read_text()
