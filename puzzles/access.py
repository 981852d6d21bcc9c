"""Which puzzles a visitor may see."""

import logging
from datetime import date

from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import gettext as _

from lexicon.models import UNREVIEWED, WordList
from lexicon.refusal import Refusal
from lexicon.users import Someone, is_curator
from puzzles import calendar, pool
from puzzles.actions.dailies import ensure_daily
from puzzles.actions.making import publish_if_approved
from puzzles.models import Daily, Puzzle, Series
from puzzles.orders import Order
from puzzles.workshop import Made

logger = logging.getLogger(__name__)

# After a daily could not be made, visitors are told so at once for a while.
recent_failures = LocMemCache("failed dailies", {"TIMEOUT": 30})


def daily_of(puzzle: Puzzle) -> Daily | None:
    return getattr(puzzle, "daily", None)


def is_open_daily(puzzle: Puzzle) -> bool:
    """Whether it is a daily whose date has not yet ended everywhere."""
    daily = daily_of(puzzle)
    return daily is not None and not calendar.has_ended(daily.date)


def stays_private(puzzle: Puzzle) -> bool:
    """Whether its list has been approved without something that the puzzle shows."""
    settled = WordList.objects.exclude(approved=None).exclude(revisions__status__in=UNREVIEWED)
    settled = settled.filter(slug=puzzle.lexicon, is_withdrawn=False)
    return puzzle.owner_id is not None and settled.exists()


def find_puzzle(puzzle_id: str, user: Someone) -> Puzzle:
    puzzles = Puzzle.objects.select_related("daily").defer("recipe")
    puzzle = puzzles.filter(pk=puzzle_id).first() if puzzle_id.isalnum() else None
    if puzzle and puzzle.owner_id is not None:
        publish_if_approved(puzzle)
    if (
        puzzle is None
        or (puzzle.owner_id not in (None, user and user.pk) and not is_curator(user))
        or ((daily := daily_of(puzzle)) and not calendar.has_opened(daily.date))
    ):
        raise Refusal("not found", _("There is no such puzzle."), 404)
    puzzle.check_available()
    return puzzle


def find_daily(series: str, day: date) -> Daily:
    """A daily that has opened. A visit can cause only a current date's to be made."""
    if series not in Series.values:
        raise Refusal("not found", _("There is no such series of puzzles."), 404)
    if not calendar.has_opened(day):
        raise Refusal("not found", _("That day’s puzzle has not opened yet."), 404)
    dailies = Daily.objects.select_related("puzzle").defer("puzzle__recipe")
    daily = dailies.filter(series=series, date=day).first()
    if daily is None:
        if calendar.has_ended(day):
            raise Refusal("not found", _("There was no puzzle on that day."), 404)
        daily = _make_for_visitor(series, day)
    daily.puzzle.check_available()
    return daily


def _make_for_visitor(series: str, day: date) -> Daily:
    name = f"{series}:{day}"
    apology = _("This day’s puzzle could not be made. Please try again in a minute.")

    def make(order: Order, timeout: float) -> Made:
        if name in recent_failures:
            raise Refusal("failed lately", apology)
        return pool.make_daily(order, timeout)

    try:
        return ensure_daily(series, day, make)
    except Refusal as refusal:
        if recent_failures.add(name, True):
            logger.error("The %s daily of %s could not be made: %s", series, day, refusal)
        raise Refusal("unavailable", apology, 503) from refusal
