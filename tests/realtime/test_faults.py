"""Real processes fail while bots type. `Party.check` says what must hold afterwards."""

import contextlib

import pytest
import redis
from websockets.exceptions import ConnectionClosed

from tests.support.bots import Party, white_cells
from tests.support.cluster import running_cluster
from tests.support.players import Visitor
from tests.support.site import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def _cluster(prepared_postgres, tmp_path_factory):
    with running_cluster(prepared_postgres, tmp_path_factory.mktemp("faults")) as running:
        yield running


@pytest.fixture
def cluster(_cluster):
    """These tests break their own cluster. It must bear that without a traceback in its logs."""
    yield _cluster
    for site in _cluster.sites:
        log = site.log_path.read_text()
        site.log_path.write_text("")
        assert "Traceback" not in log, log
        assert "ERROR" not in log, log


@pytest.fixture
def party(cluster):
    with Party(cluster.sites, cluster.puzzle) as typing:
        yield typing


def here(*players):
    return lambda message: message.get("here") == list(players)


def test_the_player_of_a_killed_process_leaves_the_list(cluster):
    survivor, victim = cluster.sites
    watcher, ghost = Visitor(survivor), Visitor(victim)
    code = ghost.join(watcher.start(cluster.puzzle["id"], "coop"))
    watching = watcher.connect(code)
    ghost.connect(code)
    watching.next("presence", where=here("p1", "p2"))
    victim.kill()
    victim.start()
    watching.next("presence", where=here("p1"))


def test_a_process_listens_only_to_the_rooms_that_it_has_someone_in(cluster):
    def listeners():
        with redis.Redis.from_url(cluster.redis.url) as client:
            return dict(client.pubsub_numsub(*client.pubsub_channels(f"*:{game_id}")))

    host, friend = map(Visitor, cluster.sites)
    code = friend.join(host.start(cluster.puzzle["id"], "coop"))
    game_id = cluster.sites[0].shell(f"print(Game.objects.get(code='{code}').pk)")
    host.connect(code)
    assert list(listeners().values()) == [1]
    friend.connect(code)
    assert list(listeners().values()) == [2]
    host.close()
    friend.close()
    wait_until(lambda: not listeners())


def test_games_go_on_while_redis_restarts(cluster, party):
    cluster.redis.crash()
    party.wait_for_progress()
    party.check()  # partners on different processes agree even now
    cluster.redis.start()

    # Only Redis carries a cursor to another process.
    host, friend = (bot.visitor.connect(party.code) for bot in party.bots[:2])
    friend.send("cursor", row=1, col=2, direction="down")
    host.next("presence", where=lambda message: message["cursors"])
    for bot in party.bots:
        bot.typing = True
    party.check()
    assert [bot.connections for bot in party.bots] == [1] * len(party.bots)
    for site in cluster.sites:
        assert site.log_path.read_text().count("Redis is away") == 1


def test_moves_wait_while_postgresql_restarts(cluster, party):
    cluster.postgres.crash()
    party.wait_for(lambda bot: len(bot.outbox) > 20, "moves to pile up")
    party.bots[0].cut()
    cluster.postgres.start()
    party.check()
    assert [bot.connections for bot in party.bots[1:]] == [1, 1, 1]
    for site in cluster.sites:
        assert site.log_path.read_text().count("The database is away") == 1


def test_a_stopping_process_answers_the_moves_in_hand(cluster, party):
    leaving = cluster.sites[1]
    player = Visitor(leaving)
    socket = player.connect(player.start(cluster.puzzle["id"]))
    cell = white_cells(cluster.puzzle)[0]
    # So many that most are still waiting their turn, as they would for 12 s.
    sent = [socket.send("fill", **{**cell, "value": "AB"[n % 2]}) for n in range(1500)]
    socket.send("nothing")
    answered = []
    with contextlib.suppress(ConnectionClosed):
        while True:
            message = socket.next("events", "rejected")
            answered += [event["move"] for event in message.get("events", [])]
            if message["type"] == "rejected":  # the server has read them all
                leaving.process.terminate()
    assert answered == sent
    assert socket.connection.close_code == 4012
    assert leaving.process.wait(30) == 0
    leaving.start()
    party.check()


def test_a_process_stops_even_though_postgresql_is_down(cluster, party):
    cluster.postgres.crash()
    party.wait_for(lambda bot: len(bot.outbox) > 5, "moves to pile up")
    cluster.sites[1].process.terminate()
    assert cluster.sites[1].process.wait(30) == 0
    cluster.postgres.start()
    party.check()
