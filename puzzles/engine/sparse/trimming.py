"""Cutting away empty rows and columns, in ways that keep every entry and the twist."""

from collections.abc import Collection, Sequence
from itertools import product

from puzzles.engine.sparse.canvas import Spot
from puzzles.engine.topology import Cell, Topology


def trim(board: Topology, spots: Sequence[Spot]) -> tuple[Topology, list[Spot]]:
    white = {cell for spot in spots for cell in spot.cells}
    top, bottom = min(white)[0], board.height - 1 - max(white)[0]
    if board.wraps:
        # Rows go in mirrored pairs, or the seam would join other rows than before.
        top = bottom = min(top, bottom)
    used = {col for _, col in white}
    if board.wraps:
        kept = list(range(board.width))
        for col in range(board.width):
            if col not in used and not _keeps_apart(board, white, kept, col):
                kept.remove(col)
    else:
        kept = list(range(min(used), max(used) + 1))
    return Topology(board.name, len(kept), board.height - top - bottom), [
        spot._replace(cells=tuple((row - top, kept.index(col)) for row, col in spot.cells))
        for spot in spots
    ]


def _keeps_apart(board: Topology, white: Collection[Cell], kept: list[int], col: int) -> bool:
    """Whether cells would touch, even at a corner, without this empty column."""
    narrow = Topology(board.name, len(kept), board.height)
    west, east = (
        [
            row
            for row in range(board.height)
            if (cell := step((row, kept.index(col)))) and (cell[0], kept[cell[1]]) in white
        ]
        for step in (narrow.left, narrow.right)
    )
    return any(abs(one - other) <= 1 for one, other in product(west, east))
