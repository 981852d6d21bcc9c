"""What the hub asks of the database. All of it runs on the writer's thread."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils import timezone

from play import log, roster
from play.actions.moves import Scorer, mark_attended
from play.adapters.websocket import limits
from play.adapters.websocket.admission import Ticket
from play.models import Game, Member

T = TypeVar("T")

IDS_PER_QUERY = 500


class Welcome(NamedTuple):
    seq: int
    first_message: dict[str, Any]
    revision: int
    room_message: dict[str, Any]


class Survey(NamedTuple):
    progress: dict[int, tuple[int, int]]  # each game's seq and revision
    lapsed: set[Ticket]


def welcome(scorer: Scorer, ticket: Ticket) -> Welcome:
    live = scorer.attend(ticket.game_id)
    game = Game.objects.defer("checkpoint").get(pk=ticket.game_id)
    seq = live.state.seq
    if ticket.since is not None and 0 <= seq - ticket.since <= limits.MAX_CATCH_UP_EVENTS:
        missed = log.events_since(game.pk, ticket.since, seq - ticket.since)
        first: dict[str, Any] = {"type": "events", "events": missed}
    else:
        first = log.full_snapshot(game.puzzle, live.board, live.state)
    return Welcome(seq, first, game.revision, {**roster.room_message(game), "you": ticket.handle})


def current_room(game_id: int) -> tuple[int, dict[str, Any]]:
    game = Game.objects.defer("checkpoint").get(pk=game_id)
    return game.revision, roster.room_message(game)


def survey(tickets: Collection[Ticket]) -> Survey:
    """Where the open games stand, and whose right to be in them has ended."""
    progress: dict[int, tuple[int, int]] = {}
    for game_ids in _chunks(sorted({ticket.game_id for ticket in tickets})):
        mark_attended(game_ids)
        games = Game.objects.filter(pk__in=game_ids, puzzle__taken_down=False)
        progress |= {pk: (seq, rev) for pk, seq, rev in games.values_list("pk", "seq", "revision")}

    lapsed = set()
    for chunk in _chunks(list(tickets)):
        members = set(
            Member.objects.filter(pk__in=[ticket.member_id for ticket in chunk], removed=False)
            .filter(Q(player__user=None) | Q(player__user__is_active=True))
            .values_list("pk", "player_id")
        )
        sessions = set(
            Session.objects.filter(
                pk__in=[ticket.session_key for ticket in chunk], expire_date__gt=timezone.now()
            ).values_list("pk", flat=True)
        )
        lapsed |= {
            ticket
            for ticket in chunk
            if (ticket.member_id, ticket.player_id) not in members
            or ticket.session_key not in sessions
            or ticket.game_id not in progress
        }
    return Survey(progress, lapsed)


def _chunks(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + IDS_PER_QUERY] for start in range(0, len(items), IDS_PER_QUERY))
