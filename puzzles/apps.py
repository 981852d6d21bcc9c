from functools import partial
from typing import Any

from django.apps import AppConfig
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _

from accounts.signals import data_requested, guest_merging
from lexicon.signals import content_withdrawn


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from puzzles.own.actions import delete_puzzles_of, export_puzzles, merge_puzzles

        guest_merging.connect(merge_puzzles)
        data_requested.connect(export_puzzles)
        post_delete.connect(delete_puzzles_of, "accounts.Player")
        content_withdrawn.connect(_replace_dailies)
        post_save.connect(_publish_puzzles, "lexicon.WordList")


def _replace_dailies(**signal: Any) -> None:
    from puzzles.dailies.replacing import replace_withdrawn

    replace_withdrawn()


def _publish_puzzles(instance: Any, update_fields: frozenset[str] | None, **signal: Any) -> None:
    from puzzles.curating.publishing import publish_on_approval

    if "approved" in (update_fields or ()):
        transaction.on_commit(partial(publish_on_approval, instance.slug))
