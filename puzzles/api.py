from datetime import date
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from lexicon.sources import has_answer
from ninja import Router

from puzzles.access import find_daily, find_puzzle

router = Router(tags=["puzzles"])


@router.get("/daily/{series}", summary="Today's puzzle, as a player sees it")
def todays_daily(request: HttpRequest, series: str) -> dict[str, Any]:
    return dated_daily(request, series, timezone.localdate())


@router.get("/daily/{series}/{day}", summary="A day's puzzle, as a player sees it")
def dated_daily(request: HttpRequest, series: str, day: date) -> dict[str, Any]:
    return {**find_daily(series, day).puzzle.player_view(), "series": series, "date": day}


@router.get("/puzzles/{puzzle_id}", summary="A puzzle, as a player sees it")
def puzzle(request: HttpRequest, puzzle_id: str) -> dict[str, Any]:
    return find_puzzle(puzzle_id, request.user).player_view()


@router.get("/puzzles/{puzzle_id}/words/{word}", summary="Whether a word is in a puzzle's list")
def word_in_list(request: HttpRequest, puzzle_id: str, word: str) -> dict[str, bool]:
    slugs = {"english", find_puzzle(puzzle_id, request.user).lexicon}
    return {"known": any(has_answer(slug, word.upper()) for slug in slugs)}
