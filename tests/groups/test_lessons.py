from datetime import timedelta

import pytest
from django.utils import timezone

from lexicon.actions.block_list import block_word
from play.actions.moves import MoveLog, Submission
from play.groups.models import Assignment, Group
from play.groups.revision import hardest_words
from play.models import Game
from play.results.models import Result
from play.rules.moves import Move
from puzzles.models import Daily, Puzzle
from tests.groups.people import Person, write
from tests.hardening.world import play, solve
from tests.support.puzzles import stored_puzzle

HOUR = timedelta(hours=1)
WAYS_IN = ["/p/{}/", "/p/{}/print/", "/api/puzzles/{}", "/p/{}/made/", "/p/{}/preview.png"]
KEYS = ["/p/{}/print/?key", "/api/puzzles/{}/export.ipuz"]


def statuses(person, paths, puzzle):
    return {person.get(path.format(puzzle.pk)).status_code for path in paths}


def setting(person, group, puzzle, **terms):
    return person.api(f"/api/groups/{group.code}/puzzles", puzzle=puzzle.pk, **terms).json()


def test_the_spreadsheet_has_a_row_for_each_member_and_puzzle(teacher, group, ada, puzzle):
    li, _idle = Person().join(group, "李雷"), Person().join(group, "=1+1")
    assignment = teacher.set(group, puzzle, title="@Week 1")
    solve(ada.begin(assignment))
    write(game := li.begin(assignment), "CAX")
    play(game, "check", scope="grid")
    play(game, "reveal", cell=(2, 0))
    columns = ("Member", "State", "Percent right", "Checks", "Letters revealed", "Puzzle")
    assert [[row[name] for name in columns] for row in teacher.results(group)] == [
        ["'=1+1", "not begun", "0", "0", "0", "'@Week 1"],
        ["Ada", "solved", "100", "0", "0", "'@Week 1"],
        ["李雷", "begun", "28", "1", "1", "'@Week 1"],
    ]


def test_a_game_begun_by_the_puzzles_own_link_counts(teacher, group, ada, puzzle):
    assignment = teacher.set(group, puzzle)
    assert ada.api("/api/games", puzzle=puzzle.pk).json()["code"] == ada.begin(assignment).code


def test_the_board_shows_cells_and_pupils_only_their_own(teacher, group, ada, bo, puzzle):
    assignment = teacher.set(group, puzzle)
    write(ada.begin(assignment), "CX. ... ..D")
    rows = teacher.board(group, assignment)["members"]
    assert [(row["name"], row["filled"]) for row in rows] == [("Ada", "1100001"), ("Bo", "")]
    assert [row["name"] for row in bo.board(group, assignment)["members"]] == ["Bo"]
    for page in (assignment.get_absolute_url(), group.get_absolute_url()):
        assert "Ada" not in bo.get(page).text
    Group.objects.update(shows_table=True)
    assert "Ada" in bo.get(assignment.get_absolute_url()).text


def test_a_solve_after_the_due_time_is_late(teacher, group, ada, puzzle):
    now = timezone.now()
    solve(ada.begin(teacher.set(group, puzzle, opens_at=now - 2 * HOUR, due_at=now - HOUR)))
    assert teacher.results(group)[0]["State"] == "solved late"
    assert setting(teacher, group, puzzle, opens_at=now, due_at=now - HOUR)["reason"] == "bad times"


def test_an_unreviewed_puzzle_works_in_the_group_and_no_further(teacher, group, ada):
    own = stored_puzzle(fields={"owner": teacher.player.user})
    assert statuses(ada, WAYS_IN, own) == {404}
    game = solve(ada.begin(teacher.set(group, own)))
    assert statuses(ada, WAYS_IN, own) == {200}
    assert statuses(Person(), WAYS_IN, own) == {404}
    for deed in ("invite", "next"):
        assert ada.api(f"/api/games/{game.code}/{deed}").json()["reason"] == "for a group"
    hers = Group.objects.get(code=ada.api("/api/groups", name="Hers").json()["code"])
    assert setting(ada, hers, own)["reason"] == "not yours"


