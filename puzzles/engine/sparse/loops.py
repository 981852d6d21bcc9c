"""Rings of four lines, for a hand too small to close one on a board of a given size.

One line lies over the seam, a Down line crosses each of its ends, and a fourth joins those two.
Any four that cross like this fit some strip: their crossings decide its width and its twist.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzles.engine.chance import Chance
from puzzles.engine.sparse.canvas import Canvas
from puzzles.engine.sparse.stock import Strand
from puzzles.grid.surface import Cell, Direction, Surface

WIDTHS = range(7, 12)
HEIGHTS = range(9, 14)
LOOPS_TRIED = 300


class _Pier(NamedTuple):
    """A Down line between the first line and the bridge."""

    strand: Strand
    on_first: int  # the position in the first line that it crosses
    at_first: int  # and its own positions at the two crossings
    at_bridge: int


class _Loop(NamedTuple):
    west: _Pier
    east: _Pier
    bridge: Strand
    start: int  # the bridge's position on the west pier
    width: int


class LoopFinder:
    def __init__(self, strands: Sequence[Strand], chance: Chance, key: str = "") -> None:
        """Earlier strands are preferred. The seam runs beside the `key` where it can."""
        self._chance, self._key = chance, key
        self._holders: dict[str, list[tuple[Strand, int]]] = {}
        for strand in strands:
            for position, letter in enumerate(strand.word.answer):
                self._holders.setdefault(letter, []).append((strand, position))

    def ring(self, first: Strand) -> Canvas | None:
        laid = (self._lay(first, loop) for loop in islice(self._loops(first), LOOPS_TRIED))
        return next(filter(None, laid), None)

    def _loops(self, first: Strand) -> Iterator[_Loop]:
        piers = [
            _Pier(strand, on_first, at_first, at_bridge)
            for on_first, letter in self._chance.shuffled(list(enumerate(first.word.answer)))
            for strand, at_first in self._holders.get(letter, ())
            if strand.family != first.family
            for at_bridge in range(len(strand.word.answer))
            if abs(at_bridge - at_first) > 1
        ]
        # The east pier crosses the first line earlier than the west one, by a gap that makes up
        # the rest of the width. So each west pier is matched only with those that it can use.
        landings: dict[int, dict[str, list[_Pier]]] = {pier.on_first: {} for pier in piers}
        for east in piers:
            letter = east.strand.word.answer[east.at_bridge]
            for on_first, earlier in landings.items():
                if east.on_first < on_first:
                    earlier.setdefault(letter, []).append(east)
        for west in piers:
            if not (earlier := landings[west.on_first]):
                continue
            shortest = max(2, WIDTHS[0] - west.on_first)
            for bridge, start in self._holders[west.strand.word.answer[west.at_bridge]]:
                beyond = bridge.word.answer[start + shortest :]
                if not beyond or bridge.family in (first.family, west.strand.family):
                    continue
                for span, letter in enumerate(beyond, shortest):
                    for east in earlier.get(letter, ()):
                        width = west.on_first - east.on_first + span
                        is_new = east.strand.family not in (bridge.family, west.strand.family)
                        if is_new and width in WIDTHS:
                            yield _Loop(west, east, bridge, start, width)

    def _lay(self, first: Strand, loop: _Loop) -> Canvas | None:
        west, east, bridge, start, width = loop
        # Rows are counted from the bridge's. The first line's two rows must mirror each other.
        head, tail = west.at_first - west.at_bridge, east.at_first - east.at_bridge
        top = -max(west.at_bridge, east.at_bridge)
        bottom = max(_below_bridge(west), _below_bridge(east))
        height = 1 + max(head + tail - 2 * top, 2 * bottom - head - tail)
        while height < HEIGHTS[0]:
            height += 2
        if height not in HEIGHTS:
            return None
        row = (height - 1 - head - tail) // 2
        cuts = self._chance.shuffled(range(east.on_first + 1, west.on_first + 1))
        cut = max(cuts, key=lambda at: self._key in first.word.answer[at - 1 : at + 1])
        col = west.on_first - cut
        steps: list[tuple[Strand, Direction, Cell, int]] = [
            (first, "across", (row + head, 0), cut),
            (west.strand, "down", (row, col), west.at_bridge),
            (east.strand, "down", (row, width - cut + east.on_first), east.at_bridge),
            (bridge, "across", (row, col), start),
        ]
        canvas = Canvas(Surface("mobius", width, height), roomy=True)
        for strand, direction, cell, position in steps:
            spot = canvas.fit(strand, direction, cell, position)
            if not spot or not canvas.admits(strand):
                return None
            canvas = canvas.plus(spot)
        return canvas


def _below_bridge(pier: _Pier) -> int:
    return len(pier.strand.word.answer) - 1 - pier.at_bridge
