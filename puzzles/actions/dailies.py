"""Making each day's puzzles."""

from collections.abc import Callable
from datetime import date, timedelta

from django.db import transaction
from django.utils.crypto import salted_hmac
from lexicon.sources import find_source

from puzzles import workshop
from puzzles.actions.making import freeze
from puzzles.engine.daily import CLUE_REST_DAYS, WORD_REST_DAYS, daily_recipe
from puzzles.models import Daily, Series
from puzzles.orders import Order

SERIES_ON_OFFER = [Series.WORDS]
TIMEOUT_SECONDS = 120
# JavaScript reads larger whole numbers wrongly.
SEED_BITS = 53

Maker = Callable[[Order, float], workshop.Made]


def ensure_daily(series: str, day: date, make: Maker = workshop.make) -> Daily:
    """The day's puzzle, made now if it is missing. If two make it at once, the first stands."""
    dailies = Daily.objects.select_related("puzzle").filter(series=series, date=day)
    if daily := dailies.first():
        return daily
    order = _order(series, day, reroll=0)
    made = make(order, TIMEOUT_SECONDS)
    with transaction.atomic():
        puzzle = freeze(order, made)
        daily = dailies.get_or_create(series=series, date=day, defaults={"puzzle": puzzle})[0]
        if daily.puzzle != puzzle:
            puzzle.delete()
    return daily


def daily_seed(series: str, day: date, reroll: int) -> int:
    digest = salted_hmac("daily seed", f"{series} {day} {reroll}", algorithm="sha256").digest()
    return int.from_bytes(digest) % (1 << SEED_BITS)


def _order(series: str, day: date, reroll: int) -> Order:
    rest = timedelta(CLUE_REST_DAYS)
    neighbours = Daily.objects.filter(series=series, date__range=(day - rest, day + rest))
    words: list[str] = []
    clues: list[str] = []
    for other_day, content in neighbours.exclude(date=day).values_list("date", "puzzle__content"):
        clues += (slot["clue"] for slot in content["slots"])
        if abs((other_day - day).days) <= WORD_REST_DAYS:
            words += (slot["answer"] for slot in content["slots"])
    seed = daily_seed(series, day, reroll)
    return Order(find_source("english"), daily_recipe(day.weekday(), seed, words, clues))
