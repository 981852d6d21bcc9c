"""What the adapter asks of the database. All of it runs on the writer's thread."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils import timezone

from play import clock, log, roster, sides
from play.actions.moves import MoveLog
from play.adapters.websocket import limits
from play.adapters.websocket.admission import Ticket
from play.adapters.websocket.client import encode
from play.models import Game, Member

# A move marks its game as attended, so a game that is being played needs no other write.
FRESHLY_ATTENDED_MS = 3000


class Welcome(NamedTuple):
    seq: int
    first_frame: str
    revision: int
    room_frame: str


class Progress(NamedTuple):
    seq: int
    revision: int
    is_unmarked: bool  # under way, and not lately marked as attended


def welcome(move_log: MoveLog, ticket: Ticket) -> Welcome | None:
    """A socket's first messages, unless its player has lost their place since it was admitted."""
    game = Game.objects.filter(pk=ticket.game_id).first()
    if game is None:
        return None
    room = roster.room_message(game)
    if not any(each["id"] == ticket.handle and not each["removed"] for each in room["players"]):
        return None
    live = move_log.attend(game.pk)
    seq = live.state.seq
    if not (first := _missed_events(ticket, seq)):
        hidden = sides.hidden_from(ticket.player_id, game.puzzle, game.pk)
        first = encode(log.full_snapshot(game.puzzle, live.board, live.state, hidden))
    return Welcome(seq, first, game.revision, encode({**room, "you": ticket.handle}))


def current_room(game_id: int) -> tuple[int, dict[str, Any]] | None:
    game = Game.objects.filter(pk=game_id).first()
    return (game.revision, roster.room_message(game)) if game else None


def progress_of(game_ids: Collection[int]) -> dict[int, Progress]:
    """Where these games stand, less those that are gone."""
    games = Game.objects.filter(pk__in=game_ids, puzzle__taken_down=False)
    rows = games.values_list("pk", "seq", "revision", "attended", "solved_at")
    stale = clock.now_ms() - FRESHLY_ATTENDED_MS
    return {
        pk: Progress(seq, revision, attended < stale and not solved)
        for pk, seq, revision, attended, solved in rows
    }


def with_a_place(tickets: Collection[Ticket]) -> list[Ticket]:
    members = set(
        Member.objects.filter(pk__in=[ticket.member_id for ticket in tickets], removed=False)
        .filter(Q(player__user=None) | Q(player__user__is_active=True))
        .values_list("pk", "player_id")
    )
    return [ticket for ticket in tickets if (ticket.member_id, ticket.player_id) in members]


def with_a_session(tickets: Collection[Ticket]) -> list[Ticket]:
    sessions = set(
        Session.objects.filter(
            pk__in=[ticket.session_key for ticket in tickets], expire_date__gt=timezone.now()
        ).values_list("pk", flat=True)
    )
    return [ticket for ticket in tickets if ticket.session_key in sessions]


def _missed_events(ticket: Ticket, seq: int) -> str | None:
    """The frame that takes a client from `since` to `seq`, unless it needs a snapshot."""
    since, heard = ticket.since, ticket.heard
    if since is None or not 0 <= seq - since <= limits.MAX_CATCH_UP_EVENTS:
        return None
    events = log.page_of_events(ticket.game_id, max(since - 1, 0)) if seq else []
    # After a restore, the event that bears its last number may be newer than all that it heard.
    if since and heard is not None and events[0]["at"] > heard:
        return None
    missed = [event for event in events if since < event["seq"] <= seq]
    return encode({"type": "events", "events": missed}) if len(missed) == seq - since else None
