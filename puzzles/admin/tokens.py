from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from puzzles.actions.granting import issue_token
from puzzles.models import ApiToken


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin[ApiToken]):
    list_display = ["name", "is_active", "created_at"]
    fields = ["name", "is_active"]

    def save_model(self, request: HttpRequest, obj: ApiToken, form: Any, change: bool) -> None:
        if change:
            obj.save()
        else:
            obj.secret = issue_token(obj)

    def response_add(
        self, request: HttpRequest, obj: ApiToken, post_url_continue: str | None = None
    ) -> HttpResponse:
        """Shown on this one page, since a message would put it in a cookie or the session."""
        context = {"opts": self.opts, "title": _("The new token"), "token": obj}
        return TemplateResponse(
            request, "admin/puzzles/token.html", self.admin_site.each_context(request) | context
        )
