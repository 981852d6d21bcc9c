import json
from datetime import timedelta

import pytest

from lexicon.actions.block_list import block_word
from puzzles.curating.withdrawn import Remainder
from puzzles.dailies import calendar
from puzzles.dailies.actions import Choice, ensure_daily, remake_daily
from puzzles.engine.errors import NoSolution
from puzzles.making import search
from puzzles.making.specs import restore_spec
from puzzles.models import Daily, OwnTheme
from tests.lexicon.conftest import signed_in
from tests.puzzles.conftest import unopened_monday
from tests.puzzles.test_curating import day_page
from tests.support.puzzles import OWN_THEME

pytestmark = pytest.mark.usefixtures("starters")

ADD = "/admin/puzzles/owntheme/add/"


@pytest.fixture
def theme_id():
    return OwnTheme.objects.create(**OWN_THEME).to_json()["id"]


def test_the_explanation_reaches_nobody_before_the_solve(client, theme_id):
    daily = remake_daily("words", unopened_monday(), Choice(theme=theme_id), None)
    Daily.objects.update(date=calendar.site_today())
    puzzle, explanation = daily.puzzle, OWN_THEME["explanation"]
    for path in ("/", "/api/daily/words", f"/p/{puzzle}/print/", f"/p/{puzzle}/model/"):
        text = client.get(path).text
        assert ("Tea Break" in text, explanation in text) == (True, False), path
    assert client.get(f"/p/{puzzle}/print/").text.count("<circle") == len(puzzle.document.marks)

    Daily.objects.update(date=calendar.site_today() - timedelta(9))
    exported = client.get(f"/api/puzzles/{puzzle}/export.ipuz").json()
    assert (exported["title"], exported["explanation"]) == ("Tea Break", explanation)
    assert json.dumps(exported).count('"circle"') == len(puzzle.document.marks) >= 6
    assert search.make(restore_spec(puzzle.recipe), 60).puzzle.content() == puzzle.content


def test_a_curator_sees_a_coming_theme_and_swaps_it_but_not_for_one_that_rests(curator):
    client, day = signed_in(curator), unopened_monday()
    first = ensure_daily("words", day)
    theme_id = OwnTheme.objects.create(**OWN_THEME).to_json()["id"]  # too late to be drawn
    month = client.get(f"/admin/puzzles/daily/?month={day:%Y-%m}")
    assert first.puzzle.document.title in [
        daily.title for row in month.context["days"] for _, daily in row["series"] if daily
    ]
    client.post(day_page(day), {"theme": theme_id})
    assert Daily.objects.get().theme == theme_id != first.theme

    later = day_page(day + timedelta(300))
    assert theme_id not in client.get(later).text
    assert "within 300 days" in client.post(later, {"theme": theme_id}, follow=True).text
    assert theme_id in client.get(day_page(day + timedelta(301))).text


def test_a_curators_theme_is_checked_and_then_shown_in_a_trial_grid(curator):
    client = signed_in(curator)
    wrong = client.post(ADD, OWN_THEME | {"entries": OWN_THEME["entries"] + "\n[tea] set; China"})
    assert "TEA SET must span two words" in wrong.text
    assert "Termite" in wrong.text
    assert not OwnTheme.objects.exists()
    trial = client.post(ADD, OWN_THEME, follow=True)
    assert trial.text.count("<circle") >= 6


def test_a_theme_outlasts_other_withdrawals_but_not_the_blocking_of_its_own_word(theme_id):
    puzzle = remake_daily("words", unopened_monday(), Choice(theme=theme_id), None).puzzle
    assert Remainder().still_holds(puzzle)
    block_word(puzzle.document.entries[puzzle.document.theme.slots[0]].written)
    assert not Remainder().still_holds(puzzle)


def test_a_day_whose_themes_all_fail_still_gets_a_puzzle():
    def make(spec, timeout):
        if hasattr(spec.recipe, "plans"):
            raise NoSolution("No grid")
        return search.make(spec, timeout)

    assert ensure_daily("words", unopened_monday(), make).theme == ""


def test_the_mini_is_small_and_shares_no_clue_with_the_days_crossword(client):
    mini = client.get("/api/daily/mini").json()
    assert (mini["series"], len(mini["grid"]), mini["seam"][0]) == ("mini", 6, 5)
    words = ensure_daily("words", calendar.site_today()).puzzle
    assert {slot["clue"] for slot in mini["slots"]} <= set(words.recipe["recipe"]["avoid_clues"])
