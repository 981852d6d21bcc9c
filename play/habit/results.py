"""Every change to results and rankings."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import F, Q, QuerySet

from accounts.models import Player
from accounts.preferences import is_listed
from play import clock
from play.habit.durations import band_of
from play.habit.models import Entry, Result, Tally
from play.models import Game, Member
from play.rules.board import Board
from play.rules.state import State
from puzzles.models import Daily


def record_solve(game: Game, board: Board, state: State) -> None:
    """Give everyone in a solved daily their result, and the game its place if it has earned one."""
    daily = Daily.objects.filter(puzzle_id=game.puzzle_id).first()
    if daily is None or game.solved_at is None:
        return
    seats = list(game.members.select_related("player"))
    writers = {change.player for change in state.last_changes.values()}
    solvers = [seat for seat in seats if not seat.removed or seat.handle in writers]
    repeaters = _repeaters(game, solvers)
    classic = board.rules == "classic"
    outcome = {
        "game": game,
        "together": len(seats) > 1,
        "milliseconds": max(0, clock.to_ms(game.solved_at) - clock.to_ms(game.created_at)),
        "score": 0 if classic else state.score,
    }
    helped = classic and bool(state.checks or state.reveals)
    results = Result.objects.bulk_create(
        Result(
            player=seat.player,
            series=daily.series,
            date=daily.date,
            on_the_day=_local(game.solved_at, seat).date() == daily.date,
            first_attempt=seat.player_id not in repeaters,
            helped=helped,
            **outcome,
        )
        for seat in solvers
        if seat.player and not seat.removed
    )
    if not helped and not repeaters and any(result.on_the_day for result in results):
        listed = any(is_listed(result.player.preferences) for result in results)
        entry = Entry.objects.create(puzzle_id=game.puzzle_id, listed=listed, **outcome)
        if listed:
            _count(entry, +1)


def _local(moment: datetime, seat: Member) -> datetime:
    return moment.astimezone(ZoneInfo(seat.time_zone))


def _repeaters(game: Game, seats: Sequence[Member]) -> set[int]:
    """The players who met this puzzle in another game: before this one, or alongside it."""
    joined = {seat.player_id: seat.joined_at for seat in seats if seat.player_id}
    elsewhere = Member.objects.filter(player__in=joined, game__puzzle_id=game.puzzle_id)
    return {
        player_id
        for player_id, joined_at, mode, seq in elsewhere.exclude(game=game).values_list(
            "player_id", "joined_at", "game__mode", "game__seq"
        )
        if joined_at <= joined[player_id] or mode == Game.Mode.COOP or seq > 0
    }


@transaction.atomic
def set_removed(entries: QuerySet[Entry], removed: bool) -> int:
    """A curator's removal of entries from their rankings, or the undoing of it."""
    chosen = Entry.objects.filter(pk__in=list(entries.values_list("pk", flat=True)))
    changed = chosen.update(removed=removed)
    relist(chosen.values_list("game_id", flat=True))
    return changed


def relist_player(player: Player) -> None:
    relist(player.results.values_list("game_id", flat=True))


@transaction.atomic
def relist(game_ids: Iterable[int | None]) -> None:
    """List or unlist these games' entries, as their players and the curators now wish."""
    games = Q(game_id__in=game_ids)
    wishes = Result.objects.filter(games).values_list("game_id", "player__preferences")
    willing = {game_id for game_id, preferences in wishes if is_listed(preferences)}
    for entry in Entry.objects.select_for_update().filter(games).order_by("pk"):
        listed = entry.game_id in willing and not entry.removed
        if listed != entry.listed:
            entry.listed = listed
            entry.save(update_fields=["listed"])
            _count(entry, +1 if listed else -1)


def discount(entry: Entry) -> None:
    """Take a deleted entry out of its tally."""
    if entry.listed:
        _count(entry, -1)


def _count(entry: Entry, change: int) -> None:
    key = {
        "puzzle_id": entry.puzzle_id,
        "together": entry.together,
        "band": band_of(entry.milliseconds),
        "score": entry.score,
    }
    if change > 0:
        Tally.objects.bulk_create([Tally(**key)], ignore_conflicts=True)
    Tally.objects.filter(**key).update(entries=F("entries") + change)
