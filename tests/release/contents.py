"""What a kept database holds. All of it is written through the actions."""

import itertools
from datetime import UTC, datetime

from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection

from accounts.visitors import Visitor
from lexicon.actions import amending, uploading
from lexicon.actions.moderating import approve, reject, withdraw
from lexicon.actions.preparing import CURATORS
from lexicon.actions.uploading import import_list
from lexicon.models import Edit, Entry, Revision, WordList
from lexicon.sources import find_source
from lexicon.text.entries import Word
from lexicon.text.reading import read_list
from play import log, roster
from play.actions import games, rooms, splitting
from play.actions.moves import MoveLog, Submission
from play.groups import members
from play.groups.assignments import Terms, begin, set_puzzle
from play.models import Game
from play.rules.moves import Move
from puzzles.dailies.actions import ensure_daily
from puzzles.formats.reading import read_puzzle
from puzzles.making.actions import make_puzzle
from puzzles.making.requests import PuzzleRequest
from puzzles.own.actions import store_document
from puzzles.studio import actions as studio
from puzzles.studio.sketch import Sketch
from tests.formats.files import RICH_IPUZ
from tests.hardening.world import FRUIT, cast, client_of, play, room_of, solve
from tests.release.play_on import read
from tests.support.puzzles import sketch_of

STARTERS = ("english", "poems", "idioms")
SERIES = ("words", "poems", "mini")
FAR_OFF = datetime(9000, 1, 1, tzinfo=UTC)


def fill(day, password):
    """Returns what a later release must find."""
    call_command("prepare")
    players = cast()
    owner, curator = players["owner"].user, players["curator"].user
    owner.set_password(password)
    owner.save()
    curator.groups.add(Group.objects.get(name=CURATORS))
    _upload_lists(owner, curator)
    dailies = [ensure_daily(series, day).puzzle for series in SERIES]
    assert all(puzzle.document.theme for puzzle in dailies[:2]), "a theme and a subject"
    brought = store_document(read_puzzle(RICH_IPUZ), players["owner"])
    published = _use_the_studio(players["owner"])
    idioms = make_puzzle(find_source("idioms"), PuzzleRequest(1), None)
    for puzzle in (*dailies, idioms):
        _half_play(games.start_game(players["teammate"], puzzle, "solo"), ["p1"])
        _half_play(room := room_of(players, puzzle), ["p1", "p2"])
        rooms.say(room.members.get(seat=2).pk, "hello", "Hello 你好")
    _half_play(room_of(players, published), ["p1", "p2"])
    _half_play(room := room_of(players, brought), ["p1", "p2"])
    splitting.set_split(room.members.get(seat=1), True, {})
    for puzzle in dailies:
        game = games.start_game(players["outsider"], puzzle, "solo", waited=600_000)  # to be ranked
        _miss_a_cell(game)
        solve(game)
    assert players["outsider"].missed_lines.exists()
    group = _teach(players, dailies[0], published)
    sessions = {role: client_of(player).session.session_key for role, player in players.items()}
    Session.objects.update(expire_date=FAR_OFF)
    role_of = {player.pk: role for role, player in players.items()}
    hosts = {game.code: game.members.get(seat=1).player for game in Game.objects.all()}
    uploaded = Revision.objects.exclude(word_list__slug__in=STARTERS).order_by("pk")
    return {
        "date": str(day),
        "series": SERIES,
        "sessions": sessions,
        "answers": _answers(players, group, day),
        "revisions": list(uploaded.values_list("word_list__slug", "status")),
        "games": [
            {"host": role_of[host.pk], "view": _view(code, host)} for code, host in hosts.items()
        ],
    }


def _upload_lists(owner, curator):
    def send(slug):
        word_list = WordList.objects.filter(slug=slug).first()
        word_list = word_list or WordList(slug=slug, name=slug.title(), owner=owner, is_public=True)
        return import_list(word_list, read_list(FRUIT))

    send("pending")
    reject(send("rejected"), curator, "Too short")
    approve(send("approved"), curator)
    approve(send("revised"), curator)
    send("revised")
    send("revised")
    approve(edited := send("edited"), curator)
    edited.word_list.refresh_from_db()
    amending.mend_entry(edited.word_list, "PEAR", Word("PEAR", 60, ("Partridge's tree",)))
    amending.mend_entry(edited.word_list, "GRAPE", None)
    Edit.objects.update(at=FAR_OFF)  # or they would be swept away after a week
    approve(withdrawn := send("withdrawn"), curator)
    withdraw(withdrawn.word_list, curator, "Not theirs to share")
    uploading.start_upload(WordList(name="Unsent", owner=owner), FRUIT, "fruit.txt")
    uploading.start_upload(WordList(name="Unreadable", owner=owner), b"%PDF-", "fruit.pdf")


