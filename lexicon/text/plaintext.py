"""Which shape a text file has, and so which reader gives its table."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from lexicon.text import anki, cards, delimited, quizzes, spaced
from lexicon.text.headers import WORD_COLUMNS
from lexicon.text.problems import Ambiguous
from lexicon.text.table import COMMENT_MARKS, SAMPLE_ROWS, Line, Table
from mobiusxw.lib.message import Message, gettext_noop

SEPARATORS = (*delimited.MARKS, "space", "line", "none")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[ ,;\t]*(?=\n)', re.IGNORECASE)


def word_table(text: str, name: str = "", separator: str = "") -> Table:
    text = text.replace("\xa0", " ").replace("\u3000", " ")
    sample = _sample(text)
    texts = [line for _, line in sample]
    if separator == "space":
        return _spaced_table(text, texts)
    if separator == "line":
        return Table(cards.paired_rows(_lines(text)))
    if separator != "none" and (table := anki.read_table(text, delimited.MARKS.get(separator, ""))):
        return table
    if separator or _EXCEL_HINT.match(text) or not sample:
        return delimited_table(text, WORD_COLUMNS, name, separator)
    if table := quizzes.read_table(_lines(text), texts):
        return table
    mark, is_scored = delimited.likeliest_mark(texts)
    if is_scored or delimited.mark_of_header(texts[:8], WORD_COLUMNS):
        return delimited_table(text, WORD_COLUMNS, name)
    if len(texts) > 1 and all(line.endswith(";") and line.count(";") == 1 for line in texts):
        text = re.sub("(?m);$", "", text)  # it ends each card, and parts nothing
    if rows := cards.run_together_rows(text):
        return Table(rows)
    first_mark, _ = delimited.likeliest_mark([block[0][1] for block in cards.blocks(sample)])
    if first_mark and cards.are_set_apart(sample, first_mark):
        return Table(cards.set_apart_rows(_lines(text), first_mark))
    if spaced.start_with_answers(texts):
        return _spaced_table(text, texts)
    if spaced.may_start_with_answers(texts):
        raise _answers_or_clues(texts[len(texts) // 2])
    if cards.are_stacked(sample):
        return Table(cards.stacked_rows(_lines(text), sample))
    if spaced.are_glossed(texts):
        return _spaced_table(text, texts)
    if not mark and spaced.are_wordy(texts):
        raise _answers_or_clues(texts[len(texts) // 2])
    table = delimited_table(text, WORD_COLUMNS, name)
    if table.mark == "\t" and _is_aligned(texts):
        table.rows = ((number, list(filter(None, cells))) for number, cells in table.rows)
    if not name.lower().endswith(".csv"):
        table.rows = cards.with_further_lines(table.rows)
    return table


def delimited_table(
    text: str, roles: Mapping[str, str], name: str = "", separator: str = ""
) -> Table:
    mark = "\n" if separator == "none" else delimited.MARKS.get(separator, "")
    if hint := _EXCEL_HINT.match(text):
        mark, text = mark or hint[1], text[hint.end() :]
    texts = [line for _, line in _sample(text)]
    by_header = delimited.mark_of_header(texts, roles)
    mark = mark or by_header or delimited.likeliest_mark(texts)[0] or "\n"
    is_csv = bool(by_header) or mark in ",\t" or name.lower().endswith((".csv", ".tsv"))
    return Table(delimited.split(text, mark, is_csv), mark)


def _spaced_table(text: str, sample: list[str]) -> Table:
    return Table(cards.with_further_lines(spaced.read_rows(_lines(text), sample)), " ")


def _lines(text: str) -> Iterator[Line]:
    """Those that are neither blank nor comments."""
    for number, line in enumerate(re.finditer(r"(?m)^.*", text), 1):
        if line[0].strip() and not line[0].startswith(COMMENT_MARKS):
            yield number, line[0]


def _sample(text: str) -> list[Line]:
    lines = _lines(text[:2_000_000])
    return [(number, line[:1000]) for number, line in islice(lines, SAMPLE_ROWS)]


def _is_aligned(lines: list[str]) -> bool:
    """Whether people pressed Tab as often as it took to line the columns up."""
    rows = [line.strip().split("\t") for line in lines if "\t" in line.strip()]
    return len({len(row) - row.count("") for row in rows}) == 1 < len(set(map(len, rows)))


def _answers_or_clues(line: str) -> Ambiguous:
    word, _, rest = line.strip().partition(" ")
    example = {"answer": word[:40], "clue": rest[:60]}
    options = {
        "space": Message(
            gettext_noop("The answer is “%(answer)s” and its clue is “%(clue)s”"), example
        ),
        "none": Message(gettext_noop("They are all answers, without clues")),
    }
    question = gettext_noop("Is the first word of each line an answer, and the rest its clue?")
    return Ambiguous(Message(question), "separator", options)
