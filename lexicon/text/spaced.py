"""Lines in which only a space follows the word: `ledge [ledʒ] n. 窄台` and `MOAT Ring of water`."""

import re
from collections.abc import Iterable, Iterator

from lexicon.text.chinese import HAN, has_chinese
from lexicon.text.meanings import PART_OF_SPEECH, PHONETIC
from lexicon.text.table import COMMENT_MARKS, Line, Row

_SCORE = r"\d+(?:\.\d+)?(?: +|$)"
_SEPARATOR = r"[\t,;|:=，；：—]| [-–] "
# The word ends where what follows cannot be more of it.
_GAP = re.compile(
    rf"(?<=[^\d\s.]) +(?={_SCORE}|{PHONETIC}|{PART_OF_SPEECH}|(?:1[.)、] ?|[(（①])?[{HAN}]|1\. )"
    rf"|(?<=[^\d\s.])  +|(?<=[a-z])(?={PHONETIC}|[{HAN}])|(?<=[{HAN}]) +"
)
_PHONETICS = re.compile(rf"(?:{PHONETIC}[ ,;]*)*")
_GLOSSES = re.compile(rf"(?:(?:{PHONETIC}|{PART_OF_SPEECH}) *)*")
_PINYIN = re.compile(rf"(?=[a-z ]*[āáǎàēéěèīíǐìōóǒòūúǔù])[a-zà-ǜ ]+(?=[{HAN}])")
_NUMBERING = re.compile(r"\d{1,5}(?:[.)、] *| +)(?=[^\W\d])")
# Capitals tell where a phrase ends and its clue begins.
_BEFORE_CAPITAL = re.compile(
    r"((?:[a-zß-ÿ][a-zß-ÿ'’-]* ){1,3}?|(?:[A-ZÀ-Þ][A-ZÀ-Þ'’-]+ ){1,3}?)"
    r"(?=[\"“_]|[A-Z](?:[a-z'’]| [a-z]))"
)
_FIRST_WORD = re.compile(r"[^\W\d][\w'’-]* (?=[\"“\w])")
NEXT_SENSE = re.compile(
    rf"\s*(?:\d{{1,2}}[.)、] ?)?(?:(?!a\. [a-z]){PART_OF_SPEECH}|{PHONETIC}|[①-⑳{HAN}])"
)


def are_glossed(lines: list[str]) -> bool:
    """Whether most lines have a word, and then a phonetic, a meaning or a score."""

    def is_glossed(line: str) -> bool:
        word, *rest = _GAP.split(line.strip(), 1)
        meaning = _GLOSSES.sub("", "".join(rest), 1)
        is_delimited = re.search(_SEPARATOR, word) or re.match(rf"{_SEPARATOR}|[-–] ", meaning)
        return bool(meaning) and not is_delimited and "\t" not in line.strip()

    entries = lines if _have_chinese_words(lines) else [x for x in lines if not NEXT_SENSE.match(x)]
    return 2 * sum(map(is_glossed, entries)) > len(entries)


def start_with_answers(lines: list[str]) -> bool:
    """Whether capitals show that the first word of a line stands apart from the rest."""

    def stands_apart(line: str) -> bool:
        if not _FIRST_WORD.match(line) or re.search(r"\t|[,;|][^\s”\"\d]", line):
            return False
        first, rest = line.split(" ", 1)
        if first.isupper() and len(first) > 1:
            return not re.match(rf"[A-Z '’-]+(?:$|{_SEPARATOR})", rest)
        if first.islower():
            return bool(_BEFORE_CAPITAL.match(line))
        is_name = re.match(rf"[\w ]{{1,20}}?(?:{_SEPARATOR})", rest)  # Ada Lovelace, a programmer
        return rest[0].isupper() and rest.split()[-1].islower() and not is_name

    return sum(stands_apart(_NUMBERING.sub("", x.strip(), 1)) for x in lines) > 0.6 * len(lines)


def may_start_with_answers(lines: list[str]) -> bool:
    """Most lines start as names do, but one goes on as a clue does: `Pylon Tall mast`."""
    like_names = [line for line in lines if re.match(r"[A-Z][a-z'’-]+ [A-Z\"“_]", line)]
    plain = [line.split() for line in like_names if not re.search(_SEPARATOR, line)]
    has_prose = any(words[-1].islower() for words in plain)
    return has_prose and len(like_names) > max(1, 0.7 * len(lines))


def are_wordy(lines: list[str]) -> bool:
    """Such lines could be long answers, or words with their clues."""
    lengths = [len(line.split()) for line in lines if _FIRST_WORD.match(line.strip())]
    are_long = len(lengths) > 1 and sum(lengths) >= 3.5 * len(lengths)
    return are_long and sum(length >= 3 for length in lengths) > 0.7 * len(lines)


def read_rows(lines: Iterable[Line], sample: list[str]) -> Iterator[Row]:
    is_numbered = 2 * sum(bool(_NUMBERING.match(line.strip())) for line in sample) > len(sample)
    is_chinese = _have_chinese_words(sample)
    split = _at_gap if are_glossed(sample) else _at_first_word
    for number, line in lines:
        line = line.strip()[:5000]
        if line.startswith(COMMENT_MARKS) or (not is_chinese and NEXT_SENSE.match(line)):
            yield number, [line]
        elif is_numbered and (numbering := _NUMBERING.match(line)):
            yield number, split(line[numbering.end() :])
        else:
            yield number, split(line)


def _have_chinese_words(lines: list[str]) -> bool:
    starts = [_NUMBERING.sub("", line.strip(), 1)[:1] for line in lines]
    return sum(map(has_chinese, starts)) > 0.7 * len(lines)


def _at_gap(line: str) -> list[str]:
    word, *rest = _GAP.split(line, 1)
    if not rest:
        return [word]
    meaning = _PHONETICS.sub("", rest[0], 1)
    if score := re.match(_SCORE, meaning):
        return [word, score[0].strip(), meaning[score.end() :]]
    pinyin = _PINYIN.match(meaning)
    return [word, meaning[pinyin.end() :] if pinyin else meaning]


def _at_first_word(line: str) -> list[str]:
    if phrase := _BEFORE_CAPITAL.match(line):
        word, clue = phrase[1].strip(), line[phrase.end() :]
        # In “pound money in Britain” the capital is only a name.
        if word.count(" ") < 2 or not clue.split()[-1].istitle():
            return [word, clue]
    return line.split(" ", 1)
