from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from lexicon.signals import content_withdrawn


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        content_withdrawn.connect(_replace_dailies)


def _replace_dailies(**signal: Any) -> None:
    from puzzles.actions.replacing import replace_withdrawn

    replace_withdrawn()
