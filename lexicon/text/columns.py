"""Which column of a word list holds what."""

import re
from dataclasses import dataclass, field
from statistics import fmean

from lexicon.text.chinese import has_chinese
from lexicon.text.delimited import COMMENT_MARKS, Row
from lexicon.text.glosses import is_gloss, without_glosses
from lexicon.text.headers import SKIP, WORD_COLUMNS, are_languages, role_of
from lexicon.text.message import Message, gettext_noop
from lexicon.text.normalise import tidy
from lexicon.text.problems import Ambiguous, refusal

EVERY_CELL = "all"  # the choice for a file in which each cell is an answer
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")
_ROWS_ABOVE_HEADER = 30
_TITLE_ROWS = 3


@dataclass(frozen=True, slots=True)
class Layout:
    roles: tuple[str, ...]  # for each column: answer, score, clue or skip
    last_heading: int = 0  # the number of the last row that is no entry
    header: list[str] = field(default_factory=list)
    table_width: int = 0  # of each, if several tables stand side by side


def find_layout(sample: list[Row], columns: str = "", header: str = "", mark: str = "") -> Layout:
    """Work it out from the first rows. `columns` and `header` are the user's word on it."""
    rows = [(number, [tidy(cell[:1000]) for cell in cells]) for number, cells in sample]
    rows = [row for row in rows if any(row[1])]
    heading = None if header == "no" else _find_header(rows)
    rows = [row for row in rows if not row[1][0].startswith(COMMENT_MARKS)]
    if header == "yes" and rows:
        heading = heading or rows[0]
    last_heading = heading[0] if heading else 0 if header == "no" else _title(rows)
    body = [cells for number, cells in rows if number > last_heading]
    names = heading[1] if heading else []
    if width := _table_width(names):
        names, body = names[:width], [cells[:width] for cells in body]
    if columns:
        roles = _chosen(columns)
    else:
        roles = (_named(names, body) if names else ()) or _inferred(body, mark, names)
    return Layout(roles, last_heading, names, width)


def _find_header(rows: list[Row]) -> Row | None:
    top = rows[:_ROWS_ABOVE_HEADER]
    for above, row in zip([None, *top], top, strict=False):
        names = [cell for cell in row[1] if cell]
        if any(map(_NUMBER.fullmatch, names)):
            continue
        if above and _runs_on(above, row):
            # Here “hint, Helpful word” is an entry, so only plain names count.
            names = [name for name in names if " " not in name]
        elif are_languages(names):
            return row
        roles = {role_of(name, WORD_COLUMNS) for name in names}
        if len(roles - {""}) > 1 and roles & {"answer", "clue"}:
            return row
    # One name alone could be an entry, so it counts only at the very top.
    top = [row for row in top if not row[1][0].startswith(COMMENT_MARKS)]
    for index, row in enumerate(top[:3]):
        names = [cell for cell in row[1] if cell]
        is_named = any(" " not in n and role_of(n, WORD_COLUMNS) == "answer" for n in names)
        if is_named and not any(map(_NUMBER.fullmatch, names)):
            is_first = index == 0 or all(" " in "".join(cells) for _, cells in top[:index])
            if is_first and all(len(name.split()) <= 2 for name in names) and len(top) > 1:
                return row
        if len(names) > 1:
            break
    return None


def _runs_on(above: Row, row: Row) -> bool:
    """Whether the row stands right under what may be an entry."""
    filled = [cell for cell in above[1] if cell]
    is_label = filled[0].endswith((":", "：")) or filled[0].startswith(COMMENT_MARKS)
    return above[0] + 1 == row[0] and len(filled) > 1 and not is_label


def _table_width(names: list[str]) -> int:
    """Where the header starts again, as in “word, clue, word, clue”. 0 if it does not."""
    if not names or not names[0] or names[0] not in names[2:]:
        return 0
    width = names.index(names[0], 2)
    repeats = all(name in ("", names[at % width]) for at, name in enumerate(names))
    is_whole = sum(map(bool, names[width:])) >= sum(map(bool, names[:width]))
    return width if repeats and is_whole else 0


def _title(rows: list[Row]) -> int:
    """The last of the lone phrases above rows that have several cells."""
    filled = [[cell for cell in cells if cell] for _, cells in rows]
    count = next((i for i, cells in enumerate(filled) if len(cells) > 1), 0)
    titles, body = filled[:count], filled[count:]
    if not 0 < count <= _TITLE_ROWS or len(body) < 2:
        return 0
    longest = max(len(cells[0]) for cells in body)
    if not all(" " in text or (has_chinese(text) and len(text) > longest) for [text] in titles):
        return 0
    # They could be entries that lack a clue, unless none below does or an empty row parts them.
    last, lone = rows[count - 1][0], sum(len(cells) == 1 for cells in body)
    is_apart = rows[count][0] > last + 1 and 4 * lone < len(body)
    return last if is_apart or (count == 1 and not lone) else 0


def _chosen(columns: str) -> tuple[str, ...]:
    roles = tuple(role.strip().lower() for role in columns.split(","))
    is_known = set(roles) <= {"answer", "score", "clue", SKIP}
    if roles != (EVERY_CELL,) and not (is_known and roles.count("answer") == 1):
        raise refusal(
            gettext_noop(
                "Name the columns in order with answer (once), score, clue and skip, "
                "for example “clue,answer”."
            )
        )
    return roles