def test_the_block_list_checks_an_unreviewed_puzzle(teacher, group):
    block_word("twist")
    own = stored_puzzle(fields={"owner": teacher.player.user})
    assert setting(teacher, group, own)["reason"] == "blocked"


def test_nobody_learns_anothers_key_by_setting_their_puzzle(teacher, group):
    keyed = stored_puzzle(fields={"reveals_allowed": False, "key_holder": 10**6})
    assert setting(teacher, group, keyed)["reason"] == "not yours"


def test_a_puzzle_is_hidden_until_it_opens(teacher, group, ada, puzzle):
    assignment = teacher.set(group, puzzle, opens_at=timezone.now() + HOUR)
    page = assignment.get_absolute_url()
    assert statuses(ada, WAYS_IN + KEYS, puzzle) == {403}
    assert ada.post(f"{page}play/").status_code == 403
    assert ada.board(group, assignment)["shape"] is None
    assert all(puzzle.pk not in ada.get(p).text for p in (page, group.get_absolute_url()))


def test_with_no_help_no_route_leads_to_the_key(teacher, group, ada, puzzle):
    earlier = ada.api("/api/games", puzzle=puzzle.pk).json()["code"]
    room = Person().api("/api/games", puzzle=puzzle.pk, mode="coop").json()["code"]
    assignment = teacher.set(group, puzzle, help="none")
    write(game := ada.begin(assignment), "CAT")
    assert puzzle.pk not in ada.get(game.get_absolute_url()).text
    assert statuses(ada, WAYS_IN + KEYS, puzzle) == statuses(ada, KEYS, game.puzzle) == {403}
    assert statuses(Person(), WAYS_IN + KEYS, game.puzzle) == {404}
    assert ada.get(f"/api/games/{earlier}").status_code == 403
    assert ada.api(f"/api/games/{room}/join").status_code == 403
    assert ada.api("/api/games", puzzle=game.puzzle_id, fresh=True).status_code == 403
    assert "42%" in teacher.get(assignment.get_absolute_url()).text
    assert "42%" not in ada.get(assignment.get_absolute_url()).text
    solve(game)
    assert statuses(ada, KEYS, puzzle) == {200}


@pytest.mark.parametrize(
    ("help", "refusals"),
    [("all", [None, None]), ("checks", [None, "checks_only"]), ("none", ["reveals_off"] * 2)],
)
def test_the_owner_chooses_the_help(teacher, group, ada, puzzle, help, refusals):
    write(game := ada.begin(teacher.set(group, puzzle, help=help)), "C")
    moves = [Submission(game.pk, "p1", Move(m, m, scope="grid")) for m in ("check", "reveal")]
    assert [outcome and outcome.reason for outcome in MoveLog().commit(moves)] == refusals


def test_setting_twice_sets_once(teacher, group, puzzle):
    assert teacher.set(group, puzzle, help="none") == teacher.set(group, puzzle, help="none")
    assert Puzzle.objects.count() == 2
    assert setting(teacher, group, puzzle)["reason"] == "already set"


def test_a_revision_puzzle_holds_the_words_that_gave_trouble(teacher, group, ada, bo, puzzle):
    assignment = teacher.set(group, puzzle, help="checks")
    write(game := ada.begin(assignment), "CAX ... BOD")
    solve(game)
    write(bo.begin(assignment), "CAT O.. B..")
    hardest = [(entry.answer, count) for entry, count in hardest_words(assignment)]
    assert hardest == [("BAD", 2), ("CAT", 1)]
    for _twice in range(2):
        teacher.post(f"{assignment.get_absolute_url()}revise/")
    revision = group.assignments.exclude(pk=assignment.pk).get()
    assert {entry.answer for entry in ada.begin(revision).puzzle.document.entries} == {"BAD", "CAT"}
    assert revision.help == "checks"


