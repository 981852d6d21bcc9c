"""`python -m pytest -p tests.support.on_postgresql` runs the database tests on PostgreSQL.

It starts a server of its own, unless TEST_DATABASE_URL names one.
"""

import os

import pytest

from tests.support.servers import Postgres

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    """Runs before pytest-django reads the settings."""
    if not os.environ.get("TEST_DATABASE_URL"):
        server = Postgres().__enter__()
        early_config.add_cleanup(server.__exit__)
        os.environ["TEST_DATABASE_URL"] = server.url


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    def uses_database(item):
        return item.get_closest_marker("django_db") or DATABASE_FIXTURES & {*item.fixturenames}

    config.hook.pytest_deselected(items=[item for item in items if not uses_database(item)])
    items[:] = filter(uses_database, items)
