"""What a list holds once it has been read: words, or poems."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

DEFAULT_SCORE = 50
PLAYABLE_LINE_LENGTHS = range(4, 11)


class Word(NamedTuple):
    answer: str  # as it stands in a grid: ICECREAM
    score: int = DEFAULT_SCORE  # 0 means never use
    clues: tuple[str, ...] = ()  # from plain to playful
    written: str = ""  # as people write it: ice cream


@dataclass(frozen=True, slots=True)
class Poem:
    title: str
    dynasty: str
    author: str
    paragraphs: tuple[str, ...]  # the whole poem, with its punctuation
    lines: tuple[str, ...]  # every run of characters between punctuation, in order
    playable: tuple[str, ...]  # the lines that may go into a grid
    familiarity: int = 3  # 5: every child knows it
    themes: tuple[str, ...] = ()
    background: str = ""
    readings: Mapping[str, str] = field(default_factory=dict)  # line → its pinyin, where recorded
