import pytest
from django.core.management import CommandError, call_command

from lexicon.actions.block_list import block_word
from lexicon.actions.moderating import withdraw
from lexicon.models import Decision
from puzzles.curating import actions as curating
from puzzles.dailies import calendar
from puzzles.dailies.actions import ensure_daily
from puzzles.engine.errors import TimedOut
from puzzles.making import search
from puzzles.models import Daily, Puzzle, Report
from tests.lexicon.conftest import signed_in
from tests.puzzles.conftest import PLANETS, answers, generate, unopened_monday
from tests.support.puzzles import stored_puzzle

pytestmark = pytest.mark.usefixtures("starters", "small_dailies")


def day_page(day, series="words"):
    return f"/admin/puzzles/daily/on/{day}/{series}/"


def logged(curator):
    return list(Decision.objects.filter(by=curator).order_by("pk").values_list("act", flat=True))


def test_a_visit_makes_only_a_current_dates_daily(client):
    assert client.get(f"/daily/poems/{unopened_monday()}/").status_code == 404
    assert client.get("/daily/poems/2020-01-01/").status_code == 404
    assert not Daily.objects.exists()
    view = client.get("/api/daily/poems").json()
    assert view["id"] == Daily.objects.get().puzzle_id
    is_weekend = Daily.objects.get().date.weekday() >= 5
    assert view["params"]["level"] == ("challenge" if is_weekend else "intermediate")
    assert "seed" not in view["params"]


def test_a_daily_that_cannot_be_made_shows_why_and_is_not_tried_for_each_visitor(
    client, monkeypatch
):
    searches = []

    def time_out(order, timeout):
        searches.append(order)
        raise TimedOut

    monkeypatch.setattr(search, "make", time_out)
    for _ in range(3):
        page = client.get("/daily/words/")
        assert (page.status_code, "could not be made" in page.text) == (503, True)
    assert len(searches) == 1


def test_a_curator_previews_remakes_and_themes_a_day_until_it_opens(curator, planets):
    planets()
    client, day = signed_in(curator), unopened_monday()
    first = ensure_daily("words", day).puzzle
    assert day_page(day) in client.get(f"/admin/puzzles/daily/?month={day:%Y-%m}").text
    assert all(answer in client.get(day_page(day)).text for answer in answers(first.content))

    client.post(day_page(day), {"featured_list": "planets"})
    daily = Daily.objects.get()
    assert (daily.reroll, daily.featured_list) == (1, "planets")
    assert answers(daily.puzzle.content) & set(PLANETS)
    assert list(Puzzle.objects.all()) == [daily.puzzle] != [first]
    assert logged(curator) == ["remake_daily"]

    opened = ensure_daily("poems", calendar.newest_open_date())
    assert "has opened" in client.post(day_page(opened.date, "poems"), follow=True).text
    assert Daily.objects.get(pk=opened.pk).puzzle == opened.puzzle


def test_a_pending_list_cannot_be_a_days_theme(curator, planets):
    planets(approved=False)
    signed_in(curator).post(day_page(unopened_monday()), {"featured_list": "planets"})
    assert not Daily.objects.exists()


def test_blocking_a_word_replaces_only_the_unopened_dailies_that_hold_it(
    client, django_capture_on_commit_callbacks
):
    recipe = {"width": 7, "height": 7, "seed": 1}
    before = generate(client, **recipe).json()
    days = [("words", unopened_monday(1)), ("words", unopened_monday(2))]
    days += [("words", unopened_monday(-1)), ("poems", unopened_monday())]
    hit, spared, opened, poems = (ensure_daily(*day).puzzle for day in days)
    in_spared = str(spared.content).upper()
    words = [
        max((a for a in answers(content) if a not in in_spared), key=len)
        for content in (hit.content, opened.content, before)
    ]
    with django_capture_on_commit_callbacks(execute=True):
        for word in words:
            block_word(word)
    new, *kept = (ensure_daily(*day).puzzle for day in days)
    assert new != hit
    assert kept == [spared, opened, poems]
    assert not {*words} & (answers(new.content) | answers(generate(client, **recipe).json()))
    assert Puzzle.objects.get(pk=before["id"]).content["grid"] == before["grid"]


def test_withdrawing_a_list_gives_its_themed_day_an_ordinary_puzzle(
    curator, planets, django_capture_on_commit_callbacks
):
    revision = planets()
    signed_in(curator).post(day_page(unopened_monday()), {"featured_list": "planets"})
    with django_capture_on_commit_callbacks(execute=True):
        withdraw(revision.word_list, curator, "Copied")
    daily = Daily.objects.get()
    assert (daily.featured_list, daily.puzzle.lexicon) == ("", "english")


