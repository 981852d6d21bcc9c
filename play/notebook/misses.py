"""Which lines of a solved board a player missed, and which they knew."""

from collections.abc import Iterable

from play.rules.board import Board
from play.rules.mistakes import troubled_cells
from play.rules.state import Event, State


def missed_slots(board: Board, events: Iterable[Event], player: str) -> set[int]:
    cells = troubled_cells(board, (event for event in events if event["player"] == player))
    meetings = [set(board.slots_at[cell]) for cell in cells]
    sure = {index for slots in meetings if len(slots) == 1 for index in slots}
    # A miss at a crossing counts against both lines, unless one of them explains it.
    return sure.union(*(slots for slots in meetings if slots.isdisjoint(sure)))


def recalled_slots(board: Board, state: State, player: str) -> set[int]:
    """Those that the player wrote, crossings apart, without the tray."""
    return {
        index
        for index, slot in enumerate(board.slots)
        if index not in state.trays
        if all(
            state.at(cell).player == player
            for cell in slot.cells
            if cell not in board.givens and len(board.slots_at[cell]) == 1
        )
    }
