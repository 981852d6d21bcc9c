"""Keeps a small database as this release writes it: `python -m tests.release.make_database NAME`.

It writes databases/NAME.sqlite3.xz, and beside it what a later release must find there.
"""

import json
import lzma
import os
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import django
from django.utils import timezone

DATABASES = Path(__file__).parent / "databases"
# These guard nothing but the kept databases.
SECRET_KEY = "throwaway-key-of-the-kept-databases"
PASSWORD = "a throwaway password"
# In the past, so that its dailies have opened on any clock.
MADE_AT = datetime(2025, 6, 2, 9, tzinfo=UTC)


def main(name):
    archive = DATABASES / f"{name}.sqlite3.xz"
    if archive.exists():
        sys.exit(f"{archive.name} exists, and a kept database is never made again.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="mobiusxw.settings",
            MOBIUSXW_DATA_DIR=scratch,
            MOBIUSXW_GENERATOR_PROCESSES="0",
            SECRET_KEY=SECRET_KEY,
            DATABASE_URL="",
            REDIS_URL="",
            TIME_ZONE="UTC",
        )
        timezone.now = lambda: MADE_AT
        django.setup()
        from tests.release import contents  # its models need the settings above

        expected = contents.fill(MADE_AT.date(), PASSWORD)
        contents.save_without_starter_entries(copy := Path(scratch, "copy"))
        DATABASES.mkdir(exist_ok=True)
        archive.write_bytes(lzma.compress(copy.read_bytes()))
    text = json.dumps(expected, ensure_ascii=False, separators=(",", ":"))
    (DATABASES / f"{name}.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
