"""The `mobiusxw` command, which `manage.py` also runs."""

import atexit
import gc
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from mobiusxw import __version__

INTERRUPTED = 130
# Imports, word lists and moves make many objects and few cycles, so collections can be far apart.
GC_THRESHOLDS = (20_000, 10, 10)
# Django's own list has some sixty commands, with these scattered among them.
USAGE = """\
Usage: mobiusxw COMMAND

  serve              Run the site; --lan opens it to the home network
  play               Play in the terminal
  createsuperuser    Make the first curator
  import_wordlist    Import words, poems or idioms from a file
  generate_puzzles   Make puzzles as JSON
  generate_daily     Make the missing dailies
  backup             Copy the site's data to a folder
  restore            Fill an empty site from such a folder
  help               List every command; `help COMMAND` lists its flags"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mobiusxw.settings")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"mobiusxw {__version__}")  # Django would give its own
        return
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        print(USAGE)
        return
    collect_garbage_seldom()
    try:
        # Django would hide a wrong setting behind "Unknown command".
        _ = settings.INSTALLED_APPS
        execute_from_command_line(sys.argv)
    except (ImproperlyConfigured, OperationalError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_hint(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def collect_garbage_seldom() -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    # Taking the loaded code apart, just before the system frees it, is a fifth of a short command.
    atexit.register(gc.freeze)


def _hint(error: Exception) -> str:
    cause = str(error).partition("\n")[0]
    if isinstance(error, ImproperlyConfigured):
        return cause
    if cause.startswith("no such table"):
        return "The database is not ready. Run the `prepare` command first."
    return f"Cannot use the database: {cause}. Check DATABASE_URL and MOBIUSXW_DATA_DIR."
