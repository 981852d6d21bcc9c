"""Permissions in the reader's language. Django stores their names in English."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q
from django.utils.translation import gettext, gettext_noop

_WORDS = {
    "add": gettext_noop("Can add %(things)s"),
    "change": gettext_noop("Can change %(things)s"),
    "delete": gettext_noop("Can delete %(things)s"),
    "view": gettext_noop("Can view %(things)s"),
    "review": gettext_noop("Can review lists and their entries"),
}


def name_of(permission: Permission) -> str:
    words = _WORDS.get(permission.codename.partition("_")[0])
    name = gettext(words) % {"things": permission.content_type.name} if words else permission.name
    return f"{permission.content_type.app_labeled_name} | {name}"


class NamesPermissions(admin.ModelAdmin[Any]):
    """Offers the permissions that open a screen, or that someone already holds."""

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_manytomany(db_field, request, **kwargs)
        if db_field.related_model is Permission:
            screens = ContentType.objects.get_for_models(*self.admin_site._registry).values()
            useful = Q(content_type__in=screens) | Q(group__isnull=False) | Q(user__isnull=False)
            field.queryset = field.queryset.filter(useful).select_related("content_type").distinct()
            field.label_from_instance = name_of
        return field
