"""On a real server, with its worker processes."""

import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest

from puzzles.dailies import calendar
from tests.support.site import ROOT


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not on PATH")
def test_the_curl_examples_in_the_docs_work(site, tmp_path):
    token = site.shell(
        "from puzzles.curating.granting import issue_token; print(issue_token(ApiToken(name='me')))"
    )
    examples = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.S)
    environment = {**os.environ, "SITE": site.url, "TOKEN": token, "no_proxy": "127.0.0.1"}
    subprocess.run(["sh", "-ec", "".join(examples)], cwd=tmp_path, env=environment, check=True)
    got = {path.name: json.loads(path.read_bytes()) for path in tmp_path.iterdir()}
    assert got["puzzle.json"]["id"] == got["view.json"]["id"] == got["puzzle.ipuz"]["uniqueid"]
    assert got["poems.json"]["params"]["theme"] == "山水"
    assert got["daily.json"]["series"] == "words"
    assert got["lattice.json"]["params"]["style"] == "lattice"
    assert got["error.json"]["message"].startswith("width: ")


def test_first_visitors_who_come_together_all_get_one_daily(own_site):
    own_site.shell("Daily.objects.all().delete(); Puzzle.objects.all().delete()")

    def get(path):
        return httpx.get(own_site.url + path, trust_env=False, verify=False, timeout=120)

    with ThreadPoolExecutor(12) as threads:
        visits = [threads.submit(get, "/api/daily/words") for _ in range(12)]
    assert len({visit.result().json()["id"] for visit in visits}) == 1
    assert own_site.shell("print(Puzzle.objects.count())") == "1"


def test_a_blocked_words_dailies_go_at_once_and_are_made_again_behind_the_curator(idle_site):
    day = calendar.newest_open_date() + timedelta(3)
    find = f"Daily.objects.filter(series='poems', date='{day}')"
    # The lock keeps the next puzzle from being made until the action has returned.
    left, before = idle_site.shell(
        "from datetime import date; from django.conf import settings\n"
        "from filelock import FileLock\n"
        "from puzzles.dailies.actions import ensure_daily\n"
        "from lexicon.actions.block_list import block_word\n"
        f"puzzle = ensure_daily('poems', date.fromisoformat('{day}')).puzzle\n"
        "with FileLock(settings.DATA_DIR / 'daily-poems.lock'):\n"
        "    block_word(puzzle.content['slots'][0]['answer'])\n"
        f"    print({find}.count(), puzzle.pk)"
    ).split()
    assert left == "0"
    # The child shares the shell's output, so it has ended too.
    reroll, puzzle_id = idle_site.shell(f"d = {find}.get(); print(d.reroll, d.puzzle_id)").split()
    assert int(reroll) > 0
    assert puzzle_id != before
