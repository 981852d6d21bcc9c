"""The curators' screens. They write through the actions, as everything else does."""

from django.contrib import admin

from lexicon.admin import blocking, lists, review

__all__ = ["blocking", "lists", "review"]

admin.site.site_header = admin.site.site_title = "mobiusxw"
