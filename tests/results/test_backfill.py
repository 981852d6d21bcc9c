import subprocess
import sys
from datetime import timedelta

import httpx

from play.results.archive import missing_dailies
from puzzles.dailies import calendar
from tests.results.solving import DAY, daily
from tests.support.site import ROOT, Site, wait_until


def test_the_gaps_are_filled_newest_first(clock):
    daily(DAY - timedelta(2))
    gaps = [(DAY - day).days for series, day in missing_dailies(30) if series == "words"]
    assert gaps == [1, *range(3, 31)]
    assert missing_dailies(0) == []


def test_a_new_site_fills_its_archive_while_it_serves(prepared_data, tmp_path):
    day = calendar.oldest_current_date() - timedelta(1)
    with Site(tmp_path, copy_of=prepared_data, MOBIUSXW_BACKFILL_DAYS="1") as site:
        url = f"{site.url}/daily/words/{day}/"
        wait_until(lambda: httpx.head(url, trust_env=False, verify=False).is_success, timeout=170)


def test_the_filler_leaves_when_its_server_has_gone(prepared_data, tmp_path):
    site = Site(tmp_path, copy_of=prepared_data)
    command = [sys.executable, ROOT / "manage.py", "fill_archive", "--background", "--days", "3000"]
    subprocess.run(command, env=site.environment, input=b"", timeout=60, check=True)
    assert int(site.shell("print(Daily.objects.count())")) < 10
