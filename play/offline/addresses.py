"""The paths at which the service worker may show a kept playing page."""

from typing import Any

from django.urls import reverse
from django.utils.translation import get_language

from puzzles.models import Daily, Puzzle, Series


def home_series() -> Series:
    return Series.POEMS if (get_language() or "").startswith("zh") else Series.WORDS


def own_addresses(puzzle: Puzzle, daily: Daily | None) -> dict[str, Any]:
    """`always` begins with the page's lasting address. `on_its_day` lead elsewhere tomorrow."""
    if daily is None:
        return {"always": [puzzle.get_absolute_url()], "on_its_day": []}
    on_its_day = [reverse("play:daily", args=[daily.series])]
    if daily.series == home_series():
        on_its_day.append(reverse("play:home"))
    return {
        "always": [daily.get_absolute_url(), puzzle.get_absolute_url()],
        "on_its_day": on_its_day,
    }
