"""The modules that a page names up front, so that they load side by side and not in turn."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

# Only static imports: what a script loads with import() can wait.
_IMPORT = re.compile(r'^import (?:[^"]+ from )?"(.+)";$', re.MULTILINE)


@cache
def modules_of(*scripts: str) -> list[str]:
    found = list(scripts)
    for path in found:
        source = Path(str(finders.find(path))).read_text(encoding="utf-8")
        for name in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
            if imported not in found:
                found.append(imported)
    return sorted(found)
