import zoneinfo
from urllib.parse import unquote

from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

TIME_ZONE_COOKIE = "tz"


def visitor_time_zone(request: HttpRequest) -> zoneinfo.ZoneInfo | None:
    """The zone that the browser has reported, if it is a real one."""
    try:
        return zoneinfo.ZoneInfo(unquote(request.COOKIES[TIME_ZONE_COOKIE])[:64])
    except (KeyError, ValueError, OSError):
        return None


class VisitorMiddleware(MiddlewareMixin):
    """Puts each request in its visitor's time zone, and keeps their session from lapsing."""

    def process_request(self, request: HttpRequest) -> None:
        timezone.activate(visitor_time_zone(request) or timezone.get_default_timezone())

        # Saving once a day makes the cookie's year a rolling one, without a write per request.
        today = timezone.now().date().isoformat()
        if request.session.get("renewed") != today and request.session.session_key:
            request.session["renewed"] = today
