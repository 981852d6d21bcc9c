from typing import Any

from django.http import HttpRequest


class FixedRows:
    """For the admin of a model whose rows only the site adds and deletes."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
