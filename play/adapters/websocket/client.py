"""One open socket, as the rest of the adapter writes to it."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from django.utils import translation

from play import clock
from play.adapters.websocket import limits
from play.adapters.websocket.admission import Ticket
from play.rules.rejections import Rejected

Send = Callable[[dict[str, Any]], Awaitable[None]]

encode = json.JSONEncoder(separators=(",", ":")).encode


class Client:
    __slots__ = ("_asked_at_seq", "_send", "_unacked", "closed", "seq", "ticket")

    def __init__(self, ticket: Ticket, send: Send) -> None:
        self.ticket = ticket
        self.closed = False
        self.seq: int | None = None  # the last event sent; None until its first message
        self._send = send
        self._unacked = 0
        self._asked_at_seq = 0

    async def send_text(self, text: str) -> None:
        if self.closed:
            return
        await self._write({"type": "websocket.send", "text": text})
        before = self._unacked
        self._unacked += len(text)
        if self._unacked > limits.MAX_UNACKED_BYTES:
            await self.close(limits.Close.LAGGING)
        elif before <= limits.ASK_FOR_ACK_BYTES < self._unacked:
            await self.heartbeat()

    async def send(self, message: dict[str, Any]) -> None:
        await self.send_text(encode(message))

    async def heartbeat(self) -> None:
        if self.seq is not None:
            if self._unacked <= limits.ASK_FOR_ACK_BYTES:
                self._asked_at_seq = self.seq
            await self.send({"type": "heartbeat", "seq": self.seq, "now": clock.now_ms()})

    def acknowledge(self, seq: int) -> None:
        if seq >= self._asked_at_seq:
            self._unacked = 0

    async def accept(self, move_id: str, seq: int) -> None:
        await self.send({"type": "accepted", "move": move_id, "seq": seq})

    async def reject(self, move_id: str | None, rejection: Rejected) -> None:
        with translation.override(self.ticket.language):
            words = rejection.message.render(translation.gettext)
        await self.send(
            {"type": "rejected", "move": move_id, "reason": rejection.reason, "message": words}
        )

    async def close(self, code: limits.Close) -> None:
        if not self.closed:
            self.closed = True
            await self._write({"type": "websocket.close", "code": int(code)})

    async def _write(self, message: dict[str, Any]) -> None:
        try:
            await self._send(message)
        except Exception:
            # Autobahn raises once the peer has begun to close. Its room must carry on.
            self.closed = True
