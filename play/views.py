"""The pages that a puzzle is played on. Reading one never makes a player or a game."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.preferences import preferences_of
from accounts.visitors import current_player
from play import log, roster
from play.actions.games import own_game
from play.models import Game, Member
from play.rules.state import new_state
from puzzles.access import daily_of, find_daily, find_puzzle
from puzzles.models import Puzzle, Series


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return daily(request, Series.WORDS)


@require_safe
def daily(request: HttpRequest, series: str, day: date | None = None) -> HttpResponse:
    found = find_daily(series, day or timezone.localdate())
    return _own_page(request, found.puzzle, is_today=day is None)


@require_safe
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    return _own_page(request, find_puzzle(puzzle_id, request.user))


@require_safe
def game(request: HttpRequest, code: str) -> HttpResponse:
    """A game's link is its invitation, and follows the group from puzzle to puzzle."""
    found, player = roster.find_game(code), current_player(request)
    is_member = player is not None and found.members.filter(player=player).exists()
    latest = roster.latest_round(found)
    if latest != found and not (is_member and "stay" in request.GET):
        if not is_member:
            roster.check_open(latest)
        return redirect(latest)
    if is_member:
        return _page(request, found.puzzle, roster.find_member(code, player))
    roster.check_open(found)
    return _page(request, found.puzzle, None, invitation=code)


def _own_page(request: HttpRequest, puzzle: Puzzle, **extras: Any) -> HttpResponse:
    player = current_player(request)
    begun: Game | None = own_game(player, puzzle) if player else None
    member = roster.find_member(begun.code, player) if begun else None
    return _page(request, puzzle, member, **extras)


@cache_control(private=True, no_cache=True)
def _page(
    request: HttpRequest, puzzle: Puzzle, member: Member | None, **extras: Any
) -> HttpResponse:
    if member:
        game_view = log.member_view(member)
    else:
        board = log.board_of(puzzle)
        unstarted = new_state(board, started=None)
        game_view = {"code": None, "snapshot": log.full_snapshot(puzzle, board, unstarted)}
    found_daily = daily_of(puzzle)
    page = {
        **game_view,
        **extras,
        "date": found_daily and found_daily.date,
        "time_zone": timezone.get_current_timezone_name(),
        "preferences": preferences_of(current_player(request)),
    }
    get_token(request)  # sets the CSRF cookie
    context = {"page": page, "puzzle": puzzle, "daily": found_daily}
    return render(request, "play/puzzle.html", context)
