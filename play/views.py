"""The pages that a puzzle is played on. Reading one never makes a player or a game."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.visitors import current_player, visitor_of
from play import roster
from play.actions import rooms
from play.actions.games import joined_room, own_game
from play.models import Game
from play.offline.addresses import home_series
from play.page import playing_page
from puzzles.access import find_or_make_daily, find_puzzle, is_maker, room_of_maker
from puzzles.models import Puzzle


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return daily(request, home_series())


@require_safe
def daily(request: HttpRequest, series: str, day: date | None = None) -> HttpResponse:
    found = find_or_make_daily(series, day or timezone.localdate())
    return _own_page(request, found.puzzle, is_today=day is None)


@require_safe
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    found, player = find_puzzle(puzzle_id, visitor_of(request)), current_player(request)
    if found.is_private and not is_maker(player, found) and (code := room_of_maker(player, found)):
        return redirect(reverse("play:game", args=[code], query={"stay": ""}))
    if found.replaced_by and not found.is_private and not (player and own_game(player, found)):
        return redirect(found.replaced_by)
    return _own_page(request, found)


@require_safe
def game(request: HttpRequest, code: str) -> HttpResponse:
    """A game's link is its invitation, and follows the group from puzzle to puzzle."""
    found, player = roster.find_game(code), current_player(request)
    is_member = player is not None and found.members.filter(player=player).exists()
    latest = roster.latest_round(found)
    if latest != found and not (is_member and "stay" in request.GET):
        if not is_member:
            roster.check_open(latest, player)
        return redirect(latest)
    if is_member:
        return playing_page(request, found.puzzle, rooms.arrive(roster.find_member(code, player)))
    roster.check_open(found, player)
    is_split = found.solved_at is None and found.members.exclude(side="").exists()
    return playing_page(request, found.puzzle, None, is_split, invitation=code)


def _own_page(request: HttpRequest, puzzle: Puzzle, **extras: Any) -> HttpResponse:
    player = current_player(request)
    begun: Game | None = own_game(player, puzzle) if player else None
    member = roster.find_member(begun.code, player) if begun else None
    room = joined_room(player, puzzle) if player else None
    joined = room and room.get_absolute_url()
    return playing_page(request, puzzle, member, is_own=True, joined_room=joined, **extras)
