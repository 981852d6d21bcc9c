"""Pages for requests that Django turns down before any view sees them."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, RequestDataTooBig):
        return defaults.bad_request(request, exception)
    heading = _("That is too much to paste. Save it as a file and upload that.")
    return render(request, "problem.html", {"heading": heading}, status=413)
