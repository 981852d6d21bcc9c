"""Reads a game back from its checkpoint and its events."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from play import clock, roster, sides
from play.groups.models import Help
from play.models import Checkpoint, Event, Game, Member
from play.rules import checkpoint
from play.rules.board import Board, RuleSet, read_board
from play.rules.events import record
from play.rules.snapshot import snapshot
from play.rules.state import State, new_state
from puzzles.models import Puzzle

# An event that clears a large grid weighs a hundred times what a letter does.
PAGE_BYTES = 512 * 1024
EVENTS_PER_QUERY = 250


@dataclass(slots=True)
class LiveGame:
    id: int
    board: Board
    state: State
    checkpoint_seq: int

    def catch_up(self) -> None:
        for event in events_since(self.id, self.state.seq):
            record(self.state, event)


def rules_of(puzzle: Puzzle) -> RuleSet:
    # Judging each character at once would let a pupil try their way to the key.
    return "instant" if puzzle.kind != "words" and puzzle.reveals_allowed else "classic"


def board_of(puzzle: Puzzle, game: Game | None = None) -> Board:
    board = read_board(
        puzzle.document, rules_of(puzzle), puzzle.reveals_allowed, not puzzle.is_generated
    )
    return replace(board, checks_allowed=True) if game and game.group_help == Help.CHECKS else board


def open_game(game: Game, board: Board | None = None) -> LiveGame:
    """Give `board` if it is at hand: it is slow to build."""
    board = board or board_of(game.puzzle, game)
    stored = Checkpoint.objects.filter(game=game).values_list("data", flat=True).first()
    live = _at_checkpoint(game, board, stored)
    if live.state.seq < game.seq:
        live.catch_up()
    return live


def open_games(games: Iterable[Game], board: Board) -> dict[int, LiveGame]:
    """A group's games of one puzzle, by ID, in two queries."""
    games = list(games)
    stored = dict(Checkpoint.objects.filter(game__in=games).values_list("game", "data"))
    opened = {game.pk: _at_checkpoint(game, board, stored.get(game.pk)) for game in games}
    unread = Q(game__in=())
    for game in games:
        if (seq := opened[game.pk].state.seq) < game.seq:
            unread |= Q(game=game, seq__gt=seq)
    for game_id, event in Event.objects.filter(unread).order_by("seq").values_list("game", "data"):
        record(opened[game_id].state, event)
    return opened


def _at_checkpoint(game: Game, board: Board, stored: dict[str, Any] | None) -> LiveGame:
    state = checkpoint.load(stored or {}) or new_state(board, clock.to_ms(game.created_at))
    return LiveGame(game.pk, board, state, state.seq)


def events_since(game_id: int, seq: int) -> Iterator[dict[str, Any]]:
    return map(json.loads, _stored_events(game_id, seq))


def page_of_events(game_id: int, seq: int) -> list[dict[str, Any]]:
    """The next events: at least one, and no more once they weigh `PAGE_BYTES`."""
    page, size = [], 0
    for text in _stored_events(game_id, seq):
        page.append(json.loads(text))
        if (size := size + len(text)) >= PAGE_BYTES:
            break
    return page


def _stored_events(game_id: int, seq: int) -> Iterator[str]:
    events = Event.objects.filter(game_id=game_id).order_by("seq")
    texts = events.values_list(Cast("data", TextField()), flat=True)
    while chunk := list(texts.filter(seq__gt=seq)[:EVENTS_PER_QUERY]):
        yield from chunk
        if len(chunk) < EVENTS_PER_QUERY:
            return
        seq += len(chunk)


def full_snapshot(
    puzzle: Puzzle, board: Board, state: State, hidden: Collection[str] = ()
) -> dict[str, Any]:
    """The snapshot message: all that a page needs to draw the game, less `hidden` directions."""
    view = {"rules": board.rules, "puzzle": puzzle.player_view(hidden), "now": clock.now_ms()}
    return snapshot(board, state) | view


def member_view(member: Member, board: Board | None = None) -> dict[str, Any]:
    """What a socket would first be told, for a page or a program that has none yet."""
    game = member.game
    live = open_game(game, board)
    if clock.now_ms() - game.attended > clock.ABSENCE_MS:
        # The next writer will log this; until then, show the clock as it will be.
        live.state.elapsed, live.state.running_since = live.state.elapsed_at(game.attended), None
    hidden = sides.hidden_from(member.player_id, game.puzzle, game.pk)
    return {
        "code": game.code,
        "snapshot": full_snapshot(game.puzzle, live.board, live.state, hidden),
        "room": {**roster.room_message(game), "you": member.handle},
    }
