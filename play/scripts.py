"""What a playing page must carry for its scripts, read from their source."""

import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders

from mobiusxw.lib.catalog import script_catalog

# Only static imports: what a script loads with import() can wait.
_IMPORT = re.compile(r'^import (?:[^"]+ from )?"(.+)";$', re.MULTILINE)


@cache
def modules_of(*scripts: str) -> list[str]:
    """Named up front, the modules load side by side instead of one import at a time."""
    found = list(scripts)
    for path in found:
        source = Path(str(finders.find(path))).read_text(encoding="utf-8")
        for name in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
            if imported not in found:
                found.append(imported)
    return sorted(found)


@cache
def playing_catalog(language: str) -> dict[str, Any]:
    """The translations, less those that only the studio and the admin use."""
    scripts = (Path(__file__).parent / "static").rglob("*.js")
    source = "".join(path.read_text(encoding="utf-8") for path in scripts)
    return {text: words for text, words in script_catalog(language).items() if text in source}
