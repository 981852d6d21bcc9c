"""Rows of cells from text with any usual separator.

The `csv` module will not do: in `WORD;SCORE;CLUE` lists a quotation mark is part of the clue, and
`csv` would strip it, or swallow every line after one that is never closed.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from lexicon.text.chinese import HAN
from lexicon.text.headers import role_of
from lexicon.text.message import gettext_noop
from lexicon.text.problems import refusal

Row = tuple[int, list[str]]  # its line number and its cells

SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "comma": ",",
    "bar": "|",
    "wide-semicolon": "；",
    "wide-comma": "，",
    "wide-colon": "：",
    "colon": ":",
    "equals": "=",
    "dash": " - ",
    "en-dash": " – ",
    "em-dash": "—",
    "space": " ",
    "none": "\n",
}
SAMPLE_ROWS = 300
COMMENT_MARKS = ("#", "//", "```")
MAX_CELLS = 200
_QUOTED = r' *"((?:[^"]|""){0,30000}+)" *?'
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[ ,;\t]*(?=\n)', re.IGNORECASE)
# A space separates only where what follows cannot be more of the answer.
_BEFORE_SPACE = re.compile(rf"(?<=[^\d\s.]) +(?=\d+(?:\.\d+)?(?: |$)|(?:[a-z]+\. ?)?[{HAN}])")
_NUMBER = re.compile(r'[ "]*\d+([.,]\d+)?[ "]*')


def read_rows(
    text: str, roles: Mapping[str, str], name: str = "", separator: str = ""
) -> tuple[Iterator[Row], str]:
    """The rows that are not blank, and the separator between their cells."""
    if separator and separator not in SEPARATORS:
        raise refusal(
            gettext_noop("The separator must be one of: %(names)s."), names=", ".join(SEPARATORS)
        )
    mark = SEPARATORS.get(separator, "")
    if hint := _EXCEL_HINT.match(text):
        mark, text = mark or hint[1], text[hint.end() :]
    lines = (line[0][:1000] for line in re.finditer(r"[^\n]+", text))
    sample = [
        line for line in islice(lines, 10 * SAMPLE_ROWS) if not line.startswith(COMMENT_MARKS)
    ]
    sample = [line for line in sample if line.strip()][:SAMPLE_ROWS]
    by_header = _separator_of_header(sample, roles)
    mark = mark or by_header or _likeliest(sample)
    is_csv = bool(by_header) or mark in ",\t" or name.lower().endswith((".csv", ".tsv"))
    return _split(text, mark, is_csv), mark


def _separator_of_header(sample: list[str], roles: Mapping[str, str]) -> str:
    for line in sample[:30]:
        for mark in "\t;,|；，":
            cells = line.split(mark)
            found = {role_of(cell, roles) for cell in cells} - {""}
            if len(found) > 1 and not any(map(_NUMBER.fullmatch, cells)):
                return mark
    return ""


def _likeliest(sample: list[str]) -> str:
    """The mark that most often sets off a score, or else comes first in most lines."""
    marks = [mark for mark in SEPARATORS.values() if mark not in " \n"]
    bare = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in sample]
    firsts = [min((m for m in marks if m in line), key=line.find, default="") for line in bare]

    def merit(mark: str) -> tuple[int, int, int]:
        lines = [line for line in bare if mark in line]
        scored = sum(any(map(_NUMBER.fullmatch, line.split(mark)[1:4])) for line in lines)
        return (scored if 2 * scored > len(lines) else 0), len(lines), firsts.count(mark)

    best = max(marks, key=merit)
    scored, used, _ = merit(best)
    if scored or (used and best in "\t;"):
        return best
    spaced = sum(
        bool((gap := _BEFORE_SPACE.search(line)) and not (first and first in line[: gap.end()]))
        for line, first in zip(bare, firsts, strict=True)
    )
    if 2 * spaced > len(sample):
        return " "
    if 2 * used >= len(sample) > 0:
        return best
    return next((mark for mark in "\t;" if mark in firsts), "\n")


def _split(text: str, mark: str, is_csv: bool) -> Iterator[Row]:
    quoted = re.compile(_QUOTED + rf"(?={re.escape(mark)}|\n|\Z)")
    position = number = 0
    while position < len(text):
        number += 1
        end = _line_end(text, position)
        line = text[position:end]
        if mark == " ":
            yield number, _BEFORE_SPACE.split(line.replace("\u3000", " ").strip(), 2)
        elif '"' in line and not line.startswith(COMMENT_MARKS):
            cells, end = _quoted_row(text, position, mark, quoted, is_csv)
            yield number, cells
            number += text.count("\n", position, end)
        elif line:
            yield number, line.split(mark, MAX_CELLS)
        position = end + 1


def _quoted_row(
    text: str, position: int, mark: str, quoted: re.Pattern[str], is_csv: bool
) -> tuple[list[str], int]:
    cells: list[str] = []
    is_csv = is_csv or text[position] == '"'
    line_end = _line_end(text, position)
    while True:
        match = quoted.match(text, position)
        if match and (is_csv or needs_unquoting(match[1], mark)):
            cells.append(match[1].replace('""', '"'))
            end = match.end()
            if end > line_end:
                line_end = _line_end(text, end)
        else:
            end = text.find(mark, position, line_end)
            if end < 0 or len(cells) >= MAX_CELLS:
                end = line_end
            cells.append(text[position:end])
        if end >= line_end:
            return cells, end
        position = end + len(mark)


def needs_unquoting(inside: str, mark: str) -> bool:
    """Outside CSV, quotation marks belong to the clue unless they clearly protect something."""
    return "\n" not in inside and (mark in inside or '""' in inside)


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end
