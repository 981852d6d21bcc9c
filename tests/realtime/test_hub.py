"""Races and faults that real processes meet too rarely, staged inside one."""

import asyncio
import threading

import pytest
from channels.db import database_sync_to_async as in_database
from django.db import OperationalError, connection
from django.utils import timezone

from accounts.models import Player
from play import log, roster
from play.actions import games, rooms
from play.actions.moves import MoveLog, Submission
from play.adapters.websocket import limits, reads
from play.adapters.websocket.hub import Hub
from play.adapters.websocket.writer import Job, Writer
from play.bus import EventsCommitted, bus
from play.models import Game
from play.rules import referee
from play.rules.moves import Move
from tests.realtime.wires import Wire, eventually
from tests.support.puzzles import stored_puzzle

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def host():
    player = Player.objects.create(name="Host")
    return games.start_game(player, stored_puzzle(), "coop").members.get()


@pytest.fixture
def friend(host):
    return rooms.join(host.game, Player.objects.create(name="Friend"))


@pytest.fixture
async def hub(host, monkeypatch):
    # With no sweeps, only the code under test can put things right.
    monkeypatch.setattr("play.adapters.websocket.sweeper.SWEEP_SECONDS", 3600)
    running = Hub()
    yield running
    await running.stop()


def fill(move_id, value="A"):
    return Move("fill", move_id, (0, 4), value)


def write_elsewhere(member, *moves):
    return MoveLog().commit([Submission(member.game_id, member.handle, move) for move in moves])


def just_after_the_welcome_is_read(monkeypatch, happening):
    read = reads.welcome
    monkeypatch.setattr(reads, "welcome", lambda *given: (read(*given), happening())[0])


async def test_what_happens_during_a_welcome_still_reaches_the_newcomer(
    hub, host, friend, monkeypatch
):
    await hub.enter(Wire(host).client)
    just_after_the_welcome_is_read(
        monkeypatch, lambda: (write_elsewhere(host, fill("m1")), rooms.say(host.pk, "c1", "Hi"))
    )
    wire = Wire(friend)
    await hub.enter(wire.client)
    await eventually(lambda: wire.seqs == [1] and wire.of_type("room")[-1]["chat"])
    assert wire.messages[0]["seq"] == 0


async def test_events_announced_out_of_order_arrive_in_order_and_once(hub, host, monkeypatch):
    wire, announced = Wire(host), []
    await hub.enter(wire.client)
    with monkeypatch.context() as patch:
        patch.setattr(bus, "emit", announced.append)
        for letter in "ABC":
            await in_database(write_elsewhere)(host, fill(letter, letter))
    for news in reversed(announced):
        if isinstance(news, EventsCommitted):
            bus.emit(news)
    await eventually(lambda: len(wire.seqs) >= 3)
    await hub.stop()
    assert wire.seqs == [1, 2, 3]


async def test_a_player_removed_since_admission_is_sent_nothing(hub, host, friend):
    wire = Wire(friend)
    await in_database(rooms.remove)(host, friend.handle)
    await hub.enter(wire.client)
    assert (wire.close_code, wire.messages) == (4001, [])


async def test_a_catch_up_too_bulky_to_send_becomes_a_snapshot(hub, host, monkeypatch):
    await in_database(write_elsewhere)(host, fill("m1", "A"), fill("m2", "B"), fill("m3", "C"))
    monkeypatch.setattr(log, "PAGE_BYTES", 200)
    near, far = Wire(host, since=2), Wire(host, since=0)
    for wire in (near, far):
        await hub.enter(wire.client)
    assert [wire.messages[0]["type"] for wire in (near, far)] == ["events", "snapshot"]


async def test_a_socket_that_comes_during_shutdown_is_told_to_come_back(hub, host):
    await hub.stop()
    wire = Wire(host)
    await hub.enter(wire.client)
    assert wire.close_code == 4012


async def test_faults_are_answered_spare_other_moves_and_log_no_text(
    hub, host, monkeypatch, caplog
):
    apply = referee.apply

    def apply_or_fail(board, state, move, *rest):
        return {}[move.id] if move.value == "X" else apply(board, state, move, *rest)

    monkeypatch.setattr(referee, "apply", apply_or_fail)
    monkeypatch.setattr(rooms, "say", lambda member, line_id, text: {}[text])
    wire = Wire(host)
    seat = await hub.enter(wire.client)
    for move in (fill("m1", "A"), fill("secret move", "X"), fill("m3", "B")):
        await hub.intake.submit(wire.client, seat, move)
    hub.intake.say(wire.client, seat, "c1", "secret chat")
    await eventually(lambda: seat.unanswered == 0)
    rejected = {each["move"]: each["reason"] for each in wire.of_type("rejected")}
    assert rejected == {"secret move": "server_error", "c1": "server_error"}
    assert wire.seqs == [1, 2]
    assert caplog.text.count("KeyError") == 2
    assert "secret" not in caplog.text


async def test_a_commit_whose_reply_is_lost_is_not_applied_again(hub, host, monkeypatch):
    wire = Wire(host)
    seat = await hub.enter(wire.client)
    commit, replies = MoveLog.commit, [OperationalError()]

    def commit_and_lose_the_reply(move_log, submissions):
        outcomes = commit(move_log, submissions)
        if replies:
            raise replies.pop()
        return outcomes

    monkeypatch.setattr(MoveLog, "commit", commit_and_lose_the_reply)
    await hub.intake.submit(wire.client, seat, Move("pause", "m1"))
    await eventually(lambda: wire.of_type("accepted"))
    assert wire.seqs == [1]


