from contextlib import closing, contextmanager

import pytest

from tests.browser.network import Network
from tests.journeys.browsers import Chromium, Firefox, WebKit
from tests.journeys.player import Player
from tests.support.players import daily_solutions
from tests.support.site import Site


@pytest.fixture(scope="package")
def watched_site(prepared_data, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("site"), "tests.journeys.settings"
    with Site(folder, copy_of=prepared_data, DJANGO_SETTINGS_MODULE=settings) as running:
        yield running


@pytest.fixture(scope="package")
def dailies(watched_site, todays_date):
    return daily_solutions(watched_site, todays_date)


@pytest.fixture(scope="package", params=[Chromium, Firefox, WebKit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as running:
        running.start()
        yield running


@pytest.fixture
def network(watched_site):
    """Its port makes a new origin, so each test starts with no storage and no service worker."""
    with closing(Network(watched_site)) as between:
        yield between


@contextmanager
def visit(browser, network):
    player = Player(browser, network.url)
    yield player
    network.become("up")
    assert player.leave() == ""


@pytest.fixture
def player(browser, network):
    """A new visitor. A script error or a CSP violation fails the test."""
    with visit(browser, network) as visitor:
        yield visitor


@pytest.fixture
def friend(browser, network, tmp_path):
    """Another, in a second browser of the same kind."""
    with type(browser)(tmp_path) as second:
        second.start()
        with visit(second, network) as visitor:
            yield visitor
