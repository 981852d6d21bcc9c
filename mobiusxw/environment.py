"""What the settings take from the machine: the data directory, its secret, the databases."""

import contextlib
import hashlib
import os
import secrets
import tempfile
from collections.abc import Iterable, MutableMapping
from pathlib import Path
from typing import Any

import django
import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.utils.crypto import salted_hmac

KEY_FILE = "secret_key"
SQLITE_FILE = "mobiusxw.sqlite3"
# What `check --deploy` asks of a key.
MIN_KEY_LENGTH, MIN_KEY_VARIETY = 50, 5


def data_directory(configured: str) -> Path:
    directory = Path(configured or platformdirs.user_data_dir("mobiusxw")).expanduser().resolve()
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data directory {directory}: {error.strerror}. "
            "Set MOBIUSXW_DATA_DIR to a folder that you can write to."
        ) from error
    return directory


def stored_secret_key(directory: Path) -> str:
    path = directory / KEY_FILE
    if not path.exists():
        # Linking a finished file into place lets two first starts agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=directory) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    try:
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read {path}: {error.strerror}. Run the site as the user who owns it."
        ) from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to get a new key.")
    return key


def check_fit_for_https(hosts: list[str], key: str, debug: bool, origin: str) -> None:
    if not hosts or "*" in hosts:
        fault = "ALLOWED_HOSTS must name the site, as in ALLOWED_HOSTS=crossword.example.org"
    elif debug:
        fault = "DEBUG must be off: its pages show answers and settings to anyone"
    elif len(key) < MIN_KEY_LENGTH or len(set(key)) < MIN_KEY_VARIETY:
        fault = (
            f"SECRET_KEY must be unset or {MIN_KEY_LENGTH} random characters: it hides the dailies"
        )
    elif origin.startswith("http://"):
        fault = "MOBIUSXW_PUBLIC_ORIGIN must start with https://"
    else:
        return
    raise ImproperlyConfigured(f"With MOBIUSXW_HTTPS on, {fault}.")


def database(url: str, directory: Path) -> dict[str, Any]:
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(directory / SQLITE_FILE)}
    )
    if config.get("NAME") in ("", ":memory:"):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database or a file.")
    options = config.setdefault("OPTIONS", {})
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        options.update(
            transaction_mode="IMMEDIATE",
            timeout=30,
            init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            # Busy games dirty the same pages again and again, so copy them from the log less often.
            "PRAGMA wal_autocheckpoint=2000; PRAGMA cache_size=-16000",
        )
    else:
        # Persistent connections leak under ASGI, where each request has a thread of its own.
        config.update(ENGINE="mobiusxw.server.postgresql", CONN_MAX_AGE=0)
        options["pool"] = {"min_size": 1, "max_size": 16, "timeout": 10}
        # The pool doubles its wait between attempts, and then gives up on those who are waiting.
        # A check makes it start afresh, so it tries every second.
        options["pool"] |= {"reconnect_timeout": 1, "reconnect_failed": lambda pool: pool.check()}
        # A server that vanishes without closing its connections would otherwise hang them.
        patience = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
        config["OPTIONS"] = patience | options
    return config


def site_mark(key: str, database: dict[str, Any]) -> str:
    """The same in every process of a site, and different in a copy that has the same key."""
    return salted_hmac("site", database["NAME"], key, algorithm="sha256").hexdigest()[:12]


def static_version(directories: Iterable[Path]) -> str:
    """A digest of all static files. It is part of their URL, so a release outdates them at once."""
    digest = hashlib.sha256(django.__version__.encode())
    for directory in directories:
        for path in sorted(directory.rglob("*")):
            if path.is_file():
                digest.update(path.relative_to(directory).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def forbid_sniffing(headers: MutableMapping[str, str], path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
