"""Counts how often someone does a thing, across all processes."""

import logging
import time

from django.core.cache import cache

logger = logging.getLogger(__name__)

HOUR = 3600


def within_hourly_rate(action: str, who: object, limit: int) -> bool:
    key = f"rate:{action}:{who}:{int(time.time()) // HOUR}"
    try:
        cache.add(key, 0, HOUR)
        return cache.incr(key) <= limit
    except (_redis_error(), ValueError):
        # People keep playing while Redis restarts.
        logger.warning("The rate of %s was not counted: the cache is unavailable", action)
        return True


def _redis_error() -> type[Exception]:
    from redis import RedisError  # a tenth of every command's start, and most sites have no Redis

    return RedisError