@pytest.mark.parametrize("in_one_batch", [False, True])
def test_a_late_copy_of_a_rejected_move_overwrites_nothing(host, friend, in_one_batch):
    """As when its answer went with a socket, or a frozen process wakes with the first copy."""
    write_elsewhere(friend, fill("theirs", "A"))
    beaten, retyped = (
        Move("fill", "m1", (0, 4), "B", seen=0),
        Move("fill", "m2", (0, 4), "C", seen=1),
    )
    moves = [beaten, retyped, beaten]
    batches = [moves] if in_one_batch else [[move] for move in moves]
    outcomes = [outcome for batch in batches for outcome in write_elsewhere(host, *batch)]
    assert [each and each.reason for each in outcomes] == ["superseded", None, "superseded"]
    assert [event["value"] for event in log.events_since(host.game_id, 0)] == ["A", "C"]


def test_games_of_one_puzzle_share_its_board_until_the_puzzle_changes(host):
    move_log, puzzle = MoveLog(), host.game.puzzle

    def board_of_a_new_game():
        return move_log.attend(games.start_game(host.player, puzzle, "coop").pk).board

    assert board_of_a_new_game() is board_of_a_new_game()
    puzzle.reveals_allowed = False
    puzzle.save()
    assert not board_of_a_new_game().reveals_allowed


@pytest.fixture
def writer():
    done = []
    running = Writer(lambda outcomes: done.append("move"))
    running.done = done
    yield running
    running.stop()


async def test_a_crowd_that_is_arriving_does_not_hold_up_a_move(writer, host):
    move = Job(Submission(host.game_id, host.handle, fill("m1")), [], None)
    all_queued = threading.Event()
    asked = [writer.ask(all_queued.wait), writer.ask(writer.submit, move)]
    asked += [writer.ask(writer.done.append, "welcome") for _player in range(20)]
    answers = asyncio.gather(*asked)
    await asyncio.sleep(0)
    all_queued.set()
    await answers
    assert writer.done == ["move"] + ["welcome"] * 20


async def test_a_connection_that_died_while_idle_costs_nobody_their_socket(writer):
    first = []

    def fail_on_the_first_connection():
        connection.ensure_connection()
        if not first:
            first.append(connection.connection)
            raise OperationalError
        return Player.objects.count()

    assert await writer.ask(fail_on_the_first_connection) == 0


async def test_an_idle_writer_gives_up_its_connection(monkeypatch, writer):
    def connect():
        connection.ensure_connection()
        return connection.cursor().db

    monkeypatch.setattr("play.adapters.websocket.writer.IDLE_SECONDS", 0.01)
    writers_own = await writer.ask(connect)
    await eventually(lambda: writers_own.connection is None)


async def test_a_player_who_has_written_too_much_waits_in_every_game(hub, host, settings):
    settings.WRITTEN_KB_PER_MINUTE = 0
    wire = Wire(host)
    seat = await hub.enter(wire.client)
    seat.writes.spend(limits.WRITE_BURST_BYTES - 10)
    await hub.intake.submit(wire.client, seat, fill("m1"))
    await eventually(lambda: wire.seqs == [1])

    other = await in_database(lambda: games.start_game(host.player, stored_puzzle(), "coop"))()
    wire = Wire(await in_database(other.members.get)())
    seat = await hub.enter(wire.client)
    await hub.intake.submit(wire.client, seat, fill("m2"))
    assert list(seat.held) == ["m2"]


def test_events_are_paged_by_size(host, monkeypatch):
    monkeypatch.setattr(log, "PAGE_BYTES", 1000)
    monkeypatch.setattr(log, "EVENTS_PER_QUERY", 4)
    write_elsewhere(host, *(fill(f"m{n}", "AB"[n % 2]) for n in range(30)))
    assert 5 < len(log.page_of_events(host.game_id, 0)) < 15
    assert [event["seq"] for event in log.events_since(host.game_id, 2)] == list(range(3, 31))


@pytest.mark.parametrize(("heard_later_by", "first"), [(0, "events"), (-1, "snapshot")])
async def test_a_client_whose_last_event_is_not_the_logs_gets_a_snapshot(
    hub, host, heard_later_by, first
):
    await in_database(write_elsewhere)(host, fill("m1"), fill("m2", "B"))
    events = await in_database(log.page_of_events)(host.game_id, 0)
    wire = Wire(host, since=1, heard=events[0]["at"] + heard_later_by)
    await hub.enter(wire.client)
    assert wire.messages[0]["type"] == first


def test_chat_follows_the_room_to_its_next_puzzle(host, friend):
    rooms.say(friend.pk, "c1", "Before")
    Game.objects.update(solved_at=timezone.now())
    following = rooms.move_on(host, host.player, stored_puzzle())
    for _twice in range(2):
        rooms.say(friend.pk, "c2", "Just after")
    chat = roster.room_message(Game.objects.get(pk=following.pk))["chat"]
    assert [(line["player"], line["text"]) for line in chat] == [
        ("p2", "Before"),
        ("p2", "Just after"),
    ]
