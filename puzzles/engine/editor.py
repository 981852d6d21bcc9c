"""Reads a filled grid as an editor would: picks the clues and finds answers that clash."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple

from lexicon.text.entries import Word
from puzzles.engine.forms import families, related, words_of

# Shorter words, such as the AT of AT EASE, may appear twice.
MIN_TELLING_LENGTH = 3


class Review(NamedTuple):
    clues: list[str]
    # Pairs of slots that hold forms of one word, or where every clue of one tells the other.
    clashes: list[tuple[int, int]]


class Editor:
    def __init__(self, clue_level: int, avoid_clues: Iterable[str]) -> None:
        self._level = clue_level
        self._stale = frozenset(avoid_clues)

    def review(self, words: Sequence[Word]) -> Review:
        answers, parts = _Glossary(), _Glossary()
        clashes = []
        for slot, word in enumerate(words):
            answers.add(word.answer, slot)
            for part in _parts(word):
                clashes += [(slot, other) for other in parts.relatives(part) if other != slot]
                parts.add(part, slot)
        clues: list[str] = []
        for slot, word in enumerate(words):
            options = self._options(word)
            told: list[int] = []
            for clue in options:
                told = [other for other in answers.told_by(clue) if other != slot]
                if clue in clues:
                    told.append(clues.index(clue))
                if not told:
                    break
            clues.append(clue if options else "")
            clashes += [(slot, other) for other in told[:1]]
        return Review(clues, clashes)

    def _options(self, word: Word) -> Sequence[str]:
        """The word's fresh clues, nearest to the wanted level first, and then the plainer."""
        if len(word.clues) < 2 and not self._stale:
            return word.clues
        levels = sorted(range(len(word.clues)), key=lambda level: abs(level - self._level))
        return [word.clues[level] for level in levels if word.clues[level] not in self._stale]


class _Glossary:
    """Words of the grid, filed so that the relatives of any word are found quickly."""

    def __init__(self) -> None:
        self._families: dict[str, list[tuple[str, int]]] = {}
        self._slots: dict[str, int] = {}

    def add(self, word: str, slot: int) -> None:
        self._slots[word.removesuffix("S")] = slot
        for family in families(word):
            self._families.setdefault(family, []).append((word, slot))

    def relatives(self, word: str) -> list[int]:
        return [
            slot
            for family in families(word)
            for other, slot in self._families.get(family, ())
            if related(word, other)
        ]

    def told_by(self, clue: str) -> list[int]:
        words, phrases = _mentions(clue)
        told = [
            slot
            for word, family in words
            if family in self._families
            for other, slot in self._families[family]
            if related(word, other)
        ]
        return told + [self._slots[phrase] for phrase in phrases if phrase in self._slots]


@lru_cache(maxsize=10_000)
def _mentions(clue: str) -> tuple[list[tuple[str, str]], list[str]]:
    """A clue's words with their families, and its phrases as they would stand in a grid."""
    words = words_of(clue)
    telling = [word for word in words if len(word) >= MIN_TELLING_LENGTH]
    pairs = list(map(add, words, words[1:]))
    phrases = [*pairs, *map(add, pairs, words[2:])]
    return (
        [(word, family) for word in telling for family in families(word)],
        [phrase.removesuffix("S") for phrase in phrases],
    )


def _parts(word: Word) -> list[str]:
    """An answer, and its words if it is a phrase: ICE clashes with ICE CREAM."""
    if not word.written or word.written.isalpha():
        return [word.answer]
    parts = words_of(word.written)
    return [word.answer, *(part for part in parts if len(part) >= MIN_TELLING_LENGTH)]
