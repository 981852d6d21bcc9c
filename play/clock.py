"""The server's time as the rules and the wire count it: whole milliseconds since 1970."""

from datetime import UTC, datetime

from django.utils import timezone

# Open games are marked every few seconds. After this long unmarked, everyone had left.
ABSENCE_MS = 20_000


def to_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def from_ms(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)


def now_ms() -> int:
    return to_ms(timezone.now())
