"""A line in its poem, and the clues that point to it without giving it away."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lexicon.text.entries import Poem

# So many characters in a row give a line away.
TELLING_RUN = 4
# So many count as quoting it.
QUOTING_RUN = 3
# Nobody counts further than this into a poem, from its start or from its end.
COUNTED_FROM_START = 8
COUNTED_FROM_END = 2
_NUMERALS = "一二三四五六七八"


def tells(text: str, answer: str, run: int = TELLING_RUN) -> bool:
    if len(answer) <= run:
        return answer in text
    return any(answer[start : start + run] in text for start in range(len(answer) - run + 1))


class Verse(NamedTuple):
    line: str
    poem: Poem
    title: str  # as much of the title as keeps the line secret
    neighbour: str
    clues: tuple[str, str, str]  # by level; empty where the line has no fair clue

    def rendering(self, kind: str) -> str:
        return self.poem.renderings.get(self.line, {}).get(kind, "")

    def clues_by_kind(self) -> dict[str, str]:
        """Those of "place", "modern", "scene" and "paired" that the line has, in this order."""
        easy, middling, hard = self.clues
        author = "" if self.poem.author == "佚名" else self.poem.author
        # The longest name for the poem that does not quote the line.
        names = [author + _marked(title) for title in (self.title, main_title(self.poem))]
        names += [author and f"{author}笔下", ""]
        work = next(name for name in names if not tells(name, self.line, QUOTING_RUN))
        modern, scene = self.rendering("modern"), self.rendering("scene")
        newer = {
            "place": hard if hard != middling else "",
            "modern": modern and f"{work}{'的' * work.endswith('笔下')}句意：{modern}",
            "scene": scene and f"{work}{'：' * bool(work)}{scene}",
        }
        fair = {k: c for k, c in newer.items() if c and not tells(c, self.line, QUOTING_RUN)}
        return fair | {"paired": easy}

    def source(self) -> dict[str, Any]:
        fields = {
            "title": self.title,
            "dynasty": self.poem.dynasty,
            "author": self.poem.author,
            "neighbour": self.neighbour,
            "paragraphs": list(self.poem.paragraphs),
            "background": self.poem.background,
            "glosses": glosses_of(self.poem),
        }
        return {name: value for name, value in fields.items() if value}


def glosses_of(poem: Poem) -> dict[str, dict[str, str]]:
    """By line, what a reader may ask for: its pinyin, and its meaning in both languages."""
    glosses = {}
    for line in poem.lines:
        texts = {"pinyin": poem.readings.get(line, ""), **poem.renderings.get(line, {})}
        if gloss := {kind: text for kind, text in texts.items() if text and kind != "scene"}:
            glosses[line] = gloss
    return glosses


class Catalogue:
    """Knows which titles of an anthology need their author, and which even that leaves open."""

    def __init__(self, poems: Sequence[Poem]) -> None:
        self._copies = Counter((poem.title, poem.author) for poem in poems)
        signed = {(main_title(poem), poem.author) for poem in poems}
        self._authors = Counter(title for title, _ in signed)

    def verses(self, poem: Poem) -> Iterator[Verse]:
        partners = _partners(poem)
        for line in poem.playable:
            if verse := self._verse(poem, line, partners):
                yield verse

    def _is_open(self, poem: Poem) -> bool:
        """Whether the title alone could mean another poem: many poets wrote a 秋思 or a 野望."""
        is_stock_title = len(poem.title) <= 2 and poem.familiarity < 5
        return is_stock_title or self._authors[main_title(poem)] > 1

    def _verse(self, poem: Poem, line: str, partners: Sequence[int]) -> Verse | None:
        """By level, the clue is the paired line with its author, then without, then a place.

        The place (《静夜思》第二句) gives way to the paired line if no title singles the poem out.
        """
        at = poem.lines.index(line)
        neighbour, paired = _paired(poem, at, partners[at])
        title = main_title(poem) if tells(poem.title, line) else poem.title
        if tells(title, line):
            return None
        author = "" if poem.author == "佚名" else poem.author
        # 《无题·相见时难别亦难》：“相见时难别亦难”的下一句 would say it twice.
        work = _marked(title.removesuffix(f"·{neighbour}"))
        if not paired:
            if not title or len(poem.lines) > 1:
                return None
            return Verse(line, poem, title, "", (author + work, work, work))
        middling = f"{work}：{paired}" if work else paired
        easy = f"{author}{work}：{paired}" if author else middling
        hard = middling
        if title and self._copies[poem.title, poem.author] == 1:
            # A shortened title may name several poems, so a number would not identify the line.
            place = _place(poem, at) if title == poem.title else ""
            signature = author if self._is_open(poem) else ""
            hard = place and f"{signature}{_marked(title)}{place}"
        return Verse(line, poem, title, neighbour, (easy, middling, hard))


def main_title(poem: Poem) -> str:
    return re.split("[·・ ]", poem.title)[0]


def _marked(title: str) -> str:
    return title and f"《{title.replace('《', '〈').replace('》', '〉')}》"


def _place(poem: Poem, at: int) -> str:
    count = len(poem.lines)
    # Readers count 鹅，鹅，鹅 as one line, and a 、 as no break at all.
    if any(len(line) <= 2 for line in poem.lines) or "、" in "".join(poem.paragraphs):
        return "第一句" if at == 0 else "最后一句" if at == count - 1 else ""
    if at < COUNTED_FROM_START:
        return f"第{_NUMERALS[at]}句"
    if at == count - 1:
        return "最后一句"
    return f"倒数第{_NUMERALS[count - at - 1]}句" if count - at <= COUNTED_FROM_END else ""


def _partners(poem: Poem) -> list[int]:
    """For each line, the step to the line that it is said with: 1 or -1."""
    steps: list[int] = []
    for paragraph in poem.paragraphs:
        first, rest = len(steps), paragraph
        count = 0
        while first + count < len(poem.lines) and poem.lines[first + count] in rest:
            rest = rest.partition(poem.lines[first + count])[2]
            count += 1
        if count == 1:
            steps.append(-1 if first % 2 else 1)
        else:
            steps += [-1 if at % 2 or at == count - 1 else 1 for at in range(count)]
    return steps + [-1] * (len(poem.lines) - len(steps))


def _paired(poem: Poem, at: int, partner: int) -> tuple[str, str]:
    """A neighbouring line that leads to this one alone, and the words that ask for it."""
    for step in (partner, -partner):
        if 0 <= at + step < len(poem.lines):
            neighbour = poem.lines[at + step]
            if poem.lines.count(neighbour) == 1 and not tells(neighbour, poem.lines[at]):
                return neighbour, f"“{neighbour}”的{'上' if step > 0 else '下'}一句"
    return "", ""
