"""Slots: the runs of white cells that take an answer."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from lexicon.text.message import Message, gettext_noop
from puzzles.engine.errors import BadRecipe
from puzzles.engine.topology import Cell, Topology

Direction = Literal["across", "down"]
BLOCK = "#"
WHITE = "."


class Slot(NamedTuple):
    direction: Direction
    cells: tuple[Cell, ...]


def white_cells(rows: Sequence[str]) -> frozenset[Cell]:
    """The cells of a pattern or a filled grid that are not blocks."""
    return frozenset(
        (row, col)
        for row, text in enumerate(rows)
        for col, mark in enumerate(text)
        if mark != BLOCK
    )


def find_slots(board: Topology, white: Collection[Cell]) -> list[Slot]:
    """Every maximal run of two or more white cells: Across, then Down, each by its first cell."""
    across = []
    for loop in board.loops():
        start = _first_block(loop, white) if board.wraps else 0
        across += _runs(loop[start:] + loop[:start], white)
    down = [run for column in board.columns() for run in _runs(column, white)]
    return [Slot("across", run) for run in sorted(across)] + [
        Slot("down", run) for run in sorted(down)
    ]


def numbering(first_cells: Iterable[Cell]) -> dict[Cell, int]:
    return {cell: number for number, cell in enumerate(sorted(set(first_cells)), start=1)}


def crossings(runs: Iterable[Sequence[Cell]]) -> dict[Cell, list[tuple[int, int]]]:
    """For each cell that two runs share: the (run, position in the run) of both."""
    visits: dict[Cell, list[tuple[int, int]]] = {}
    for run, cells in enumerate(runs):
        for position, cell in enumerate(cells):
            visits.setdefault(cell, []).append((run, position))
    return {cell: pair for cell, pair in visits.items() if len(pair) == 2}


def _runs(line: Sequence[Cell], white: Collection[Cell]) -> list[tuple[Cell, ...]]:
    runs = [tuple(cells) for is_white, cells in groupby(line, white.__contains__) if is_white]
    return [run for run in runs if len(run) > 1]


def _first_block(loop: Sequence[Cell], white: Collection[Cell]) -> int:
    for position, cell in enumerate(loop):
        if cell not in white:
            return position
    template = gettext_noop(
        "The pattern's loop through row %(row)s has no block, so its entry would have no start."
    )
    raise BadRecipe(Message(template, {"row": loop[0][0] + 1}), "pattern")
