"""Applies moves: lock the games, ask the rules, append the events, commit, announce.

The SQL is by hand because every keystroke passes through here, and the ORM would spend more on
building these statements than the database spends on running them.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db import connection, transaction

from play import clock
from play.bus import EventsCommitted, bus
from play.log import LiveGame
from play.models import Game, IdleMove
from play.open_games import OpenGames, checkpoint_interval
from play.rules import checkpoint, referee
from play.rules.moves import Move
from play.rules.rejections import FOR_NOW, Rejected
from play.rules.state import Event
from play.signals import game_solved


class Submission(NamedTuple):
    game_id: int
    handle: str
    move: Move

    @property
    def key(self) -> str:
        return f"{self.game_id}:{self.handle}:{self.move.id}"


# None: its events answer it. A number: accepted at that seq, with no new event.
Outcome = int | Rejected | None
EventRow = tuple[int, int, str | None, Event]  # game, seq, move key, event


class MoveLog:
    """Writes moves to the log. One thread uses each."""

    def __init__(self) -> None:
        self._games = OpenGames()

    def commit(self, submissions: Sequence[Submission]) -> list[Outcome]:
        """Apply moves, of any games, in one transaction."""
        return self._transact({each.game_id for each in submissions}, submissions)

    def attend(self, game_id: int) -> LiveGame:
        """Bring a game up to date for someone who is arriving."""
        game = Game.objects.values_list("seq", "attended").get(pk=game_id)
        live = self._games.current(game_id, game[0])
        if live.state.running_since is not None and clock.now_ms() - game[1] > clock.ABSENCE_MS:
            self._transact({game_id}, [])
        return live

    def _transact(self, game_ids: set[int], submissions: Sequence[Submission]) -> list[Outcome]:
        try:
            with transaction.atomic():
                outcomes, rows = self._apply(game_ids, submissions)
        except BaseException:
            # These states ran ahead of a transaction that did not happen.
            for game_id in game_ids:
                self._games.forget(game_id)
            raise
        by_game: dict[int, list[Event]] = {}
        for game_id, _seq, _key, event in rows:
            by_game.setdefault(game_id, []).append(event)
        if by_game:
            bus.emit(EventsCommitted(list(by_game.items())))
        return outcomes

    def _apply(
        self, game_ids: set[int], submissions: Sequence[Submission]
    ) -> tuple[list[Outcome], list[EventRow]]:
        locked = _lock_games(game_ids)
        now = clock.now_ms()
        games = {pk: self._games.current(pk, seq) for pk, (seq, _, _) in locked.items()}
        rows: list[EventRow] = [
            (game_id, event["seq"], None, event)
            for game_id, (_, attended, _) in locked.items()
            if now - attended > clock.ABSENCE_MS
            for event in referee.stop_clock(games[game_id].state, attended)
        ]
        keys = [submission.key for submission in submissions]
        known = _known_moves(keys)
        idle: list[IdleMove] = []

        def note_idle(key: str, game: LiveGame, reason: str = "") -> None:
            known[key] = Rejected(reason) if reason else game.state.seq
            idle.append(
                IdleMove(move_key=key, game_id=game.id, seq=game.state.seq, rejected_as=reason)
            )

        def judge(key: str, game_id: int, handle: str, move: Move) -> Outcome:
            if key in known:
                return known[key]
            if game_id not in games:
                return Rejected("game_over")
            game = games[game_id]
            try:
                events = referee.apply(game.board, game.state, move, handle, now)
            except Rejected as rejection:
                # Judged again, a copy could overwrite what its player has typed since.
                if rejection.reason in FOR_NOW:
                    note_idle(key, game, rejection.reason)
                return rejection
            if not events:
                note_idle(key, game)
                return game.state.seq
            known[key] = events[0]["seq"]
            rows.extend((game_id, e["seq"], key if e is events[0] else None, e) for e in events)
            return None

        outcomes = [judge(key, *each) for key, each in zip(keys, submissions, strict=True)]
        _append_events(rows, now)
        note_filled([games[pk] for pk in {row[0] for row in rows} if locked[pk][2]])
        if idle:
            IdleMove.objects.bulk_create(idle)
        _keep_up(games.values(), now)
        return outcomes, rows


def mark_attended(game_ids: Collection[int]) -> None:
    """Record that these games are open on someone's screen, so their clocks run on."""
    now = clock.now_ms()
    with transaction.atomic():
        _lock_games(game_ids)
        Game.objects.filter(pk__in=game_ids, solved_at=None).update(attended=now)


def _keep_up(games: Collection[LiveGame], now: int) -> None:
    """Write each ending, and the checkpoint that is most overdue: many at once would be a stall."""
    for live in games:
        if live.state.solved and live.state.seq > live.checkpoint_seq:
            _store_checkpoint(live)
            solved = Game.objects.filter(pk=live.id)
            if solved.filter(solved_at=None).update(solved_at=clock.from_ms(now)):
                game_solved.send(Game, game=solved.get(), board=live.board, state=live.state)
    latest = max(games, key=_overdue_by, default=None)
    if latest and _overdue_by(latest) >= 0:
        _store_checkpoint(latest)


def _overdue_by(live: LiveGame) -> int:
    return live.state.seq - live.checkpoint_seq - checkpoint_interval(live)


def _store_checkpoint(live: LiveGame) -> None:
    _run(
        "INSERT INTO play_checkpoint (game_id, data) VALUES (%s,%s) "
        "ON CONFLICT (game_id) DO UPDATE SET data = excluded.data",
        [live.id, _encode(checkpoint.dump(live.state))],
    )
    live.checkpoint_seq = live.state.seq


def _lock_games(game_ids: Collection[int]) -> dict[int, tuple[int, int, str]]:
    """Lock games in ID order, so that processes never deadlock."""
    # SQLite has no row locks: its IMMEDIATE transaction already holds the whole database.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    rows = _run(
        f"SELECT id, seq, attended, group_help FROM play_game WHERE id IN ({_marks(game_ids)}) "
        f"ORDER BY id{lock}",
        list(game_ids),
    )
    return {pk: (seq, attended, group_help) for pk, seq, attended, group_help in rows}


def _known_moves(keys: Sequence[str]) -> dict[str, int | Rejected]:
    """How each of these moves was answered before, if it was."""
    if not keys:
        return {}
    lookups = (
        f"SELECT move_key, seq, {reason} FROM {table} WHERE move_key IN ({_marks(keys)})"
        for table, reason in (("play_event", "''"), ("play_idlemove", "rejected_as"))
    )
    rows = _run(" UNION ALL ".join(lookups), [*keys, *keys])
    return {key: Rejected(reason) if reason else seq for key, seq, reason in rows}


def _append_events(rows: Sequence[EventRow], now: int) -> None:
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


def note_filled(games: Sequence[LiveGame]) -> None:
    """So that a group's live board need not replay its games."""
    values: list[object] = []
    for live in games:
        cells = (cell for cell in live.board.solution if cell not in live.board.givens)
        values += (live.id, "".join(["1" if live.state.at(cell).value else "0" for cell in cells]))
    if games:
        _run(
            f"UPDATE play_game SET filled = CASE id {'WHEN %s THEN %s ' * len(games)}"
            f"END WHERE id IN ({_marks(games)})",
            [*values, *(live.id for live in games)],
        )


_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def _marks(values: Collection[object]) -> str:
    return ",".join(["%s"] * len(values))


def _run(sql: str, values: list[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []
