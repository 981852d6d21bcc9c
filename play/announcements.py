"""What travels on the MessageBus. Fields are plain data, so that Redis can carry them."""

from dataclasses import dataclass
from typing import Any, get_args


@dataclass(frozen=True, slots=True)
class EventsCommitted:
    """One transaction's events: for each game's ID, its new events in order."""

    games: list[tuple[int, list[dict[str, Any]]]]


@dataclass(frozen=True, slots=True)
class RoomChanged:
    """A stored change beside the grid: who is in the room, its lock, its chat."""

    game_id: int
    revision: int
    message: dict[str, Any]


@dataclass(frozen=True, slots=True)
class AccessChanged:
    """A player's sockets must be admitted afresh: in one game, or in all of them."""

    player_id: int
    game_id: int | None = None


@dataclass(frozen=True, slots=True)
class PresenceReported:
    """Who one process has in some rooms, and where their cursors are (None: not yet known)."""

    process: str
    rooms: list[tuple[int, dict[str, dict[str, Any] | None]]]
    wants_reply: bool = False


@dataclass(frozen=True, slots=True)
class Pointed:
    game_id: int
    message: dict[str, Any]


Announcement = EventsCommitted | RoomChanged | AccessChanged | PresenceReported | Pointed
KINDS: tuple[type[Announcement], ...] = get_args(Announcement)
