from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse

M = TypeVar("M", bound=Model)


class Screens(admin.ModelAdmin[M]):
    """An admin with screens of its own, in which rows are neither added nor deleted by hand."""

    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def screen(self, request: HttpRequest, name: str, title: str, **more: Any) -> TemplateResponse:
        context = self.admin_site.each_context(request) | {
            "opts": self.opts,
            "title": title,
            "may_change": self.has_change_permission(request),
        }
        return TemplateResponse(request, f"admin/puzzles/{name}.html", context | more)
