"""Matching text against a block list, by whole words.

Chinese is written without spaces, so each character counts as a word and a Chinese term as a
phrase. The longest match wins, which lets an allowed phrase (Moby Dick, 妈妈的) shelter a blocked
term inside it.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from lexicon.text.chinese import HAN
from lexicon.text.normalise import normalise_answer

_INVISIBLE = "\u00ad\u0300-\u036f\u200b-\u200f\u2060\ufeff"
_WORD = re.compile(rf"[{HAN}]|(?:[^\W\d_{HAN}][{_INVISIBLE}]*)+|\d+")
_ASCII_WORD = re.compile(r"[A-Z]+|\d+")
# What may stand between the words of a phrase. A comma or a full stop ends it.
_WITHIN_PHRASE = re.compile(rf"[\s\-_*~·'’{_INVISIBLE}]*")


def split_words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.upper())
    words = _WORD.findall(text)
    return [_normalise_character(w) if len(w) == 1 else normalise_answer(w) for w in words]


# A Chinese text is mostly the same few thousand characters.
_normalise_character = lru_cache(maxsize=10_000)(normalise_answer)


def squash(text: str) -> str:
    """The text's words run together. Whatever a term matches holds the squashed term."""
    if text.isascii():
        return normalise_answer(text)
    return "".join(split_words(text))


class BlockList:
    def __init__(self, terms: Mapping[str, bool]) -> None:
        """`terms` says of each word or phrase whether it is blocked or allowed."""
        self._answers = {squash(term) for term, blocked in terms.items() if blocked} - {""}
        self._verdicts: dict[tuple[str, ...], bool] = {(answer,): True for answer in self._answers}
        for term, blocked in terms.items():
            if words := tuple(split_words(term)):
                self._verdicts[words] = blocked
        self._openers = {words[0] for words in self._verdicts}
        self._longest = max(map(len, self._verdicts), default=0)

    def blocks(self, text: str) -> bool:
        return next(self._spans(text), None) is not None

    def blocks_answer(self, written: str) -> bool:
        """A grid has no spaces or punctuation, so the letters count run together too."""
        if written.isascii() and written.isalpha():
            return written.upper() in self._answers
        return squash(written) in self._answers or self.blocks(written)

    def mask(self, text: str) -> str:
        for start, end in list(self._spans(text)):
            text = text[:start] + re.sub(r"\S", "*", text[start:end]) + text[end:]
        return text

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        words = split_words(text)
        if self._openers.isdisjoint(words):
            return
        places = [match.span() for match in _WORD.finditer(text)]
        sheltered_until = 0
        for start, word in enumerate(words):
            if word not in self._openers:
                continue
            for end in range(min(len(words), start + self._longest), start, -1):
                blocked = self._verdicts.get(tuple(words[start:end]))
                if blocked is None or not _is_one_phrase(text, places[start:end]):
                    continue
                if not blocked:
                    sheltered_until = max(sheltered_until, end)
                elif end > sheltered_until:
                    yield places[start][0], places[end - 1][1]
                break


def _is_one_phrase(text: str, places: list[tuple[int, int]]) -> bool:
    return all(_WITHIN_PHRASE.fullmatch(text, a[1], b[0]) for a, b in pairwise(places))
