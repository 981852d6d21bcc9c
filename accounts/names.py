"""Display names: the one a guest is given, and what a chosen one may be."""

import secrets
import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

GUEST_ANIMALS = [
    gettext_noop("Otter"),
    gettext_noop("Heron"),
    gettext_noop("Fox"),
    gettext_noop("Panda"),
    gettext_noop("Crane"),
    gettext_noop("Badger"),
    gettext_noop("Owl"),
    gettext_noop("Dolphin"),
    gettext_noop("Swallow"),
    gettext_noop("Deer"),
    gettext_noop("Koala"),
    gettext_noop("Penguin"),
]

# Marks that turn the text around them; emoji need the other invisible format characters.
_DIRECTION_MARKS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


def guest_name() -> str:
    return f"{_(secrets.choice(GUEST_ANIMALS))} {10 + secrets.randbelow(90)}"


def one_line(text: str) -> str:
    """Text that is safe to show beside other people's: no controls, no runs of space."""
    kept = (
        " " if unicodedata.category(character) in ("Cc", "Cs") else character
        for character in text
        if character not in _DIRECTION_MARKS
    )
    return " ".join("".join(kept).split())
