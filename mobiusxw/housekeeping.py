"""What a running server does once a day: delete what has lapsed, and fill gaps in the archive."""

import logging
import os
import subprocess
import sys
import threading
import time

from django.conf import settings
from django.db import connection

from accounts import actions
from lexicon.actions import revising
from mobiusxw import static_files
from play.habit.archive import missing_dailies

logger = logging.getLogger(__name__)

DAY_SECONDS = 24 * 60 * 60


def sweep() -> None:
    actions.sweep()
    revising.sweep()
    static_files.remove_unused()


def start() -> None:
    threading.Thread(target=_every_day, name="housekeeping", daemon=True).start()


def _every_day() -> None:
    while True:
        try:
            sweep()
            has_gaps = bool(missing_dailies(settings.BACKFILL_DAYS))
            connection.close()
            if has_gaps:
                _fill_archive()
        except Exception:
            logger.exception("Housekeeping failed, and will be tried again tomorrow")
            connection.close()
        time.sleep(DAY_SECONDS)


def _fill_archive() -> None:
    """In a child, so that searches never hold the interpreter lock that live games share."""
    paths = filter(None, [str(settings.BASE_DIR), os.environ.get("PYTHONPATH")])
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "django", "fill_archive", "--background"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        stdin=subprocess.PIPE,  # it closes however the server ends, and the child then leaves
    )
    with child:
        child.wait()
