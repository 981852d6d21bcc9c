"""A game's state as a player may see it."""

from typing import Any

from play.rules import instant
from play.rules.board import Board
from play.rules.state import State
from play.rules.summary import summarise


def snapshot(board: Board, state: State) -> dict[str, Any]:
    view: dict[str, Any] = {
        "type": "snapshot",
        "seq": state.seq,
        "status": "solved" if state.solved else "playing",
        "score": state.score,
        "cells": [
            square.to_json(cell) for cell, square in sorted(state.squares.items()) if square.value
        ],
        "clock": {"elapsed": state.elapsed, "since": state.running_since},
        "checks": state.checks,
        "reveals": state.reveals,
    }
    if board.rules == "instant":
        view |= {
            "reveal_budget": board.reveal_budget,
            "hints": state.hints,
            "hint": state.last_hint,
            "points": dict(state.points),
            "trays": [instant.tray_of(board, index) for index in state.trays],
            "lines": [
                instant.finished_line(board, index)
                for index, slot in enumerate(board.slots)
                if not state.empty_cells(slot.cells)
            ],
        }
    if state.solved:
        view["summary"] = summarise(board, state)
    return view
