from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions import adopt_guest, delete_player
from accounts.models import Player, User
from lexicon.actions.block_list import block_word
from play.groups import members
from play.groups.models import Group
from play.models import Game
from puzzles.models import Puzzle
from tests.groups.people import Person, write


def join(group, name, person=None):
    return (person or Person()).api(f"/api/groups/{group.code}/join", name=name)


def return_code(teacher, member):
    teacher.post(f"{member.group.get_absolute_url()}members/{member.pk}/", {"do": "return"})
    member.refresh_from_db()
    return member.return_code


@pytest.mark.parametrize("name", ["Ada", " ADA ", "Ａｄａ", "A\u200bda", "A da"])
def test_nobody_takes_a_place_by_typing_its_name(group, ada, name):
    players = Player.objects.count()
    assert join(group, name).json()["reason"] == "name taken"
    assert Player.objects.count() == players


def test_joining_again_keeps_the_name_that_the_owner_gave(teacher, group, ada):
    page = f"{group.get_absolute_url()}members/{ada.member.pk}/"
    teacher.post(page, {"do": "rename", "name": "Ada L"})
    assert join(group, "Ada", ada).json() == {"name": "Ada L"}
    assert group.members.count() == 1


def test_a_locked_or_full_group_lets_nobody_in(teacher, group, ada, monkeypatch):
    monkeypatch.setattr(members, "MEMBERS_PER_GROUP", 1)
    assert join(group, "Bo").json()["reason"] == "group full"
    teacher.post(f"{group.get_absolute_url()}manage/", {"do": "settings", "name": "A", "locked": 1})
    assert join(group, "Bo").json()["reason"] == "locked"


def test_an_old_link_works_only_for_members_and_changes_once(teacher, group, ada):
    old = group.get_absolute_url()
    first, second = (teacher.post(f"{old}manage/", {"do": "link"}).url for _ in range(2))
    group.refresh_from_db()
    assert first == second
    assert Person().get(old).status_code == 404
    assert ada.get(old).url == group.get_absolute_url() != old


def test_the_form_makes_one_group_when_sent_twice(teacher):
    form = {"name": "Club", "kind": "friends", "own_name": "Tess"}
    assert teacher.post("/groups/", form).url == teacher.post("/groups/", form).url
    assert [member.name for member in Group.objects.get().members.all()] == ["Tess"]
    Group.objects.update(created_at="2020-01-06T00:00Z")
    teacher.post("/groups/", form)
    assert Group.objects.count() == 2, "next year's club is another"


def test_a_return_code_moves_the_place_and_its_grid_once(teacher, group, ada, puzzle):
    assignment = teacher.set(group, puzzle, help="none")
    game = ada.begin(assignment)
    Group.objects.update(locked=True)
    code, phone, page = return_code(teacher, ada.member), Person(), group.get_absolute_url()
    for _twice in range(2):
        assert phone.post(page, {"return": f"{code[:4]} {code[4:]}".upper()}).status_code == 302
    assert phone.begin(assignment) == game
    assert phone.get(f"/api/games/{game.code}").status_code == 200
    assert ada.get(f"/api/games/{game.code}").status_code == 404
    assert Person().post(page, {"return": code}).status_code == 403


def test_a_return_code_lapses_and_is_not_for_the_owner(teacher, group, ada):
    form, page = {"return": return_code(teacher, ada.member)}, group.get_absolute_url()
    assert teacher.post(page, form).status_code == 403
    group.members.update(return_by=timezone.now() - timedelta(seconds=1))
    assert Person().post(page, form).status_code == 403


def test_a_pupil_who_joined_twice_keeps_the_further_grid(teacher, group, ada, bo, puzzle):
    assignment = teacher.set(group, puzzle)
    write(ada.begin(assignment), "C")
    write(further := bo.begin(assignment), "CAT")
    bo.post(group.get_absolute_url(), {"return": return_code(teacher, ada.member)})
    assert [member.name for member in group.members.all()] == ["Ada"]
    assert bo.begin(assignment) == further


def test_signing_in_keeps_a_guests_place_and_groups(teacher, group, ada, puzzle):
    game = ada.begin(assignment := teacher.set(group, puzzle, help="none"))
    ada.api("/api/groups", name="Hers")
    account = Player.objects.create(name="A", user=User.objects.create_user("ada"))
    adopt_guest(ada.player, account.user)
    assert Person(account).begin(assignment) == game
    assert account.own_groups.get().name == "Hers"


@pytest.mark.parametrize("how", ["leave", "remove", "delete account"])
def test_a_member_who_goes_leaves_no_data(teacher, group, ada, puzzle, how):
    write(ada.begin(teacher.set(group, puzzle)), "CAT")
    if how == "leave":
        ada.post(f"{group.get_absolute_url()}leave/")
    elif how == "remove":
        teacher.post(f"{group.get_absolute_url()}members/{ada.member.pk}/", {"do": "remove"})
    else:
        delete_player(ada.player)
    assert teacher.results(group) == []
    assert not Game.objects.exists()


@pytest.mark.parametrize("how", ["group", "account"])
def test_deleting_a_group_or_its_owner_leaves_only_the_source(teacher, group, ada, puzzle, how):
    ada.begin(teacher.set(group, puzzle, help="none"))
    if how == "group":
        teacher.post(f"{group.get_absolute_url()}manage/", {"do": "delete"})
    else:
        delete_player(teacher.player)
    assert (Group.objects.count(), Game.objects.count()) == (0, 0)
    assert list(Puzzle.objects.all()) == [puzzle]


def test_a_download_has_ones_own_part_in_each_group(teacher, group, ada, puzzle):
    game = ada.begin(teacher.set(group, puzzle, title="Week 1"))
    hers, theirs = (each.get("/settings/data/") for each in (ada, teacher))
    assert hers.json()["groups"][0]["group_name"] == "5A"
    assert hers.json()["group_results"] == [
        {"group_name": "5A", "title": "Week 1", "code": game.code, "milliseconds": None}
    ]
    assert theirs.json()["set_puzzles"][0]["title"] == "Week 1"
    assert "Ada" not in theirs.text


def test_a_word_blocked_later_is_masked(group, django_capture_on_commit_callbacks):
    Person().join(group, "Zzyzx Li")
    with django_capture_on_commit_callbacks(execute=True):
        block_word("zzyzx")
    assert group.members.get().name == "***** Li"
