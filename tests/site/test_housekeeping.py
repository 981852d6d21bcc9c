import os
import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from puzzles.management.base import PuzzleCommand


@pytest.mark.django_db
def test_housekeeping_deletes_only_what_has_lapsed(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(PuzzleCommand, "is_prepared", lambda command: True)  # it needs no lists
    settings.BACKFILL_DAYS, settings.STATIC_ROOT = 0, tmp_path / "aaaaaaaaaaaa"
    days_unused = {"aaaaaaaaaaaa": 9, "bbbbbbbbbbbb": 1, "cccccccccccc": 9, "my-own-folder": 9}
    for name, days in days_unused.items():
        (tmp_path / name).mkdir()
        (tmp_path / f"{name}.collected").touch()
        os.utime(tmp_path / f"{name}.collected", (0, time.time() - days * 86400))
    for key, days in {"lapsed": -1, "current": 1}.items():
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days))

    call_command("housekeeping")

    assert {path.stem for path in tmp_path.iterdir()} == days_unused.keys() - {"cccccccccccc"}
    assert [session.pk for session in Session.objects.all()] == ["current"]
