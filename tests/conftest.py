import os

import hypothesis
import pytest
from django.core.cache import cache
from django.utils import timezone, translation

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


@pytest.fixture(autouse=True)
def _no_leftovers():
    yield
    cache.clear()
    timezone.deactivate()
    translation.deactivate()


@pytest.fixture(scope="session")
def prepared_data(tmp_path_factory):
    """A data directory with the starter lists and the current dailies, to copy from."""
    template = Site(tmp_path_factory.mktemp("prepared"))
    template.prepare()
    return template.data_dir


@pytest.fixture(scope="session")
def site(prepared_data, tmp_path_factory):
    """One real server that tests share. Each brings its own players."""
    with Site(tmp_path_factory.mktemp("site"), copy_of=prepared_data) as running:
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
