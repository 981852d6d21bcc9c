"""Django's `makemessages` and `compilemessages`, set so that equal source gives equal files."""

import contextlib
import re
import subprocess
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

DOMAINS = ("django", "djangojs")
NOT_THE_INTERFACE = ["benchmarks", "deploy", "dist", "docs", "node_modules", "tests"]
_DATE_HEADER = re.compile(r'^"POT-Creation-Date: .*\n', re.MULTILINE)


class Extraction(makemessages.Command):
    # A guess from a similar string looks like a translation, and is usually wrong.
    msgmerge_options = ["-q", "--backup=none", "--update", "--no-fuzzy-matching"]


class Command(BaseCommand):
    help = "Bring the translation catalogues of a checkout up to date with it, and compile them."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not (settings.BASE_DIR / "manage.py").is_file():
            raise CommandError("Translations are updated in a checkout, not in an installed copy.")
        locales = [
            to_locale(code) for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE
        ]
        with contextlib.chdir(settings.BASE_DIR):
            for domain in DOMAINS:
                call_command(
                    Extraction(),
                    domain=domain,
                    locale=locales,
                    ignore_patterns=NOT_THE_INTERFACE,
                    no_location=True,
                    no_obsolete=True,
                    no_wrap=True,
                    verbosity=0,
                )
        for catalogue in sorted(Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/*.po")):
            catalogue.write_text(_DATE_HEADER.sub("", catalogue.read_text("utf-8")), "utf-8")
            _compile(catalogue)


def _compile(catalogue: Path) -> None:
    # compilemessages would search .venv too, and trusts file times, which a checkout resets.
    msgfmt = ["msgfmt", "--check-format", "--statistics", "--verbose", "--output-file"]
    if subprocess.run([*msgfmt, catalogue.with_suffix(".mo"), catalogue], check=False).returncode:
        raise CommandError(f"{catalogue} could not be compiled.")
