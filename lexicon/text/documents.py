"""JSON documents, and the rows of a word list inside one."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from lexicon.text.delimited import Row
from lexicon.text.headers import WORD_COLUMNS, role_of
from lexicon.text.message import gettext_noop
from lexicon.text.problems import MAX_ENTRIES, refusal, too_many_entries

_PREAMBLE = r"(?:\s*+(?://|```)[^\n]*+)*+\s*+"
_OPENING = re.compile(_PREAMBLE + r'(\{\s*["}]|\[\s*["{\[\]])')
_BETWEEN = re.compile(_PREAMBLE)
# Parsed, an empty list or object takes twenty times its size in the file.
_MAX_CONTAINERS = 2 * MAX_ENTRIES + 100


def is_json(text: str, name: str) -> bool:
    return name.lower().endswith((".json", ".jsonl")) or _OPENING.match(text) is not None


def parse(text: str) -> object:
    """One document, or a list of them if there are several, as in JSON Lines."""
    if text.count("[") + text.count("{") > _MAX_CONTAINERS:
        raise too_many_entries()
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=str)
    documents = []
    position = _skip(text, 0)
    try:
        while position < len(text):
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
            position = _skip(text, position)
    except json.JSONDecodeError as error:
        raise refusal(
            gettext_noop(
                "The JSON has a mistake at line %(line)s, column %(column)s. "
                "Look there for a missing or extra comma, bracket or quotation mark."
            ),
            line=error.lineno,
            column=error.colno,
        ) from error
    except RecursionError as error:
        raise refusal(gettext_noop("The JSON is nested too deeply to be a list.")) from error
    return documents[0] if len(documents) == 1 else documents


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN.match(text, position)
    return gap.end() if gap else position


def word_rows(document: object) -> tuple[Iterator[Row], bool]:
    """The rows, and whether they are named: then each is answer, score and any number of clues."""
    items = _items(document)
    if len(items) > MAX_ENTRIES + 1:
        raise too_many_entries()
    if items and all(isinstance(item, list) for item in items):
        return ((n, _texts(item)) for n, item in enumerate(items, 1)), False
    return ((n, cells) for n, item in enumerate(items, 1) for cells in _named(item)), True


def _items(document: object) -> list[object]:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        return []
    for key, value in document.items():  # {"name": …, "words": […]}
        is_wrapper = key.lower() in ("words", "entries", "answers", "idioms", "data", "items")
        if isinstance(value, list) and value and (is_wrapper or isinstance(value[0], dict)):
            return value
        if isinstance(value, dict) and is_wrapper and not any(map(_role, value)):
            return _items(value)
    if {"answer", "clue"} <= set(map(_role, document)) and len(document) < 6:
        return [document]
    return [_from_pair(key, value) for key, value in document.items()]


def _from_pair(word: str, value: object) -> dict[str, object]:
    if isinstance(value, dict):
        return {"word": word, **value}
    is_score = isinstance(value, str) and re.fullmatch(r"-?[\d.]+", value)
    return {"word": word, "score" if is_score else "clue": value}


def _named(item: object) -> Iterator[list[str]]:
    if not isinstance(item, dict):
        yield _texts(item)
        return
    found: dict[str, list[str]] = {"answer": [], "score": [], "clue": []}
    for key, value in item.items():
        found.get(_role(key), []).extend(_texts(value))
    answer = found["answer"][0] if found["answer"] else ""
    clues = found["clue"] if answer else found["clue"] or [", ".join(item) or "{}"]
    yield [answer, found["score"][0] if found["score"] else "", *clues]


@lru_cache(maxsize=256)
def _role(key: str) -> str:
    return role_of(key, WORD_COLUMNS)


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [
        str(v).upper() if isinstance(v, bool) else v if isinstance(v, str) else "" for v in values
    ]