def test_a_themed_day_keeps_its_theme_when_one_of_its_words_is_blocked(
    curator, planets, django_capture_on_commit_callbacks
):
    planets()
    signed_in(curator).post(day_page(unopened_monday()), {"featured_list": "planets"})
    word = min(answers(Daily.objects.get().puzzle.content) & set(PLANETS))
    with django_capture_on_commit_callbacks(execute=True):
        block_word(word)
    daily = Daily.objects.get()
    assert (daily.featured_list, word in answers(daily.puzzle.content)) == ("planets", False)


def test_a_trial_puzzle_is_shown_to_a_curator_and_not_stored(curator, planets):
    revision = planets(approved=False)
    page = signed_in(curator).get(f"/admin/puzzles/puzzle/trial/{revision.pk}/")
    assert all(word in page.text for word in PLANETS)
    assert not Puzzle.objects.exists()


def test_a_report_joins_the_queue_until_its_clue_is_corrected(client, curator):
    puzzle, admin = stored_puzzle(), signed_in(curator)
    curating.report(puzzle, 1, "down", "clue", "<i>Untrue</i>")
    assert "&lt;i&gt;Untrue" in admin.get("/admin/").text
    screen = f"/admin/puzzles/puzzle/{puzzle.pk}/change/"
    for refused in ({"slot": 1, "clue": " "}, {"slot": 99, "clue": "x"}):
        assert admin.post(screen, {"do": "correct", **refused}).status_code == 200
    admin.post(screen, {"do": "correct", "slot": 1, "clue": "Afternoon drink"})
    assert client.get(f"/api/puzzles/{puzzle.pk}").json()["slots"][1]["clue"] == "Afternoon drink"
    assert "No report is waiting" in admin.get("/admin/").text
    assert logged(curator) == ["correct_clue", "close_report"]


def test_a_daily_that_is_taken_down_keeps_its_date(client, curator):
    daily, admin = ensure_daily("poems", calendar.site_today()), signed_in(curator)
    screen = f"/admin/puzzles/puzzle/{daily.puzzle_id}/change/"
    admin.post(screen, {"do": "take_down", "reason": "Misquoted"})
    for path in ("/daily/poems/", f"/api/puzzles/{daily.puzzle_id}/export.ipuz"):
        assert client.get(path).status_code == 410
    assert Daily.objects.get().puzzle_id == daily.puzzle_id
    admin.post(screen, {"do": "put_back"})
    assert client.get("/daily/poems/").status_code == 200
    assert logged(curator) == ["take_down", "put_back"]


def test_staff_who_are_not_curators_see_no_puzzle_and_curators_no_token(outsider, curator, planets):
    outsider.is_staff = True
    outsider.save()
    puzzle, client = stored_puzzle(), signed_in(outsider)
    Report.objects.create(puzzle=puzzle, slot_index=0, about="clue")
    screens = [f"puzzle/{puzzle.pk}/change/", f"puzzle/trial/{planets().pk}/", "puzzle/", "daily/"]
    for path in (*(f"/admin/puzzles/{s}" for s in screens), day_page(unopened_monday())):
        assert (client.get(path).status_code, client.post(path).status_code) == (403, 403)
        assert signed_in(curator).get(path).status_code == 200
    assert "TWIST" not in client.get("/admin/").text
    assert signed_in(curator).get("/admin/puzzles/apitoken/").status_code == 403


def test_validation_remakes_puzzles_and_finds_each_kind_of_damage(client, planets, capsys):
    planets()
    requests = [{"width": 7}, {"lexicon": "poems", "level": "beginner"}, {"lexicon": "planets"}]
    requests += [{"lexicon": "planets", "style": "themed"}]
    ids = [generate(client, seed=1, **asked).json()["id"] for asked in requests]
    ensure_daily("poems", calendar.site_today())
    curating.correct_clue(ids[0], 0, "A curator’s clue", None)
    call_command("validate_puzzles")
    assert "5 puzzles: 0 faulty, 5 made again" in capsys.readouterr().err

    first, second, third = (Puzzle.objects.get(pk=puzzle_id) for puzzle_id in ids[:3])
    first.content["slots"][1]["clue"] = "Changed behind the curators’ backs"
    second.content["slots"][0]["answer"] = "一二三四五"
    del third.content["grid"]
    Puzzle.objects.bulk_update([first, second, third], ["content"])
    with pytest.raises(CommandError, match="3 faulty, 2 made again"):
        call_command("validate_puzzles")
    assert {line[:12] for line in capsys.readouterr().err.splitlines()} == set(ids[:3])
