"""Pages for requests that Django turns down before any view sees them."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, RequestDataTooBig):
        return defaults.bad_request(request, exception)
    limit = {"limit": filesizeformat(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)}
    context = {
        "heading": _("That is more text than a form takes: %(limit)s.") % limit,
        "explanation": _("Go back, save the text as a file, and upload that instead."),
    }
    return render(request, "problem.html", context, status=413)
