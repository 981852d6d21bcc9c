"""A subject: its words for the player, and which lines belong to it."""

import re
from typing import Any, NamedTuple

from lexicon.text.entries import Poem


class Subject(NamedTuple):
    """A line belongs if any of the fields from `key` to `lines` takes it, and `never` does not."""

    kind: str  # the name of its file; or "picked" or "review", for lines that a player chose
    title: str
    english_title: str = ""
    id: str = ""
    note: str = ""  # told with the solve
    english_note: str = ""
    key: str = ""  # the character of a 飞花令
    lead: str = ""  # a pattern; the board has at least one line that matches it
    line: str = ""  # a pattern
    titles: str = ""  # a pattern
    authors: str = ""  # these three are names with spaces between
    dynasties: str = ""
    themes: str = ""
    lines: str = ""  # whole lines, likewise
    never: str = ""  # a pattern

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value}

    def holds(self, line: str, poem: Poem | None) -> bool:
        if _matches(self.never, line):
            return False
        if _matches(self.key, line) or _matches(self.lead, line) or _matches(self.line, line):
            return True
        return poem is not None and (
            _matches(self.titles, poem.title)
            or poem.author in self.authors.split()
            or poem.dynasty in self.dynasties.split()
            or not set(poem.themes).isdisjoint(self.themes.split())
        )

    def is_close(self, line: str, poem: Poem | None) -> bool:
        """Whether a line is of an occasion's own poems, and not just of its season."""
        is_named = poem is not None and _matches(self.titles, poem.title)
        return bool(self.lead) and (is_named or self.leads_with(line))

    def leads_with(self, line: str) -> bool:
        return _matches(self.lead, line)


def _matches(pattern: str, text: str) -> bool:
    return bool(pattern and re.search(pattern, text))
