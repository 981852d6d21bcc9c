"""The flat print: a grid with its seam markers, and clues set to fit one page."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from play.paper.drawing import Box, Label, Pen, Square
from play.seam import seam_marks

# What A4 and Letter both leave inside paper.css's margins, less the heading and the notes.
PAGE_WIDTH = 186
PAGE_HEIGHT = 218
MARK_GUTTER = 6
LARGEST_CELL = 16
# A pen needs this much. Sooner than go below it, the clues flow on to a second page.
SMALLEST_CELL = 5.5
PLEASANT_CELL = 9


class Setting(NamedTuple):
    """A way to set the clues, as paper.css defines it."""

    name: str
    columns: int
    line_length: int  # in Latin letters; a Chinese character counts as two
    line_height: float


SETTINGS = (
    Setting("roomy", 2, 40, 6.2),
    Setting("regular", 3, 31, 4.7),
    Setting("tight", 4, 25, 3.7),
)
HEADING_LINES = 4


@dataclass(frozen=True, slots=True)
class FlatGrid:
    width: float
    height: float
    frame: Box
    squares: Sequence[Square]
    marks: Sequence[Label]


def flat_grid(view: Mapping[str, Any]) -> FlatGrid:
    """The grid at its largest. The page shrinks it to the room that the clues leave."""
    rows, columns = len(view["grid"]), len(view["grid"][0])
    side = min(LARGEST_CELL, (PAGE_WIDTH - 2 * MARK_GUTTER) / columns, 0.8 * PAGE_HEIGHT / rows)
    frame = Box(MARK_GUTTER, 1, columns * side, rows * side)
    pen = Pen(view)
    squares = [
        pen.square((row, col), Box(frame.x + col * side, frame.y + row * side, side, side))
        for row in range(rows)
        for col in range(columns)
    ]
    size, (left, right) = min(5, side * 0.6), seam_marks(view)
    marks = [
        Label("mark", letter, x, frame.y + (row + 0.5) * side + size / 4, size)
        for x, edge in ((MARK_GUTTER / 2, left), (frame.width + MARK_GUTTER * 1.5, right))
        for row, letter in edge.items()
    ]
    return FlatGrid(frame.width + 2 * MARK_GUTTER, frame.height + 2, frame, squares, marks)


def clue_setting(view: Mapping[str, Any]) -> str:
    """The largest type that leaves the grid pleasant to write in, or "flowing" if none fits."""
    lengths = [_length(f"{slot['clue']} {slot.get('enumeration', '')}") for slot in view["slots"]]

    def cell_side(setting: Setting) -> float:
        lines = HEADING_LINES + sum(math.ceil(size / setting.line_length) for size in lengths)
        clues_height = math.ceil(lines / setting.columns) * setting.line_height
        return (PAGE_HEIGHT - clues_height) / len(view["grid"])

    for setting in SETTINGS:
        if cell_side(setting) >= PLEASANT_CELL:
            return setting.name
    return SETTINGS[-1].name if cell_side(SETTINGS[-1]) >= SMALLEST_CELL else "flowing"


def _length(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)