def _named(names: list[str], body: list[list[str]]) -> tuple[str, ...]:
    """The roles that a header gives, or none if it says too little."""
    if are_languages(names):
        return ()
    width = max(map(len, [names, *body]))
    texts = [i for i in range(width) if _is_text(_column(body, i))]
    roles = [role_of(name, WORD_COLUMNS) for name in names]
    if "clue" not in roles:  # the header may stop short of the clues
        roles += [""] * (width - len(names))
    unknown = [i for i in texts if i < len(roles) and not roles[i]]
    unknown = [i for i in unknown if not _is_glosses(_column(body, i))]
    if "answer" not in roles:
        if "clue" in roles and len(texts) == 1:
            raise refusal(gettext_noop("The header names no column of answers, such as “word”."))
        if len(unknown) != 1:
            return ()
        roles[unknown.pop()] = "answer"
    for role in ("answer", "score"):  # "Word" beats "Word list", and the first beats the rest
        rivals = [i for i, found in enumerate(roles) if found == role]
        for loser in sorted(
            rivals, key=lambda i: "".join(names[i : i + 1]).lower() not in WORD_COLUMNS
        )[1:]:
            roles[loser] = SKIP
    if "clue" not in roles and unknown:
        if sum(i < len(names) for i in unknown) > 1:
            return ()
        roles[unknown[0]] = "clue"
    while not roles[-1] and (len(roles) > len(names) or not names[len(roles) - 1]):
        roles.pop()
    return tuple(role or SKIP for role in roles)


def _inferred(body: list[list[str]], mark: str, names: list[str]) -> tuple[str, ...]:
    columns = [_column(body, i) for i in range(max(map(len, body), default=0))]
    texts = [i for i, column in enumerate(columns) if _is_text(column)]
    numbers = [i for i, column in enumerate(columns) if column and i not in texts]
    numbers = [i for i in numbers if not (i == 0 and _counts_rows(columns[0]))]
    if mark == ";" and texts[:1] == [0] and 1 not in texts and set(numbers[:1]) <= {1}:
        return ("answer", "score", "clue")
    # A column that few rows reach is the tail of a clue that holds the separator.
    texts = texts[:2] + [i for i in texts[2:] if 2 * len(columns[i]) > len(body)]
    if len(texts) > 2:
        texts = [i for i in texts if not _is_glosses(columns[i])]
    if not texts:
        return ("answer", "score", "clue")
    if len(texts) > 2 or (len(texts) == 2 and are_languages(names)):
        raise _which_columns(body, texts, numbers, names)
    if len(texts) == 2 and _is_wordier(columns[texts[0]], columns[texts[1]]):
        texts.reverse()
    return _roles(texts, numbers)


def _roles(texts: list[int], numbers: list[int]) -> tuple[str, ...]:
    places = dict(zip(texts, ("answer", "clue"), strict=False)) | dict.fromkeys(
        numbers[:1], "score"
    )
    roles = tuple(places.get(i, SKIP) for i in range(max(places) + 1))
    return roles if "clue" in roles else (*roles, "clue")


def _column(body: list[list[str]], index: int) -> list[str]:
    return [cells[index] for cells in body if index < len(cells) and cells[index]]


def _is_text(column: list[str]) -> bool:
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in column) < len(column)


def _is_glosses(column: list[str]) -> bool:
    return 2 * sum(map(is_gloss, column)) > len(column)


def _counts_rows(column: list[str]) -> bool:
    """Whether it goes up by one: from 0 or 1, or for long enough to be a page of a longer list."""
    first = int(column[0]) if column[0].isdecimal() else 1
    counted = [str(n) for n in range(first, first + len(column))]
    return column == counted and (first == 1 or len(column) > (1 if first == 0 else 2))


def _is_wordier(first: list[str], second: list[str]) -> bool:
    def words(column: list[str]) -> float:
        cells = map(without_glosses, column)
        return fmean(len(cell) / 4 if has_chinese(cell) else len(cell.split()) for cell in cells)

    same_script = has_chinese(first[0]) == has_chinese(second[0])
    return words(first) > words(second) + (0.6 if same_script else 1.5)


def _which_columns(
    body: list[list[str]], texts: list[int], numbers: list[int], names: list[str]
) -> Ambiguous:
    named = [i for i in texts if i < len(names) and role_of(names[i], WORD_COLUMNS) == "answer"]
    answers = texts[:3] if not named or are_languages(names) else named
    example = max(body[:20], key=lambda cells: sum(map(bool, cells)))
    example = [cell[:40] for cell in example] + [""] * (texts[-1] + 1)
    pair = gettext_noop("The answer is “%(answer)s” and its clue is “%(clue)s”")
    options = {
        ",".join((*_roles([a, c], numbers), SKIP)): Message(
            pair, {"answer": example[a], "clue": example[c]}
        )
        for a in answers
        for c in texts[:4]
        if a != c
    }
    if not names:  # under a header, the columns are no accident of punctuation
        options[",".join(_roles(texts[:2], numbers))] = Message(
            gettext_noop("The answer is “%(answer)s” and the rest of the line is its clue"),
            {"answer": example[texts[0]]},
        )
    options[EVERY_CELL] = Message(gettext_noop("They are all answers, without clues"))
    question = gettext_noop(
        "The file has several columns of text, and does not say which is which. Choose what they "
        "hold, or add a header such as “word, clue”."
    )
    return Ambiguous(Message(question), "columns", options)
