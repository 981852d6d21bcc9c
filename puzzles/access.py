"""Which puzzles a visitor may see."""

from datetime import date
from functools import partial

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.utils.translation import gettext as _

from lexicon.refusal import Refusal
from puzzles import calendar, pool, workshop
from puzzles.actions.dailies import SERIES_ON_OFFER, ensure_daily
from puzzles.models import Daily, Puzzle


def daily_of(puzzle: Puzzle) -> Daily | None:
    return getattr(puzzle, "daily", None)


def find_puzzle(puzzle_id: str, user: AbstractBaseUser | AnonymousUser) -> Puzzle:
    puzzles = Puzzle.objects.select_related("daily").defer("recipe")
    puzzle = puzzles.filter(pk=puzzle_id).first() if puzzle_id.isalnum() else None
    if (
        puzzle is None
        or puzzle.owner_id not in (None, user.pk)
        or ((daily := daily_of(puzzle)) and not calendar.has_opened(daily.date))
    ):
        raise Refusal("not found", _("There is no such puzzle."), 404)
    puzzle.check_available()
    return puzzle


def find_daily(series: str, day: date) -> Daily:
    """A daily that has opened. A visit can cause only a current date's to be made."""
    if series not in SERIES_ON_OFFER:
        raise Refusal("not found", _("There is no such series of puzzles."), 404)
    if not calendar.has_opened(day):
        raise Refusal("not found", _("That day’s puzzle has not opened yet."), 404)
    dailies = Daily.objects.select_related("puzzle").defer("puzzle__recipe")
    daily = dailies.filter(series=series, date=day).first()
    if daily is None:
        if calendar.has_ended(day):
            raise Refusal("not found", _("There was no puzzle on that day."), 404)
        daily = ensure_daily(series, day, partial(pool.run, workshop.make))
    daily.puzzle.check_available()
    return daily
