"""Runs the ASGI application on Daphne, with limits that suit small messages."""

from collections.abc import Callable

from daphne.server import Server

# Far above the protocol's own limit, so that an oversized message gets a refusal in words.
MAX_FRAME_BYTES = 64 * 1024
# Every player reconnects within seconds of a restart; Twisted's default queue holds 50.
LISTEN_BACKLOG = 2048


def run(host: str, port: int, on_ready: Callable[[], None]) -> None:
    from mobiusxw.asgi import application

    interface = host.replace(":", r"\:")
    Server(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={LISTEN_BACKLOG}"],
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
        ready_callable=on_ready,
    ).run()
