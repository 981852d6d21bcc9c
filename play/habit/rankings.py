"""Reads a daily's rankings: by score, then time, with teams apart from solo players."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum, Value

from accounts.models import Player
from accounts.preferences import is_listed
from play.habit.company import name_company
from play.habit.durations import BAND_STARTS, band_of, clock_time
from play.habit.models import Entry, Result, Tally

ROWS_PER_PAGE = 20


class Row(NamedTuple):
    """Numbers are text already: a template would spend longer localising them than on the rest."""

    rank: str
    entry_id: int
    names: str
    score: str
    time: str
    is_own: bool


def _listed(puzzle_id: str, together: bool) -> QuerySet[Entry]:
    # Django writes a test of a plain boolean as `NOT together`, for which SQLite uses no index.
    return Entry.objects.filter(puzzle_id=puzzle_id, together=Value(together), listed=Value(True))


def _tallies(puzzle_id: str, together: bool) -> QuerySet[Tally]:
    return Tally.objects.filter(puzzle_id=puzzle_id, together=Value(together))


def sizes(puzzle_id: str) -> dict[bool, int]:
    """How many entries the solo ranking (False) and the teams' (True) have."""
    tallies = Tally.objects.filter(puzzle_id=puzzle_id).values_list("together")
    return {False: 0, True: 0, **dict(tallies.annotate(Sum("entries")))}


def spread(puzzle_id: str, together: bool) -> dict[int, int]:
    """How many entries each band of time has."""
    tallies = _tallies(puzzle_id, together).filter(entries__gt=0)
    return dict(tallies.values_list("band").annotate(Sum("entries")))


def rank_of(entry: Entry) -> int:
    band, time = band_of(entry.milliseconds), entry.milliseconds
    ahead = _tallies(entry.puzzle_id, entry.together).filter(
        Q(score__gt=entry.score) | Q(score=entry.score, band__lt=band)
    )
    ahead_in_band = _listed(entry.puzzle_id, entry.together).filter(
        score=entry.score, milliseconds__range=(BAND_STARTS[band], time)
    )
    total: int = ahead.aggregate(total=Sum("entries", default=0))["total"]
    return 1 + total + ahead_in_band.exclude(milliseconds=time, pk__gte=entry.pk).count()


def page_of(puzzle_id: str, together: bool, number: int, viewer: Player | None) -> list[Row]:
    start = (number - 1) * ROWS_PER_PAGE
    ordered = _listed(puzzle_id, together).order_by("-score", "milliseconds", "pk")
    entries = list(
        ordered.values_list("pk", "game_id", "score", "milliseconds")[start : start + ROWS_PER_PAGE]
    )
    solvers = Result.objects.filter(game_id__in=[entry[1] for entry in entries]).order_by("pk")
    teams: defaultdict[int | None, dict[int, str | None]] = defaultdict(dict)
    for game_id, player_id, name, preferences in solvers.values_list(
        "game_id", "player_id", "player__name", "player__preferences"
    ):
        teams[game_id][player_id] = name if is_listed(preferences) else None
    rows = []
    for rank, (pk, game_id, score, time) in enumerate(entries, start + 1):
        team = teams[game_id]
        names = name_company([name for name in team.values() if name], len(team))
        is_own = viewer is not None and viewer.pk in team
        rows.append(Row(str(rank), pk, names, str(score), clock_time(time), is_own))
    return rows
