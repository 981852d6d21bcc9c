"""Who is in a room and where their cursors are. Nothing here is stored."""

from typing import Any

Cursor = dict[str, Any] | None
Cursors = dict[str, Cursor]

# Processes report every few seconds. One that has been silent for this long has died.
EXPIRY_SECONDS = 12.0


class Presence:
    def __init__(self) -> None:
        self._reports: dict[str, tuple[float, Cursors]] = {}
        self._shown: Cursors = {}

    def report(self, process: str, cursors: Cursors, now: float) -> None:
        self._reports[process] = (now, cursors)

    def changes(self, now: float) -> dict[str, Any] | None:
        """The message that brings a room up to date, if anything has changed."""
        self._reports = {
            process: report
            for process, report in self._reports.items()
            if now - report[0] < EXPIRY_SECONDS
        }
        current: Cursors = {}
        for _at, cursors in self._reports.values():
            current |= {who: cursor or current.get(who) for who, cursor in cursors.items()}
        before, self._shown = self._shown, current
        moved = [cursor for who, cursor in current.items() if cursor and cursor != before.get(who)]
        if current.keys() != before.keys():
            return {"type": "presence", "here": sorted(current), "cursors": moved}
        return {"type": "presence", "cursors": moved} if moved else None

    def everything(self) -> dict[str, Any]:
        cursors = [cursor for cursor in self._shown.values() if cursor]
        return {"type": "presence", "here": sorted(self._shown), "cursors": cursors}
