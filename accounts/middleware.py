import copy
import zoneinfo
from urllib.parse import unquote

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.visitors import current_player, is_known

TIME_ZONE_COOKIE = "tz"


def visitor_time_zone(request: HttpRequest) -> zoneinfo.ZoneInfo | None:
    """The zone that the browser has reported, if it is a real one."""
    try:
        return zoneinfo.ZoneInfo(unquote(request.COOKIES[TIME_ZONE_COOKIE])[:64])
    except (KeyError, ValueError, OSError):
        return None


class VisitorMiddleware(MiddlewareMixin):
    """Sets each request's session, time zone and language, and keeps its answer from caches."""

    def process_request(self, request: HttpRequest) -> None:
        request.__dict__["_session_ended"] = sessions.drop_ended_session(request)
        sessions.resume_waiting_guest(request)
        timezone.activate(visitor_time_zone(request) or timezone.get_default_timezone())

        if language := _stored_language(request):
            request.LANGUAGE_CODE = browser_language(request) if language == "auto" else language
            translation.activate(request.LANGUAGE_CODE)

    def process_view(self, request: HttpRequest, *view: object) -> None:
        # Messages have no storage yet in process_request.
        if request.__dict__["_session_ended"]:
            message = _(
                "You have been signed out: your password or account was changed elsewhere, "
                "or your session ran out. Sign in to go on with your games."
            )
            messages.warning(request, message)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Sockets read the language from the cookie, so it follows the account too.
        language, cookie = _stored_language(request), settings.LANGUAGE_COOKIE_NAME
        if language == "auto":
            if cookie in request.COOKIES:
                response.delete_cookie(cookie, samesite="Lax")
        elif language and language != request.COOKIES.get(cookie):
            response.set_cookie(cookie, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")

        waiting = sessions.WAITING_GUEST_COOKIE
        # A server error saves no session, so the guest must still be waiting afterwards.
        is_resumed = sessions.guest_was_resumed(request) and response.status_code < 500
        if is_resumed and waiting not in response.cookies:
            response.delete_cookie(waiting, samesite="Lax")

        # Back shows a stored page without asking the server, even after its reader has left.
        if is_known(request) and "public" not in response.get("Cache-Control", ""):
            patch_cache_control(response, private=True, no_store=True)
        return response


def browser_language(request: HttpRequest) -> str:
    """The language that the browser asks for, whatever its cookie holds."""
    without_cookies = copy.copy(request)
    without_cookies.COOKIES = {}
    return translation.get_language_from_request(without_cookies)


def _stored_language(request: HttpRequest) -> str | None:
    player = current_player(request)
    return player.preferences.get("language") if player else None
