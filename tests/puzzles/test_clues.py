"""Every stored clue has words, and they are the corrected ones."""

import json
from dataclasses import replace
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command

from lexicon.actions.block_list import block_word
from lexicon.actions.uploading import import_list
from lexicon.models import WordList
from lexicon.text.reading import read_list
from puzzles.curating import actions as curating
from puzzles.dailies.actions import Choice, ensure_daily, remake_daily
from puzzles.engine.errors import TimedOut
from puzzles.making import search
from puzzles.models import Correction, Daily, Puzzle
from tests.lexicon.conftest import signed_in
from tests.puzzles.conftest import PLANETS, answers, generate, unopened_monday
from tests.puzzles.test_curating import day_page
from tests.puzzles.test_making import make

pytestmark = pytest.mark.usefixtures("starters", "small_dailies")

POEMS = json.dumps(
    [
        {"title": title, "author": author, "paragraphs": text.split()}
        for title, author, text in (
            ("静夜思", "李白", "床前明月光，疑是地上霜。 举头望明月，低头思故乡。"),
            ("春晓", "孟浩然", "春眠不觉晓，处处闻啼鸟。 夜来风雨声，花落知多少。"),
            ("登鹳雀楼", "王之涣", "白日依山尽，黄河入海流。 欲穷千里目，更上一层楼。"),
            ("江雪", "柳宗元", "千山鸟飞绝，万径人踪灭。 孤舟蓑笠翁，独钓寒江雪。"),
            ("鹿柴", "王维", "空山不见人，但闻人语响。 返景入深林，复照青苔上。"),
        )
    ]
)

upgrade = import_module("puzzles.migrations.0003_mend_stored_puzzles")


def clue_of(content, answer):
    return next(slot["clue"] for slot in content["slots"] if slot["answer"] == answer)


def correct(content, answer, clue):
    index = [slot["answer"] for slot in content["slots"]].index(answer)
    curating.correct_clue(content["id"], index, clue, None)


def public_list(text, kind="words"):
    word_list = WordList(slug="theme", name="Our theme", is_public=True, kind=kind)
    import_list(word_list, read_list(text.encode(), kind=kind), approved=True)


def test_one_list_themes_two_dates_a_week_apart():
    public_list("MARS;50;Fourth from the Sun\n")
    for weeks in (1, 2):
        content = remake_daily(
            "words", unopened_monday(weeks), Choice("theme"), None
        ).puzzle.content
        assert clue_of(content, "MARS") == "Fourth from the Sun"
    call_command("validate_puzzles")


def test_a_longer_theme_rests_the_words_of_nearby_dates(planets):
    more = ["MOON", "STAR", "SUN", "ORBIT", "NOVA", "PLUTO", "TITAN", "CERES", "RING", "SOLAR"]
    planets(more="".join(f"{word};50;Sky word {n}\n" for n, word in enumerate(more)))
    first, second = (
        answers(
            remake_daily("words", unopened_monday(weeks), Choice("planets"), None).puzzle.content
        )
        for weeks in (1, 2)
    )
    assert second & {*PLANETS, *more}
    assert not first & second


def test_a_puzzle_with_an_empty_clue_is_not_stored(client, planets, monkeypatch):
    planets()
    real = search.make

    def blank(order, timeout):
        made = real(order, timeout)
        first, *others = made.puzzle.entries
        return made._replace(
            puzzle=replace(made.puzzle, entries=(replace(first, clue=" "), *others))
        )

    monkeypatch.setattr(search, "make", blank)
    assert generate(client, lexicon="planets").json()["reason"] == "no solution"
    assert not Puzzle.objects.exists()


