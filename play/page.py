"""The playing page, with all that its scripts need to draw the game before a socket opens."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language

from accounts.preferences import preferences_of
from accounts.visitors import current_player
from lexicon.text.chinese import has_chinese
from play import log
from play.groups.models import Assignment
from play.models import Member
from play.offline.addresses import own_addresses
from play.rules.state import new_state
from play.scripts import modules_of, playing_catalog
from puzzles.access import daily_of, hidden_clues, is_maker, may_look_up_words
from puzzles.grid.surface import DIRECTIONS, Surface
from puzzles.joins import SURFACES, explain
from puzzles.making.forms import LEVEL_NAMES
from puzzles.models import Puzzle


def playing_page(
    request: HttpRequest,
    puzzle: Puzzle,
    member: Member | None,
    is_split: bool = False,
    **extras: object,
) -> HttpResponse:
    game = member.game if member else None
    board, daily, document = log.board_of(puzzle, game), daily_of(puzzle), puzzle.document
    if member:
        game_view = log.member_view(member, board)
    else:
        unstarted = new_state(board, started=None)
        # Whoever is invited to a room that has split its clues has no side yet.
        hidden = DIRECTIONS if is_split else hidden_clues(current_player(request), puzzle)
        game_view = {"code": None, "snapshot": log.full_snapshot(puzzle, board, unstarted, hidden)}
    page = {
        **game_view,
        **extras,
        "date": daily and daily.date,
        "series": daily and daily.series,
        "addresses": own_addresses(puzzle, daily) if extras.get("is_own") else None,
        "dated_url": daily and daily.get_absolute_url(),
        "language": "zh-Hans"
        if puzzle.kind != "words" or has_chinese("".join(document.grid))
        else "en",
        "alphabet": {
            "isAscii": board.is_ascii,
            "keepsAccents": board.keeps_accents,
            "isFreeForm": board.is_free_form,
        },
        "reveals_allowed": puzzle.reveals_allowed,
        "checks_allowed": board.checks_allowed,
        "may_look_up_words": may_look_up_words(puzzle),
    }
    rules_script = ["play/js/panels/instant.js"] if board.rules == "instant" else []
    context = {
        "modules": modules_of("play/js/main.js", *rules_script),
        "puzzle": puzzle,
        "document": document,
        "level": dict(LEVEL_NAMES).get(document.params().get("level", "")),
        "daily": daily,
        "longest_clue": max(len(entry.clue) for entry in document.entries),
        "assignment": game
        and game.group_help
        and Assignment.objects.filter(attempts__game=game).first(),
        "is_maker": is_maker(current_player(request), puzzle),
    }
    return render_page(request, "play/puzzle.html", page, [document.topology], context)


def render_page(
    request: HttpRequest,
    template: str,
    page: dict[str, Any],
    topologies: Iterable[str],
    context: dict[str, Any],
) -> HttpResponse:
    """`page` is for the scripts. The page can show a puzzle on any of the `topologies`."""
    get_token(request)  # sets the CSRF cookie
    shared = {
        "page": {**page, "preferences": preferences_of(current_player(request))},
        "surfaces": {name: (*SURFACES[name], explain(Surface(name, 0, 0))) for name in topologies},
        "catalog": playing_catalog(get_language()),
    }
    response = render(request, template, context | shared)
    patch_cache_control(response, private=True, no_cache=True)
    return response
