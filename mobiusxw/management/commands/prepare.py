from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from filelock import FileLock

from lexicon.actions import grant_curators, prepare_lexicon
from puzzles.actions.granting import prepare_puzzles


class Command(BaseCommand):
    help = "Migrate the database and load the starter lists. Safe to repeat."

    def handle(self, *args: Any, **options: Any) -> None:
        # Several servers may start together on one machine.
        with FileLock(settings.DATA_DIR / "prepare.lock"):
            call_command("migrate", interactive=False, verbosity=0)
            prepare_lexicon()
            prepare_puzzles()
            grant_curators("play.view_entry", "play.change_entry")
            grant_curators("accounts.view_player", "accounts.change_player")
            self.collect_static()

    def collect_static(self) -> None:
        finished = settings.STATIC_ROOT.with_suffix(".collected")
        if not (finished.exists() and settings.STATIC_ROOT.is_dir()):
            call_command("collectstatic", interactive=False, verbosity=0)
            finished.touch()
