from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse

from lexicon.admin.fixed_rows import FixedRows

M = TypeVar("M", bound=Model)


class Screens(FixedRows, admin.ModelAdmin[M]):
    """An admin with screens of its own."""

    actions = None

    def screen(self, request: HttpRequest, name: str, title: str, **more: Any) -> TemplateResponse:
        context = self.admin_site.each_context(request) | {
            "opts": self.opts,
            "title": title,
            "may_change": self.has_change_permission(request),
        }
        return TemplateResponse(request, f"admin/puzzles/{name}.html", context | more)
