"""The one importer: a file's bytes in, words or poems out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Literal

from lexicon.text import anthologies, delimited, documents, workbooks
from lexicon.text.columns import Layout, find_layout
from lexicon.text.decoding import decode
from lexicon.text.delimited import SAMPLE_ROWS, Row
from lexicon.text.entries import Poem, Word
from lexicon.text.headers import POEM_COLUMNS, WORD_COLUMNS
from lexicon.text.message import gettext_noop
from lexicon.text.problems import (
    MAX_ENTRIES,
    Ambiguous,
    Dropped,
    Unreadable,
    check_size,
    refusal,
    too_many_entries,
)
from lexicon.text.verse import RawPoem, collect_poems
from lexicon.text.words import collect_words, is_chinese_list, is_fault

__all__ = ["Ambiguous", "Dropped", "Kind", "Reading", "Unreadable", "read_list"]

Kind = Literal["words", "poems", "idioms"]
_ROOM_FOR_HEADINGS = 1000


@dataclass(frozen=True, slots=True)
class Reading:
    kind: Kind  # a list of "words" that turn out to be Chinese is read as "idioms"
    words: list[Word] = field(default_factory=list)  # in file order, with those scored 0
    poems: list[Poem] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)


def read_list(
    data: bytes,
    name: str = "",
    kind: Kind = "words",
    *,
    keep_accents: bool = False,
    encoding: str = "",
    separator: str = "",
    header: str = "",
    columns: str = "",
    sheet: str = "",
) -> Reading:
    """Read a list, working out whichever choices are left blank.

    Raises `Unreadable`, or its subclass `Ambiguous` if making a choice would help.
    """
    check_size(len(data))
    roles = POEM_COLUMNS if kind == "poems" else WORD_COLUMNS
    layout, mark, text = None, "", ""
    if workbooks.is_workbook(data):
        rows = workbooks.read_rows(data, roles, sheet)
    else:
        text = decode(data, encoding)
        _check_lines(text, is_json := documents.is_json(text, name))
        if not is_json:
            rows, mark = delimited.read_rows(text, roles, name, separator)
        elif kind == "poems":
            return _read_poems(anthologies.poems_in_json(documents.parse(text)), [])
        else:
            rows, is_named = documents.word_rows(documents.parse(text))
            layout = Layout(("answer", "score", "clue")) if is_named else None
    sample = list(islice(rows, SAMPLE_ROWS))
    rows = chain(sample, rows)
    if kind == "poems":
        return _read_poem_rows(rows, sample, text, mark, name)
    layout = layout or find_layout(sample, columns, header, mark)
    chinese = kind == "idioms" or is_chinese_list(sample, layout)
    words, dropped = collect_words(rows, layout, mark, chinese=chinese, keep_accents=keep_accents)
    _check_yield(len(words), dropped)
    return Reading("idioms" if chinese else "words", words=words, dropped=dropped)


def _read_poem_rows(
    rows: Iterator[Row], sample: list[Row], text: str, mark: str, name: str
) -> Reading:
    dropped: list[Dropped] = []
    header = anthologies.find_header(sample[:30])
    wide = sum(sum(bool(cell.strip()) for cell in cells) > 1 for _, cells in sample)
    has_columns = (not text or mark == "\t" or name.lower().endswith(".csv")) and (
        2 * wide > len(sample)
    )
    if header or has_columns:
        return _read_poems(anthologies.poems_in_table(rows, header, dropped), dropped)
    text = text or "\n".join(" ".join(cells) for _, cells in rows)
    return _read_poems(anthologies.poems_in_text(text, dropped), dropped)


def _read_poems(raws: Iterator[RawPoem], dropped: list[Dropped]) -> Reading:
    poems, unplayable = collect_poems(raws)
    dropped = sorted(dropped + unplayable, key=lambda line: line.number)
    if not poems:
        _check_yield(0, dropped)
    return Reading("poems", poems=poems, dropped=dropped)


def _check_lines(text: str, is_json: bool) -> None:
    if not text or text.isspace():
        raise refusal(gettext_noop("The file is empty."))
    limit = MAX_ENTRIES + _ROOM_FOR_HEADINGS
    if not is_json and text.count("\n") > limit:
        filled = re.finditer(r"[^\n]+", text)
        if next(islice(filled, limit, None), None):
            raise too_many_entries()


def _check_yield(kept: int, dropped: list[Dropped]) -> None:
    faults = list(filter(is_fault, dropped))
    if kept and len(faults) < max(20, 3 * kept):
        return
    if not faults:
        raise refusal(gettext_noop("The file has no entries."))
    raise refusal(
        gettext_noop(
            "This does not look like a list of the kind chosen: too few of its lines can be used. "
            "Line %(number)s is “%(text)s”. %(reason)s"
        ),
        number=faults[0].number,
        text=faults[0].text,
        reason=faults[0].reason.message,
    )
