"""A game at one moment. Only `events.record` changes it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from play.rules.board import Board, Cell

Event = dict[str, Any]


class Square(NamedTuple):
    """What a cell holds."""

    value: str = ""
    player: str = ""
    pencil: bool = False
    mark: str = ""  # given, revealed, right or wrong
    version: int = 0  # the seq that wrote it, by which undo knows that it is still its own

    @property
    def locked(self) -> bool:
        return self.mark in ("given", "revealed", "right")

    def to_json(self, cell: Cell) -> dict[str, Any]:
        extras = {"player": self.player, "pencil": self.pencil, "mark": self.mark}
        shown = {name: value for name, value in extras.items() if value}
        return {"row": cell[0], "col": cell[1], "value": self.value, **shown}


EMPTY = Square()


class LastChange(NamedTuple):
    player: str
    seq: int
    seq_by_another: int  # the last change by anyone but `player`


class UndoStep(NamedTuple):
    seq: int
    before: tuple[tuple[Cell, Square], ...]


@dataclass(slots=True)
class State:
    running_since: int | None  # server time in ms, or None while the clock stands
    elapsed: int = 0  # ms on the clock before `running_since`
    seq: int = 0
    solved: bool = False
    squares: dict[Cell, Square] = field(default_factory=dict)
    last_changes: dict[Cell, LastChange] = field(default_factory=dict)
    undo_steps: dict[str, list[UndoStep]] = field(default_factory=dict)
    checks: int = 0
    reveals: int = 0  # cells revealed

    # Instant rules only.
    score: int = 0
    misses: int = 0
    points: Counter[str] = field(default_factory=Counter)
    streaks: dict[str, int] = field(default_factory=dict)
    hints: int = 0
    last_hint: dict[str, Any] | None = None
    trays: list[int] = field(default_factory=list)  # slots whose tray was opened

    def at(self, cell: Cell) -> Square:
        return self.squares.get(cell, EMPTY)

    def elapsed_at(self, now: int) -> int:
        running = 0 if self.running_since is None else max(0, now - self.running_since)
        return self.elapsed + running

    def changed_by_another(self, cell: Cell, player: str, since: int | None) -> bool:
        change = self.last_changes.get(cell)
        if since is None or change is None:
            return False
        return (change.seq_by_another if change.player == player else change.seq) > since

    def empty_cells(self, cells: tuple[Cell, ...]) -> list[Cell]:
        return [cell for cell in cells if not self.at(cell).value]


def new_state(board: Board, started: int | None) -> State:
    givens = {cell: Square(board.solution[cell], mark="given") for cell in sorted(board.givens)}
    return State(running_since=started, squares=givens)
