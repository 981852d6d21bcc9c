"""ipuz, versions 1 and 2: JSON, in which most things may be written in several ways."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from typing import Any

from mobiusxw.lib.message import gettext_noop
from puzzles.formats import errors
from puzzles.formats.draft import (
    ABOUT,
    GREY,
    SIDES,
    Clue,
    Draft,
    Square,
    check_headings,
    direction_of,
    readings,
    shade,
)
from puzzles.formats.errors import bad_part, check_count, check_sides, damaged, refusal
from puzzles.formats.text import from_html, line, paragraphs, plain, tidy, total
from puzzles.grid.surface import TOPOLOGIES, Cell, Surface

TOPOLOGY = "mobiusxw:topology"
_KINDS = {
    "acrostic": "acrostic",
    "coded|codeword": "coded",
    "rows.?garden": "rows garden",
    "diagramless": "diagramless",
}
_DIAGONALS = {
    "diagonal": (1, 1),
    "diagonal up": (-1, 1),
    "diagonal down left": (1, -1),
    "diagonal up left": (-1, -1),
}


def read(text: str) -> Draft:
    file = _load(text)
    kinds = file.get("kind", [])
    kind = " ".join(_text(k, "kind") for k in (kinds if isinstance(kinds, list) else [kinds]))
    for pattern, reason in _KINDS.items():
        if re.search(pattern, kind.lower()):
            raise refusal(reason)
    if "crossword" not in kind.lower() and (kind or not {"puzzle", "clues"} <= file.keys()):
        raise refusal("not a crossword")
    lists = {name: clues for name, clues in _object(file.get("clues"), "clues").items() if clues}
    check_headings(lists)
    dimensions = _object(file.get("dimensions"), "dimensions")
    width, height = (_integer(dimensions.get(side), "dimensions") for side in ("width", "height"))
    check_sides(width, height)
    if not file.get("solution"):
        raise refusal("no solution")
    grids = [_grid(file, name, width, height) for name in ("puzzle", "solution")]
    squares = [_square(file, shown, solved) for shown, solved in zip(*grids, strict=True)]
    if all(square.block or square.readings == ("0",) for square in squares):
        raise refusal("no solution")
    cells = Surface("flat", width, height).cells()
    draft = Draft(width, height, dict(zip(cells, squares, strict=True)))
    check_count(sum(len(_list(clues, "clues")) for clues in lists.values()), errors.MAX_CLUES)
    _add_clues(draft, file, lists)
    _add_texts(draft, file)
    return draft


def _load(text: str) -> dict[str, Any]:
    text = text.rstrip("\0\x1a; \t\r\n")
    if wrapper := re.match(r"\s*ipuz\(", text):
        text = text[wrapper.end() :].removesuffix(")")
    try:
        file = json.loads(text, strict=False, parse_int=lambda digits: int(digits[:20]))
    except RecursionError:
        raise refusal("too deep") from None
    except json.JSONDecodeError as error:
        if '"' not in text:
            raise refusal("not a crossword") from None
        ends_early = error.pos == len(text) or not text.endswith("}") or "Unterminated" in error.msg
        if ends_early and error.msg != "Extra data":
            raise refusal("cut off") from None
        template = gettext_noop("The file is damaged at line %(line)s, column %(column)s.")
        raise damaged(template, line=error.lineno, column=error.colno) from None
    if not isinstance(file, dict):
        raise refusal("not a crossword")
    return file


def _add_texts(draft: Draft, file: dict[str, Any]) -> None:
    def text(name: str) -> str:
        return plain(from_html(_text(file.get(name), name)))

    draft.title, draft.author, draft.copyright = text("title"), text("author"), text("copyright")
    # Our own intro only explains the surface. Without the field, it is the sign of a Möbius strip.
    topology = file.get(TOPOLOGY, "mobius" if draft.author == "mobiusxw" and text("intro") else "")
    draft.topology = topology if topology in TOPOLOGIES else ""
    draft.notes = paragraphs("" if draft.topology else text("intro"), text("notes"))
    draft.about = {name: text(name) for name in ABOUT if isinstance(file.get(name), str)}
    if "date" in draft.about:
        draft.about["date"] = re.sub(r"^(\d\d)/(\d\d)/(\d{4})$", r"\3-\1-\2", text("date"))


def _grid(file: dict[str, Any], name: str, width: int, height: int) -> list[Any]:
    rows = [_list(row, name) for row in _list(file.get(name), name)]
    if list(map(len, rows)) != [width] * height:
        template = gettext_noop("“%(part)s” does not have the size that the file gives its grid.")
        raise damaged(template, part=name)
    return [cell for row in rows for cell in row]


def _square(file: dict[str, Any], shown: Any, solved: Any) -> Square:
    block, empty = _text(file.get("block", "#"), "block"), file.get("empty", 0)
    shown = shown if isinstance(shown, dict) else {"cell": shown}
    label = _label(shown.get("cell"))
    if isinstance(solved, dict) and "value" in solved:
        solved = solved["value"]
    down = ""
    if isinstance(solved, dict):
        down = _text(solved.get("Down"), "solution")
        solved = [solved.get("Across"), down, solved.get("cell")]
    # As text, 0 is taken for the digit, although some writers also call an empty cell so.
    values = [
        v for v in (solved if isinstance(solved, list) else [solved]) if v != empty or v == "0"
    ]
    square = Square(readings(*(_text(value, "solution") for value in values)))
    square.down = "".join(r for r in readings(down)[:1] if r != square.readings[0])
    given = shown.get("value")
    given = () if given in (empty, block) else readings(_text(given, "value"))
    is_solid = square.readings == readings(block)
    square.void = shown.get("cell", 0) is None and (is_solid or not square.readings)
    square.block = square.void or (label == block and bool(block)) or (is_solid and not given)
    square.readings = square.readings or given
    # A value that is not the solution is a wrong start, and would make the puzzle unsolvable.
    square.given = bool(given) and given[0] in square.readings
    square.label = "" if label in (block, _text(empty, "empty"), "0") else label
    _add_style(square, file, shown.get("style"))
    return square


def _add_style(square: Square, file: dict[str, Any], style: Any) -> None:
    if isinstance(style, str):
        style = _object(file.get("styles"), "styles").get(style)
    style = _object(style, "style")
    square.circle = bool(style.get("shapebg"))
    colour = style.get("color")
    if isinstance(colour, int):  # a place in a palette that is left to the program
        colour = GREY if colour else ""
    colour = _text(colour, "color") or (GREY if style.get("highlight") else "")
    square.shade = shade(colour, square.block)
    barred = _text(style.get("barred"), "barred").lower()
    square.bars = {side for side in SIDES if side[0] in barred}
    square.label = square.label or _label(_object(style.get("mark"), "mark").get("TL"))


def _add_clues(draft: Draft, file: dict[str, Any], lists: dict[str, Any]) -> None:
    headed = [(name.partition(":")[0], _clue(file, name, c)) for name in lists for c in lists[name]]
    draft.clues = [clue for _, clue in headed]
    check_count(sum(len(clue.cells) for clue in draft.clues), errors.MAX_ENTRY_CELLS)
    white = draft.white()

    def agreement(clues: list[Clue]) -> tuple[int, int]:
        fitting = [clue for clue in clues if clue.cells and white.issuperset(clue.cells)]
        return len(fitting), sum(draft.squares[c.cells[0]].label == c.number for c in fitting)

    draft.clues = max(_ways_to_count(draft.clues), key=agreement)
    numbered = {square.label: cell for cell, square in draft.squares.items() if square.label}
    for (heading, _), clue in zip(headed, draft.clues, strict=True):
        if not clue.cells and clue.number in numbered and heading.lower() in _DIAGONALS:
            (row, col), (down, right) = numbered[clue.number], _DIAGONALS[heading.lower()]
            path = ((row + down * step, col + right * step) for step in count())
            clue.cells = tuple(takewhile(white.__contains__, path))
        elif not clue.cells and clue.number not in numbered and file.get("fakeclues"):
            clue.direction = None


def _ways_to_count(clues: list[Clue]) -> Iterator[list[Clue]]:
    """Writers differ on whether cells count from 1 or 0, and a few put the row first."""
    for column_first in (True, False):
        for base in (1, 0):
            yield [
                replace(clue, cells=tuple(_from(base, cell, column_first) for cell in clue.cells))
                for clue in clues
            ]


def _from(base: int, pair: Cell, column_first: bool) -> Cell:
    row, col = pair[::-1] if column_first else pair
    return row - base, col - base


def _clue(file: dict[str, Any], heading: str, item: Any) -> Clue:
    if isinstance(item, list) and len(item) >= 2:
        item = {"number": item[0], "clue": item[1]}
    item = {"clue": item} if isinstance(item, str) else _object(item, "clues")
    numbers = item.get("numbers") or item.get("number")
    number = "/".join(map(_label, numbers)) if isinstance(numbers, list) else numbers
    enumeration = _label(item.get("enumeration"))
    parts = [_object(part, "continued") for part in _list(item.get("continued"), "continued")]
    check_count(len(parts), errors.MAX_LABEL)
    return Clue(
        direction_of(heading.partition(":")[0]),
        _label(number),
        tidy(from_html(_text(item.get("clue"), "clue"))),
        "" if file.get("showenumerations") is False else enumeration,
        tuple(map(_pair, _list(item.get("cells"), "cells"))),
        _label(item.get("label")),
        sum(map(str.isalnum, _text(item.get("answer"), "answer"))) or total(enumeration),
        tuple((direction_of(_label(p.get("direction"))), _label(p.get("number"))) for p in parts),
    )


def _pair(value: Any) -> Cell:
    if len(_list(value, "cells")) != 2:
        raise bad_part("cells")
    return _integer(value[0], "cells"), _integer(value[1], "cells")


def _label(value: Any) -> str:
    return line(_text(value, "number"), errors.MAX_LABEL)


def _integer(value: Any, name: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", text := _text(value, name)):
        raise bad_part(name)
    return int(text)


def _text(value: Any, name: str) -> str:
    if isinstance(value, list | dict):
        raise bad_part(name)
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None or value is False else str(value)


def _list(value: Any, name: str) -> list[Any]:
    if value and not isinstance(value, list):
        raise bad_part(name)
    return value or []


def _object(value: Any, name: str) -> dict[str, Any]:
    if value and not isinstance(value, dict):
        raise bad_part(name)
    return value or {}
