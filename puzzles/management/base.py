"""What this app's commands share: a prepared database, JSON lines, progress."""

import json
import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from lexicon.models import STARTER_SLUGS, WordList
from lexicon.refusal import Refusal
from puzzles import calendar
from puzzles.engine.errors import GenerationError

INTERRUPTED = 130


class PuzzleCommand(BaseCommand):
    # The checks load every view, which takes longer than making a puzzle.
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> None:
        self.verbosity = options["verbosity"]
        try:
            super().execute(*args, **options)
        except (Refusal, GenerationError) as error:
            raise CommandError(str(error.message)) from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=INTERRUPTED) from None
        except BrokenPipeError:
            # The reader, such as `head`, has all that it wants. Python would complain at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def prepare_if_new(self) -> None:
        executor = MigrationExecutor(connection)
        starters = WordList.objects.filter(slug__in=STARTER_SLUGS).exclude(approved=None)
        unapplied = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if unapplied or starters.count() < len(STARTER_SLUGS):
            self.tell("Preparing the database and the word lists…")
            call_command("prepare")

    def print_json(self, value: Mapping[str, Any]) -> None:
        # A console that is not UTF-8 may lack some of the characters.
        escape = (getattr(self.stdout, "encoding", None) or "utf-8").lower() != "utf-8"
        self.stdout.write(json.dumps(value, ensure_ascii=escape))
        self.stdout.flush()

    def tell(self, text: str) -> None:
        if self.verbosity:
            self.stderr.write(text, style_func=str)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")

    return read


def calendar_date(text: str) -> date:
    if day := calendar.read_date(text):
        return day
    raise ArgumentTypeError(f"{text!r} is not a date in the form YYYY-MM-DD, from 1900 to 8999")
