"""The state as JSON, so that opening a long game need not replay its whole log.

A checkpoint is only a short cut. When State changes shape, raise FORMAT: games with an older
checkpoint are then rebuilt from their events.
"""

from collections import Counter
from dataclasses import fields
from typing import Any

from play.rules.state import LastChange, Square, State, UndoStep

FORMAT = 1


def dump(state: State) -> dict[str, Any]:
    plain = {field.name: getattr(state, field.name) for field in fields(state)}
    plain["squares"] = list(state.squares.items())
    plain["last_changes"] = list(state.last_changes.items())
    return {"format": FORMAT, "state": plain}


def load(checkpoint: dict[str, Any]) -> State | None:
    if checkpoint.get("format") != FORMAT:
        return None
    plain = checkpoint["state"]
    rebuilt = {
        "squares": {tuple(cell): Square(*square) for cell, square in plain["squares"]},
        "last_changes": {tuple(cell): LastChange(*last) for cell, last in plain["last_changes"]},
        "undo_steps": {
            player: [
                UndoStep(seq, tuple((tuple(cell), Square(*square)) for cell, square in before))
                for seq, before in steps
            ]
            for player, steps in plain["undo_steps"].items()
        },
        "points": Counter(plain["points"]),
    }
    return State(**{**plain, **rebuilt})
