"""The shape of the board: which cell lies next to which. Only this file knows the twist."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lexicon.text.message import Message, gettext_noop
from puzzles.engine.errors import BadRecipe

Cell = tuple[int, int]
TOPOLOGIES = ("mobius", "flat")


@dataclass(frozen=True, slots=True)
class Topology:
    name: str
    width: int
    height: int

    @property
    def wraps(self) -> bool:
        return self.name == "mobius"

    def cells(self) -> list[Cell]:
        """Every cell, in reading order."""
        return [(row, col) for row in range(self.height) for col in range(self.width)]

    def right(self, cell: Cell) -> Cell | None:
        row, col = cell
        if col < self.width - 1:
            return row, col + 1
        return (self.height - 1 - row, 0) if self.wraps else None

    def left(self, cell: Cell) -> Cell | None:
        row, col = cell
        if col > 0:
            return row, col - 1
        return (self.height - 1 - row, self.width - 1) if self.wraps else None

    def down(self, cell: Cell) -> Cell | None:
        row, col = cell
        return (row + 1, col) if row < self.height - 1 else None

    def up(self, cell: Cell) -> Cell | None:
        row, col = cell
        return (row - 1, col) if row > 0 else None

    def loops(self) -> list[tuple[Cell, ...]]:
        """The lines that Across entries follow: closed loops on a strip, rows on a flat board."""
        loops = []
        for row in range((self.height + 1) // 2 if self.wraps else self.height):
            mirrored = self.height - 1 - row
            rows = (row, mirrored) if self.wraps and mirrored != row else (row,)
            loops.append(tuple((r, col) for r in rows for col in range(self.width)))
        return loops

    def columns(self) -> list[tuple[Cell, ...]]:
        return [tuple((row, col) for row in range(self.height)) for col in range(self.width)]

    def crosses_seam(self, cells: tuple[Cell, ...]) -> bool:
        """Whether a run of cells, in reading direction, passes the seam."""
        last = self.width - 1
        return any(here[1] == last and there[1] == 0 for here, there in pairwise(cells))

    def is_connected(self, white: Collection[Cell]) -> bool:
        return bool(white) and len(self._explore(min(white), white)[0]) == len(white)

    def goes_round(self, white: Collection[Cell]) -> bool:
        """Whether a path of white cells circles the whole strip."""
        unseen = set(white)
        while unseen:
            reached, circles = self._explore(min(unseen), white)
            if circles:
                return True
            unseen -= reached.keys()
        return False

    def _explore(self, start: Cell, white: Collection[Cell]) -> tuple[dict[Cell, int], bool]:
        # Unroll the strip: a cell that is reached at two different distances lies on a circuit.
        eastings = {start: 0}
        circles = False
        frontier, steps = [start], _steps(self)
        for cell in frontier:
            for neighbour, step in steps[cell]:
                if neighbour not in white:
                    continue
                if neighbour not in eastings:
                    eastings[neighbour] = eastings[cell] + step
                    frontier.append(neighbour)
                elif eastings[neighbour] != eastings[cell] + step:
                    circles = True
        return eastings, circles


@lru_cache(maxsize=32)
def _steps(board: Topology) -> dict[Cell, list[tuple[Cell, int]]]:
    """Each cell's neighbours, and how far east of it they lie."""
    moves = ((board.right, 1), (board.left, -1), (board.down, 0), (board.up, 0))
    return {
        cell: [(neighbour, step) for move, step in moves if (neighbour := move(cell))]
        for cell in board.cells()
    }


def topology(name: str, width: int, height: int) -> Topology:
    if name not in TOPOLOGIES:
        raise BadRecipe.not_one_of("topology", TOPOLOGIES)
    for parameter, size in (("width", width), ("height", height)):
        if size < 1:
            template = gettext_noop("%(parameter)s must be at least 1.")
            raise BadRecipe(Message(template, {"parameter": parameter}), parameter)
    return Topology(name, width, height)
