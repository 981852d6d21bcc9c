import zoneinfo
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.preferences import chosen_language
from accounts.visitors import current_player

TIME_ZONE_COOKIE = "tz"


def visitor_time_zone(request: HttpRequest) -> zoneinfo.ZoneInfo | None:
    """The zone that the browser has reported, if it is a real one."""
    try:
        return zoneinfo.ZoneInfo(unquote(request.COOKIES[TIME_ZONE_COOKIE])[:64])
    except (KeyError, ValueError, OSError):
        return None


class VisitorMiddleware(MiddlewareMixin):
    """Sets each request's time zone and language, and keeps its session from lapsing."""

    def process_request(self, request: HttpRequest) -> None:
        timezone.activate(visitor_time_zone(request) or timezone.get_default_timezone())

        # Saving once a day makes the cookie's year a rolling one, without a write per request.
        today = timezone.now().date().isoformat()
        if request.session.get("renewed") != today and request.session.session_key:
            request.session["renewed"] = today

        if language := chosen_language(current_player(request)):
            translation.activate(language)
            request.LANGUAGE_CODE = language

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Sockets read the language from the cookie, so it follows the account too.
        language = chosen_language(current_player(request))
        cookie = settings.LANGUAGE_COOKIE_NAME
        if language and language != request.COOKIES.get(cookie):
            response.set_cookie(cookie, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
        return response
