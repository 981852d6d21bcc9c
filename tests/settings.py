"""The site's own settings, on a scratch data directory."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="mobiusxw-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["MOBIUSXW_DATA_DIR"] = _scratch
# Tests never touch a developer's real database. This variable runs them on PostgreSQL.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""

from mobiusxw.settings import *  # noqa: E402, F403
from mobiusxw.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # Threads and child processes cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # Code that counts on an order it did not ask for fails only now and then on PostgreSQL.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects=ON"
    # No test of this database outlives the machine.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STATIC_ROOT.mkdir(parents=True)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Worker processes could not see the rows of a test's open transaction.
GENERATOR_PROCESSES = 0
