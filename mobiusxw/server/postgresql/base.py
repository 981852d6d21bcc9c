"""Django's PostgreSQL backend, with a pool that is quick to get over a restart."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if self.pool:
            try:
                self.pool.check_connection(connection)
            except psycopg.Error:
                # The others died with it. With `CONN_HEALTH_CHECKS` the pool would find them one
                # by one, sleep twice as long after each, and run out of time at the fifth.
                self.pool.putconn(connection)
                self.pool.check()
                return super().get_new_connection(conn_params)
        return connection
