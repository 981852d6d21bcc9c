"""Browsers share cookies among a host's ports, so each site names its session cookie itself."""

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

# The name in the API's document, and the start of each site's own.
COMMON_NAME = "sessionid"


def open_session(request: HttpRequest) -> SessionStore:
    """This site's session, under any site's name: a site's name changes when its data moves."""
    own = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    others = {key for name, key in request.COOKIES.items() if name.startswith(COMMON_NAME)} - {own}
    session = SessionStore(own)
    if others and not session.keys():
        known = Session.objects.filter(pk__in=others, expire_date__gt=timezone.now())
        return SessionStore(known.values_list("pk", flat=True).first())
    return session


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = open_session(request)
        own, key = request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.session.session_key
        if key and key != own:
            request.session.modified = True  # which sets the cookie
        request.__dict__["_has_common_name"] = request.COOKIES.get(COMMON_NAME) in (None, own, key)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        has_news = request.session.modified
        # Saving once a day makes the cookie's year a rolling one, without a write per request.
        today = timezone.now().date().isoformat()
        is_in_use = request.session.accessed and response.status_code < 500
        if is_in_use and request.session.get("renewed") != today and request.session.session_key:
            request.session["renewed"] = today
        try:
            response = super().process_response(request, response)
        except SessionInterrupted as error:
            # Django takes any failure to save for a sign-out and answers 400, which a page takes
            # as final. A database that is full or away is our fault, and will pass.
            cause = error.__context__ and error.__context__.__context__
            if not isinstance(cause, OperationalError):
                raise
            if has_news:
                raise OperationalError(*cause.args) from error
            patch_vary_headers(response, ["Cookie"])  # and the renewal can wait
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        # While another site's key is under the common name, it may be that guest's only copy.
        if cookie is not None and request.__dict__["_has_common_name"]:
            response.cookies[COMMON_NAME] = cookie.value
            response.cookies[COMMON_NAME].update(cookie)
        return response
