import shutil
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.adapters.websocket import writer

# SQLite's log grows to 8 MB before it is copied into the database, which then grows as much.
MIN_FREE_BYTES = 16 * 1024**2


def _database_state() -> str:
    try:
        if connection.vendor == "sqlite":
            folder = Path(connection.settings_dict["NAME"]).parent
            if shutil.disk_usage(folder).free < MIN_FREE_BYTES:
                return "full"
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except (Error, OSError):
        return "down"
    # A database that can only be read still answers.
    return "down" if writer.stalled.is_set() else "ok"


def redis_state() -> str:
    if not settings.REDIS_URL:
        return "unused"
    import redis  # slow to import, so only a site that uses it does

    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1
        ) as client:
            client.ping()
    except (redis.RedisError, ValueError, TypeError):  # the last two: a URL with a bad option
        return "down"
    return "ok"


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    states = {"database": _database_state(), "redis": redis_state()}
    return JsonResponse(states, status=200 if {*states.values()} <= {"ok", "unused"} else 503)
