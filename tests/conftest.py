import gc
import os

import hypothesis
import pytest
from django.core.cache import cache
from django.utils import timezone, translation
from filelock import FileLock
from xdist.scheduler import LoadFileScheduling

from mobiusxw.console import collect_garbage_seldom
from tests.support.players import daily_solutions
from tests.support.site import Site

pytest_plugins = ["tests.support.cluster"]

collect_garbage_seldom()
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("MOBIUSXW_NO_SKIPS"):
        report.outcome = "failed"
    return report


class Scheduling(LoadFileScheduling):
    """Deals out files, but keeps together those that share one loading of the starter lists."""

    def _split_scope(self, nodeid):
        return "puzzles" if nodeid.startswith("tests/puzzles/") else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every module and test again


@pytest.fixture(autouse=True)
def _no_leftovers():
    yield
    cache.clear()
    timezone.deactivate()
    translation.deactivate()


@pytest.fixture(scope="session")
def prepared_data(tmp_path_factory, worker_id):
    """A data directory with the starter lists and the current dailies, to copy from."""
    own = tmp_path_factory.getbasetemp()
    shared = (own if worker_id == "master" else own.parent) / "prepared"
    with FileLock(shared.with_suffix(".lock")):
        if not shared.exists():
            draft = Site(tmp_path_factory.mktemp("preparing"))
            draft.prepare()
            draft.data_dir.rename(shared)
    return shared


@pytest.fixture(scope="session")
def site(prepared_data, tmp_path_factory):
    """One real server that tests share. Each brings its own players."""
    settings = {"DJANGO_SETTINGS_MODULE": "tests.support.shared_site"}
    with Site(tmp_path_factory.mktemp("site"), copy_of=prepared_data, **settings) as running:
        yield running


@pytest.fixture
def own_site(prepared_data, tmp_path):
    """A real server for a test that restarts it or changes what everyone sees."""
    with Site(tmp_path / "site", copy_of=prepared_data) as running:
        yield running


@pytest.fixture(scope="session")
def todays_date():
    """The date on which the tests began, which stays open if they run past midnight."""
    return timezone.localdate()


@pytest.fixture(scope="session")
def todays_dailies(site, todays_date):
    """The whole dailies of that date by series, answers included."""
    return daily_solutions(site, todays_date)


@pytest.fixture(scope="session")
def todays_puzzle(todays_dailies):
    return todays_dailies["words"]
