"""Runs the ASGI application on Daphne, with limits that suit small messages."""

import asyncio
from collections.abc import Callable
from typing import Any

from daphne.server import Server
from twisted.internet.defer import Deferred

from play.adapters.websocket.hub import stop_hub

# Far above the protocol's own limit, so that an oversized message gets a refusal in words.
MAX_FRAME_BYTES = 64 * 1024
# Every player reconnects within seconds of a restart; Twisted's default queue holds 50.
LISTEN_BACKLOG = 2048


class GracefulServer(Server):  # type: ignore[misc]
    """Daphne has no lifespan events, and on shutdown cancels every socket's task at once."""

    def kill_all_applications(self) -> "Deferred[Any]":
        cancel_sockets = super().kill_all_applications
        finishing = Deferred.fromFuture(asyncio.ensure_future(stop_hub()))
        return finishing.addBoth(lambda _result: cancel_sockets())


def run(host: str, port: int, on_ready: Callable[[], None]) -> None:
    from mobiusxw.asgi import application

    interface = host.replace(":", r"\:")
    GracefulServer(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={LISTEN_BACKLOG}"],
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
        ready_callable=on_ready,
    ).run()
