"""What becomes of a set puzzle when its maker, a curator or its teacher acts on the original."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.actions import delete_player
from accounts.models import Player
from play.groups.models import Assignment, Group
from play.models import Game
from puzzles.curating.actions import put_back, take_down
from puzzles.models import Daily, Draft, Puzzle
from puzzles.studio.actions import make_trial
from tests.groups.people import Person, write
from tests.hardening.world import solve
from tests.support.puzzles import sketch_of, stored_puzzle


@pytest.fixture
def maker(db):
    return Person(Player.objects.create(name="Maker"))


def shared_by(person):
    puzzle = stored_puzzle("CAT O## BAD", topology="flat", fields={"maker": person.player})
    person.player.listings.create(puzzle=puzzle)
    return puzzle


def shares(teacher, group):
    return [row["Percent right"] for row in teacher.results(group)]


@pytest.mark.parametrize("help", ["all", "none"])
@pytest.mark.parametrize("what", ["puzzle", "account"])
def test_results_outlive_the_puzzle_and_its_maker(teacher, group, ada, bo, maker, help, what):
    assignment = teacher.set(group, shared := shared_by(maker), help=help)
    solve(ada.begin(assignment))
    write(his := bo.begin(assignment), "CAT")
    Person().api("/api/games", puzzle=shared.pk)
    if what == "puzzle":
        maker.post(f"/my-puzzles/{shared.pk}/", {"do": "delete"})
    else:
        delete_player(maker.player)

    assert shares(teacher, group) == ["100", "42"]
    assert "COB" in teacher.get(assignment.get_absolute_url()).text
    assert bo.get(his.get_absolute_url()).status_code == 200
    assert solve(bo.begin(assignment)) == his
    assert shares(teacher, group) == ["100", "100"]
    assert Game.objects.count() == 2
    for left in (shared, *Puzzle.objects.all()):
        assert Person().get(left.get_absolute_url()).status_code == 404
    group.delete()
    assert not Puzzle.objects.exists()


def test_two_groups_keep_it_until_both_have_removed_it(teacher, group, ada):
    other = Group.objects.get(code=teacher.api("/api/groups", name="5B").json()["code"])
    solve(ada.begin(teacher.set(group, own := shared_by(teacher))))
    teacher.set(other, own)
    teacher.post(f"/my-puzzles/{own.pk}/", {"do": "delete"})
    other.delete()
    assert shares(teacher, group) == ["100"]


def test_a_teacher_who_goes_leaves_no_puzzle_behind(teacher, group, ada):
    solve(ada.begin(teacher.set(group, shared_by(teacher), help="none")))
    delete_player(teacher.player)
    assert not Puzzle.objects.exists()


def test_a_newer_trial_leaves_the_results_of_a_set_one(teacher, group, ada):
    draft = Draft.objects.create(pk="firstdraft", maker=teacher.player, data=sketch_of())
    solve(ada.begin(teacher.set(group, make_trial(draft), help="none")))
    draft.data["title"] = "Changed"
    make_trial(draft)
    assert shares(teacher, group) == ["100"]


@pytest.mark.parametrize("deed", ["hide", "delete"])
def test_the_due_time_can_change_after_the_maker_takes_it_back(teacher, group, maker, deed):
    teacher.set(group, shared := shared_by(maker))
    maker.post(f"/my-puzzles/{shared.pk}/", {"do": deed})
    due, source = (
        timezone.now().replace(microsecond=0) + timedelta(1),
        Assignment.objects.get().source,
    )
    assert teacher.set(group, source, due_at=due).due_at == due
    other = teacher.api("/api/groups", name="5B").json()["code"]
    assert teacher.api(f"/api/groups/{other}/puzzles", puzzle=source.pk).status_code == 403


def test_a_copy_is_taken_down_and_put_back_with_its_source(
    teacher, group, ada, puzzle, django_capture_on_commit_callbacks
):
    page = ada.begin(teacher.set(group, puzzle, help="none")).get_absolute_url()
    with django_capture_on_commit_callbacks(execute=True):
        take_down(puzzle, None, "By mistake")
    assert ada.get(page).status_code == 410
    put_back(puzzle, None)
    assert ada.get(page).status_code == 200


@pytest.mark.parametrize(
    ("help", "fields", "is_told"),
    [
        ("none", {}, True),
        ("all", {}, False),
        ("none", {"visibility": "private"}, False),
        ("none", {"reveals_allowed": False}, False),
    ],
)
def test_the_teacher_is_told_if_the_original_shows_its_key(teacher, group, help, fields, is_told):
    own = stored_puzzle(fields={"maker": teacher.player, "key_holder": teacher.player.pk, **fields})
    form = {"puzzle": own.pk, "help": help}
    page = teacher.post(f"{group.get_absolute_url()}set/", form, follow=True)
    key = Person().get(f"/api/puzzles/{own.pk}/export.ipuz")
    assert ("by signing out" in page.text) == is_told
    assert (key.status_code == 200 and help != "all") == is_told


def test_a_daily_is_named_by_its_subject(teacher, group, puzzle):
    puzzle.content |= {"title": "月", "english_title": "The Moon"}
    puzzle.save()
    Daily.objects.create(series="poems", date="2020-01-06", puzzle=puzzle)
    assert teacher.set(group, puzzle).title == "月 The Moon"


def test_a_set_daily_begun_offline_dates_from_then(teacher, group, ada, puzzle):
    Daily.objects.create(series="words", date="2020-01-06", puzzle=puzzle)
    teacher.set(group, puzzle)
    ada.api("/api/games", puzzle=puzzle.pk, waited=600_000)
    solve(Game.objects.get())
    assert ada.player.results.get().milliseconds >= 600_000


def test_more_members_cost_no_more_queries(teacher, group, puzzle):
    def queries_with(*names):
        for name in names:
            code = Person().join(group, name).api("/api/games", puzzle=puzzle.pk).json()["code"]
            write(Game.objects.get(code=code), "CX")
        with CaptureQueriesContext(connection) as queries:
            teacher.get(teacher.set(group, puzzle).get_absolute_url())
        count = len(queries)
        assert set(shares(teacher, group)) == {"14"}
        Assignment.objects.all().delete()
        return count

    Daily.objects.create(series="words", date="2020-01-06", puzzle=puzzle)
    assert queries_with("Ada", "Bo") >= queries_with("Cy", "Di", "Ed")