def test_a_race_is_hidden_until_its_start_and_timed_from_it(teacher, group, ada, bo, puzzle):
    teacher.join(group, "Tess")
    form = {"puzzle": puzzle.pk, "help": "all", "race": "", "opens_at": timezone.now() + HOUR}
    teacher.post(f"{group.get_absolute_url()}set/", form)
    race = Assignment.objects.get()
    assert statuses(ada, WAYS_IN, race.puzzle) == statuses(teacher, WAYS_IN, race.puzzle) == {404}
    Assignment.objects.update(opens_at=timezone.now() - HOUR)
    solve(bo.begin(race))
    write(ada.begin(race), "C")
    rows = ada.board(group)["members"]
    assert [row["name"] for row in rows] == ["Bo", "Ada", "Tess"]
    assert rows[0]["time"] >= 3_600_000
    # The owner runs too, and may not copy.
    winners_grid = f"{race.get_absolute_url()}grids/{bo.member.pk}/"
    assert teacher.get(winners_grid).status_code == 403
    assert {row["Puzzle ID"] for row in teacher.results(group)} == {""}
    solve(teacher.begin(race))
    assert teacher.get(winners_grid).status_code == 200


def test_a_daily_cannot_be_restricted_and_its_game_outlives_the_group(teacher, group, ada, puzzle):
    Daily.objects.create(series="words", date="2020-01-06", puzzle=puzzle)
    assert setting(teacher, group, puzzle, help="none")["reason"] == "public"
    ada.begin(teacher.set(group, puzzle))
    group.delete()
    assert Game.objects.get().group_help == ""


def test_friends_have_tables_for_the_day_and_the_week(teacher, group, ada, bo):
    Group.objects.update(kind="friends", shows_table=True)
    plain = {"on_the_day": True, "first_attempt": True, "together": False, "helped": False}
    for player, day, seconds, changes in [
        (ada.player, 6, 90, {}),
        (ada.player, 7, 70, {}),
        (bo.player, 6, 10, {"first_attempt": False}),
        (bo.player, 7, 50, {}),
        (bo.player, 13, 50, {}),
        (teacher.player, 7, 5, {}),
    ]:
        solve = {"date": f"2020-01-{day:02}", "milliseconds": seconds * 1000, "score": 0}
        Result.objects.create(player=player, series="words", **solve, **plain | changes)
    page = ada.get(group.get_absolute_url(), {"day": "2020-01-07"}).context
    assert [(r["name"], r["time"]) for r in page["day_rows"]] == [("Bo", "0:50"), ("Ada", "1:10")]
    assert [(r["name"], r["solved"]) for r in page["week_rows"]] == [("Ada", 2), ("Bo", 1)]


def test_a_daily_that_is_set_keeps_each_members_own_game(teacher, group, ada, bo, puzzle):
    Daily.objects.create(series="words", date="2020-01-06", puzzle=puzzle)
    hers, his = (
        Game.objects.get(code=each.api("/api/games", puzzle=puzzle.pk).json()["code"])
        for each in (ada, bo)
    )
    write(hers, "CA")
    solve(his)
    assignment = teacher.set(group, puzzle)
    rows = teacher.board(group, assignment)["members"]
    assert [(row["state"], row["filled"]) for row in rows] == [
        ("begun", "1100000"),
        ("solved", "1111111"),
    ]
    other = Group.objects.get(code=teacher.api("/api/groups", name="5B").json()["code"])
    again = teacher.set(other, puzzle)
    assert ada.begin(assignment) == ada.join(other, "Ada").begin(again) == hers
    solve(hers)
    assert hers.attempts.filter(milliseconds__isnull=False).count() == Game.objects.count() == 2


def test_a_set_puzzle_takes_corrections(teacher, group, ada):
    own = stored_puzzle(fields={"maker": teacher.player})
    assignment = teacher.set(group, own, help="none")
    own.set_clue(0, "Mended")
    own.save(update_fields=["content"])
    assert solve(ada.begin(assignment)).puzzle.document.entries[0].clue == "Mended"