def _use_the_studio(setter):
    """An unfinished draft, and one that is published in two versions and offered."""

    def save(draft_id, drawing):
        sketch = Sketch(**sketch_of(drawing, title="Hats", circles=[0]))
        return studio.save_draft(draft_id, setter, sketch, "a", [])

    save("unfinished", "HA.# O#.. W#AM")
    studio.publish(save("published", "CAT# O#EB W#AM"))
    published = studio.publish(draft := save("published", "HAT# O#EB W#AM"))
    studio.offer(draft)
    return published


def _teach(players, daily, own):
    """A class with a daily, a copy with checks only and a race. One pupil has solved them all."""
    owner = players["owner"]
    group, teacher = members.create_group(owner, "5A", "class"), Visitor(owner.user, owner)
    quick, slow = (members.join(group, players[r], f"Pupil {r}") for r in ("outsider", "teammate"))
    members.issue_return_code(slow)
    course = make_puzzle(find_source("english"), PuzzleRequest(1, 5, 5, "flat"), None)
    set_puzzle(group, teacher, daily, Terms())
    for source, terms in [
        (own, Terms("Homework", "checks", due_at=FAR_OFF)),
        (course, Terms(help="none", is_race=True)),
    ]:
        assignment = set_puzzle(group, teacher, source, terms)
        solve(begin(assignment, quick))
        _half_play(begin(assignment, slow), ["p1"])
    return group


def _answers(players, group, day):
    """Who asks, for what, and the fields that they must get."""
    of_group = f"/api/groups/{group.code}"
    asked = [
        ("owner", "/settings/data/", ["drafts", "puzzles", "own_groups"]),
        ("outsider", "/settings/data/", ["results", "poems", "missed_lines", "groups"]),
        ("owner", f"{of_group}/results.csv", ["rows"]),
        ("teammate", f"{of_group}/board", ["members", "shape", "opens_at"]),
        *(("owner", f"/api/drafts/{pk}", ["data", "stamp"]) for pk in ("unfinished", "published")),
        *(("outsider", f"/api/daily/{each}/{day}", ["id", "grid", "slots"]) for each in SERIES),
    ]
    answers = []
    for role, path, names in asked:
        answer = read(client_of(players[role]), path)
        assert all(answer[name] for name in names), path
        answers.append([role, path, {name: answer[name] for name in names}])
    return answers


def _miss_a_cell(game):
    board = log.board_of(game.puzzle)
    cell = next(cell for cell in board.solution if cell not in board.givens)
    play(game, "fill", cell=cell, value="Q" if board.is_ascii else "龘")


def _half_play(game, handles):
    """Every kind of move, then half the grid. A classic game runs on past its first checkpoint."""
    board, move_log = log.board_of(game.puzzle), MoveLog()
    cells = [cell for cell in board.solution if cell not in board.givens]
    first, last = cells[0], cells[-1]
    if board.rules == "classic":
        moves = [("fill", first, "XZ"[number % 2]) for number in range(160)]
        moves += [("check", first), ("reveal", cells[1]), ("pencil", last, "Q"), ("clear", last)]
        moves += [("undo",), ("undo",)]
    else:
        moves = [("fill", first, "龘"), ("hint", last), ("hint",), ("hint",), ("tray", first)]
    moves += [("pause",), ("pause",), ("resume",)]
    moves += [("fill", cell, board.solution[cell]) for cell in cells[: len(cells) // 2]]
    for (number, (kind, *fields)), handle in zip(enumerate(moves), itertools.cycle(handles)):
        move_log.commit([Submission(game.pk, handle, Move(kind, f"kept{number}", *fields))])


def _view(code, player):
    view = log.member_view(roster.find_member(code, player))
    del view["snapshot"]["now"], view["snapshot"]["clock"]["since"]
    return view


def save_without_starter_entries(path):
    """`prepare` loads them again, as it does whenever a release changes their files."""
    Entry.objects.filter(revision__word_list__slug__in=STARTERS).delete()
    WordList.objects.filter(slug__in=STARTERS).update(files_digest="")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])
