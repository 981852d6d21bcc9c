"""Dailies that are the same on every date and site, so that no test depends on the day's luck."""

from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

from django.core.management import call_command
from django.utils import timezone

from lexicon.sources import find_source
from puzzles.dailies import actions as dailies
from puzzles.dailies import subjects, themes
from puzzles.engine import week
from puzzles.engine.daily import Plan
from puzzles.engine.subjects.schedule import shipped_subjects
from puzzles.making.bundles import ensure_bundle

MONDAY, FRIDAY = 0, 4


@contextmanager
def steady_crosswords(origin):
    """Small ones, which depend only on how far their day is from `origin`."""
    words = week.daily_recipe

    def small(_weekday, *rest):
        return replace(words(MONDAY, *rest), plans=(Plan(11, 10, 2),), polish=0)

    def circled(day, *_rest):
        cut = [theme for theme in themes.all_themes() if theme["kind"] == "cut"]
        return cut[(day - origin).days % 3]

    def seed(_series, day, reroll):
        return 10**15 + 100 * (day - origin).days + reroll

    with (
        mock.patch.object(dailies, "daily_seed", seed),
        mock.patch.object(week, "daily_recipe", small),
        mock.patch.object(themes, "theme_for", circled),
    ):
        yield


def generate_steady_dailies():
    today, poems = timezone.localdate(), dailies.poem_daily_recipe

    def on_a_mood(day, _seed):
        moods = [subject for subject in shipped_subjects() if subject.kind == "mood"]
        return moods[(day - today).days % 3]

    with (
        steady_crosswords(today),
        mock.patch.object(dailies, "poem_daily_recipe", lambda _day, *rest: poems(FRIDAY, *rest)),
        mock.patch.object(subjects, "subject_for", on_a_mood),
    ):
        # Today's first: a daily avoids the words of its neighbours, which vary with the hour.
        call_command("generate_daily", days=1)
        call_command("generate_daily")


def prepare_site():
    call_command("prepare")
    generate_steady_dailies()
    ensure_bundle(find_source("english"))