@pytest.mark.parametrize(
    ("series", "text", "advice"),
    [
        ("words", "MARS;50;\nVENUS;50;\n", "A theme word needs a clue"),
        ("words", "ANTIDISESTABLISHMENT;50;Long\n", "3 to 19 letters"),
        ("poems", POEMS, "Add poems"),
    ],
    ids=["no clues", "too long", "few poems"],
)
def test_a_list_that_cannot_theme_a_date_says_why_and_what_to_do(curator, series, text, advice):
    public_list(text, series)
    path = day_page(unopened_monday(), series)
    [message] = (
        signed_in(curator).post(path, {"featured_list": "theme"}, follow=True).context["messages"]
    )
    assert "“Our theme”" in str(message)
    assert advice in str(message)
    assert not Daily.objects.exists()


def test_a_theme_that_defeats_the_search_gets_advice_for_a_curator(curator, planets, monkeypatch):
    def time_out(order, timeout):
        raise TimedOut

    planets()
    monkeypatch.setattr(search, "make", time_out)
    page = signed_in(curator).post(
        day_page(unopened_monday()), {"featured_list": "planets"}, follow=True
    )
    assert "this day’s 10×10 grid. Add shorter or commoner words" in page.text


@pytest.mark.parametrize("asked", [{"lexicon": "planets"}, {"lexicon": "poems"}])
def test_a_correction_reaches_later_puzzles(client, planets, asked):
    planets()

    def another(attempts):
        return generate(client, seed=1, max_attempts=attempts, **asked).json()

    first = another(200)
    answer, original = first["slots"][0]["answer"], first["slots"][0]["clue"]
    correct(first, answer, "A truer clue")
    second = another(201)
    assert (second["id"] != first["id"], clue_of(second, answer)) == (True, "A truer clue")
    correct(second, answer, "The zorbest clue")
    assert clue_of(another(202), answer) == "The zorbest clue"
    call_command("validate_puzzles")
    block_word("zorbest")
    assert clue_of(another(203), answer) == original


@pytest.mark.parametrize("by_upgrade", [False, True])
def test_a_correction_reaches_the_dailies_that_are_made_but_not_open(client, by_upgrade):
    public_list("MARS;50;Fifth from the Sun\n")
    daily = remake_daily("words", unopened_monday(), Choice("theme"), None)
    reported = generate(client, lexicon="theme", style="themed", level="beginner").json()
    correct(reported, "MARS", "Fourth from the Sun")
    if by_upgrade:
        daily.puzzle.save()
        Correction.objects.all().delete()
        upgrade.record_corrections(apps, None)
    assert clue_of(Daily.objects.get().puzzle.content, "MARS") == "Fourth from the Sun"
    assert Correction.objects.get().original == "Fifth from the Sun"


def test_a_corrected_clue_still_rests(curator):
    first = ensure_daily("words", unopened_monday()).puzzle
    correct(first.to_json(), first.content["slots"][0]["answer"], "A truer clue")
    second = ensure_daily("words", unopened_monday() + timedelta(7)).puzzle
    assert first.content["slots"][0]["clue"] in second.recipe["recipe"]["avoid_clues"]


def test_an_upgrade_fills_blank_clues():
    public_list("MARS;50;Fourth from the Sun\n")
    puzzle = remake_daily("words", unopened_monday(), Choice("theme"), None).puzzle
    next(slot for slot in puzzle.content["slots"] if slot["answer"] == "MARS")["clue"] = ""
    puzzle.save()
    # The migration knows a daily's list by the name that the field had then.
    Daily.objects.update(theme="theme")
    upgrade.fill_blank_clues(apps, None)
    assert clue_of(Puzzle.objects.get().content, "MARS") == "Fourth from the Sun"


def test_an_upgrade_closes_a_public_list_for_its_uploaders_puzzle_alone(client, planets, owner):
    planets()
    make(client, reveals_off="on")
    teachers = make(signed_in(owner), reveals_off="on")[0]
    Puzzle.objects.update(closes_list=False)
    upgrade.close_lists(apps, None)
    assert list(Puzzle.objects.filter(closes_list=True)) == [teachers]
