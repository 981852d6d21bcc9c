from typing import Any

from django.core.management import BaseCommand, CommandParser

from lexicon.actions.reading import read_upload
from lexicon.storing import collector_paused


class Command(BaseCommand):
    help = "Read one large upload. The server runs this by itself."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("revision", type=int)

    @collector_paused()
    def handle(self, *args: Any, revision: int, **options: Any) -> None:
        read_upload(revision)
