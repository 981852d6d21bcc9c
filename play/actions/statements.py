"""The SQL of a batch of moves.

Every keystroke passes through here, and the ORM would spend more on building these statements
than the database spends on running them. Each is one statement, whatever the batch's size.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection

EventRow = tuple[int, int, str | None, dict[str, Any]]  # game, seq, move key, event


def lock_games(game_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """Lock games in ID order, so that processes never deadlock. Gives each (seq, attended)."""
    # SQLite has no row locks: its IMMEDIATE transaction already holds the whole database.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    rows = _run(
        f"SELECT id, seq, attended FROM play_game WHERE id IN ({_marks(game_ids)}) "
        f"ORDER BY id{lock}",
        list(game_ids),
    )
    return {game_id: (seq, attended) for game_id, seq, attended in rows}


def known_moves(keys: Sequence[str]) -> dict[str, int]:
    """The seq at which each of these moves was answered before, if it was."""
    if not keys:
        return {}
    lookups = (
        f"SELECT move_key, seq FROM {table} WHERE move_key IN ({_marks(keys)})"
        for table in ("play_event", "play_idlemove")
    )
    return dict(_run(" UNION ALL ".join(lookups), [*keys, *keys]))


def append_events(rows: Sequence[EventRow], now: int) -> None:
    if not rows:
        return
    values: list[object] = []
    last_seqs = {}
    for game_id, seq, move_key, event in rows:
        values += (game_id, seq, move_key, _encode(event))
        last_seqs[game_id] = seq
    _run(
        "INSERT INTO play_event (game_id, seq, move_key, data) VALUES "
        + ",".join(["(%s,%s,%s,%s)"] * len(rows)),
        values,
    )
    _run(
        f"UPDATE play_game SET attended = %s, seq = CASE id {'WHEN %s THEN %s ' * len(last_seqs)}"
        f"END WHERE id IN ({_marks(last_seqs)})",
        [now, *(number for pair in last_seqs.items() for number in pair), *last_seqs],
    )


def store_checkpoint(game_id: int, checkpoint: dict[str, Any]) -> None:
    _run(
        "INSERT INTO play_checkpoint (game_id, data) VALUES (%s,%s) "
        "ON CONFLICT (game_id) DO UPDATE SET data = excluded.data",
        [game_id, _encode(checkpoint)],
    )


_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def _marks(values: Collection[object]) -> str:
    return ",".join(["%s"] * len(values))


def _run(sql: str, values: list[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []
