import time

import pytest

from tests.support.audit import letters_of
from tests.support.bots import white_cells


@pytest.mark.slow
def test_partners_who_idle_for_a_minute_play_on_over_the_same_sockets(cluster, idlers):
    since, host, friend = idlers
    time.sleep(max(0, since + 60 - time.monotonic()))
    for socket in (host, friend):
        news = socket.received_so_far()
        assert sum(message["type"] == "heartbeat" for message in news) >= 10
        assert [message["here"] for message in news if "here" in message][-1] == ["p1", "p2"]

    first, second = white_cells(cluster.puzzle)[:2]
    events = [host.move("fill", **first)]
    assert friend.answer_to(events[0]["move"]) == events[0]
    events.append(friend.move("fill", **second))
    assert host.answer_to(events[1]["move"]) == events[1]
    # The clock ran on, as the game was open all the while.
    assert host.visitor.events(host.code) == events
    stored = host.visitor.get(f"/api/games/{host.code}")["snapshot"]
    assert letters_of(stored) == letters_of({"cells": events})
