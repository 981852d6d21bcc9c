"""Each version of the static files has a folder of its own in the data directory."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from servestatic.storage import CompressedStaticFilesStorage

# A server that is still running an old version marks it as used every day.
UNUSED_SECONDS = 3 * 24 * 60 * 60
LIBRARIES = ("admin", "ninja")
NEVER_ASKED_FOR = ["*.map", "redoc.*"]


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Compressed copies of our own files lose their comments and spaces.

    The minifier misreads a template literal inside another. A test holds our scripts to their
    meaning, but it does break the API's docs page, so libraries' files are left as they are.
    """

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        for minifies in (True, False):
            self.minifies = minifies
            chosen = {p: paths[p] for p in paths if p.startswith(LIBRARIES) != minifies}
            yield from super().post_process(chosen, **options)

    def create_compressor(self, **options: Any) -> Any:
        return super().create_compressor(**{**options, "minify": self.minifies})


def _marker(version: Path) -> Path:
    return version.with_suffix(".collected")


def collect() -> None:
    if not (_marker(settings.STATIC_ROOT).exists() and settings.STATIC_ROOT.is_dir()):
        _marker(settings.STATIC_ROOT).unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0, ignore=NEVER_ASKED_FOR)
    _marker(settings.STATIC_ROOT).touch()


def remove_unused() -> None:
    if _marker(settings.STATIC_ROOT).exists():
        _marker(settings.STATIC_ROOT).touch()
    for version in settings.STATIC_ROOT.parent.glob("[0-9a-f]" * len(settings.STATIC_VERSION)):
        last_use = (_marker(version) if _marker(version).exists() else version).stat().st_mtime
        if version != settings.STATIC_ROOT and time.time() - last_use > UNUSED_SECONDS:
            _marker(version).unlink(missing_ok=True)
            shutil.rmtree(version, ignore_errors=True)
