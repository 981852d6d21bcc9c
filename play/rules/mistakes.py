"""Where a solver had trouble, as a game's events tell it."""

from collections.abc import Iterable

from play.rules.board import Board
from play.rules.state import Event
from puzzles.grid.surface import Cell

# No other type of event matters here.
TELLING_EVENTS = ("cell_filled", "cell_missed", "cells_revealed", "hint_given")


def troubled_cells(board: Board, events: Iterable[Event]) -> set[Cell]:
    """Those that were ever wrong, or needed a hint or a reveal."""
    squares = []
    for event in events:
        match event["type"]:
            case "cell_filled" | "cell_missed" if event["value"]:
                if not board.is_right((event["row"], event["col"]), event["value"]):
                    squares.append(event)
            case "cells_revealed":
                squares += event["cells"]
            case "hint_given":
                squares.append(event["hint"])
    return {(square["row"], square["col"]) for square in squares}
