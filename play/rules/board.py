"""What the rules need to know of a puzzle. It never changes during a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from lexicon.text.normalise import normalise_answer

Cell = tuple[int, int]
RuleSet = Literal["classic", "instant"]

BLOCK = "#"
REVEALS_BY_LEVEL = {"beginner": 6, "intermediate": 4, "challenge": 2}


@dataclass(frozen=True, slots=True)
class Slot:
    number: int
    direction: str
    cells: tuple[Cell, ...]
    source: Mapping[str, Any]  # where a poem's line comes from, with its readings and decoys


@dataclass(frozen=True, slots=True)
class Board:
    width: int
    height: int
    solution: Mapping[Cell, str]
    givens: frozenset[Cell]
    slots: tuple[Slot, ...]
    slots_at: Mapping[Cell, tuple[int, ...]]  # indexes into `slots`
    rules: RuleSet
    level: str
    reveals_allowed: bool
    keeps_accents: bool
    is_ascii: bool

    @property
    def reveal_budget(self) -> int:
        """How many characters hints may give away under instant rules."""
        return REVEALS_BY_LEVEL[self.level] if self.reveals_allowed else 0

    def slot_index(self, cell: Cell, direction: str) -> int:
        """The slot through a cell in that direction, or else the only one that it has."""
        indexes = self.slots_at[cell]
        return next((i for i in indexes if self.slots[i].direction == direction), indexes[0])


def read_board(puzzle: Mapping[str, Any], rules: RuleSet, reveals_allowed: bool = True) -> Board:
    """Make a board from puzzle JSON."""
    solution = {
        (row, col): letter
        for row, letters in enumerate(puzzle["grid"])
        for col, letter in enumerate(letters)
        if letter != BLOCK
    }
    slots = tuple(
        Slot(
            slot["number"],
            slot["direction"],
            tuple((row, col) for row, col in slot["cells"]),
            slot.get("source") or {},
        )
        for slot in puzzle["slots"]
    )
    slots_at: dict[Cell, tuple[int, ...]] = {}
    for index, slot in enumerate(slots):
        for cell in slot.cells:
            slots_at[cell] = (*slots_at.get(cell, ()), index)
    letters = set(solution.values())
    return Board(
        width=len(puzzle["grid"][0]),
        height=len(puzzle["grid"]),
        solution=solution,
        givens=frozenset((row, col) for row, col in puzzle["givens"]),
        slots=slots,
        slots_at=slots_at,
        rules=rules,
        level=puzzle["params"].get("level") or "intermediate",
        reveals_allowed=reveals_allowed,
        keeps_accents=any(normalise_answer(letter) != letter for letter in letters),
        is_ascii=all(letter.isascii() for letter in letters),
    )
