import zoneinfo
from urllib.parse import unquote

from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

TIME_ZONE_COOKIE = "tz"


class VisitorMiddleware(MiddlewareMixin):
    """Puts each request in its visitor's time zone, and keeps their session from lapsing."""

    def process_request(self, request: HttpRequest) -> None:
        try:
            timezone.activate(zoneinfo.ZoneInfo(unquote(request.COOKIES[TIME_ZONE_COOKIE])))
        except (KeyError, ValueError, OSError):
            timezone.deactivate()

        # Saving once a day makes the cookie's year a rolling one, without a write per request.
        today = timezone.now().date().isoformat()
        if request.session.get("renewed") != today and request.session.session_key:
            request.session["renewed"] = today
