"""Reads sockets' messages, and passes moves and chat to the writer at a fair pace."""

import asyncio
import json
from typing import Any

from django.conf import settings

from accounts.names import one_line
from play.actions import rooms
from play.actions.moves import Outcome, Submission
from play.adapters.websocket import limits
from play.adapters.websocket.background import Background
from play.adapters.websocket.client import Client, Receive
from play.adapters.websocket.presence_reports import PresenceReports
from play.adapters.websocket.room import Seat
from play.adapters.websocket.writer import DATABASE_AWAY, Job, Writer
from play.bus import Pointed, bus
from play.faults import log_fault
from play.models import CHAT_LENGTH
from play.rules import referee
from play.rules.moves import Move
from play.rules.rejections import Rejected

RELEASE_SECONDS = 0.05
PLAYERS_REMEMBERED = 20_000
# No grid is this large; the bound keeps a cursor's message small.
MAX_COORDINATE = 999


class Intake:
    def __init__(self, writer: Writer, background: Background, presence: PresenceReports) -> None:
        self._writer, self._background, self._presence = writer, background, presence
        self._slowed: set[Seat] = set()
        self._writes: dict[int, limits.Bucket] = {}
        self._open = True

    def new_seat(self, player_id: int) -> Seat:
        """What a player has written is remembered from socket to socket and from game to game."""
        writes = self._writes.pop(player_id, None) or limits.Bucket(
            settings.WRITTEN_KB_PER_MINUTE * 1024 / 60, limits.WRITE_BURST_BYTES
        )
        self._writes[player_id] = writes
        if len(self._writes) > PLAYERS_REMEMBERED:
            del self._writes[next(iter(self._writes))]
        return Seat(writes)

    async def read(self, client: Client, seat: Seat, receive: Receive) -> None:
        allowance = limits.Bucket(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        # Daphne queues incoming messages without limit, so reading never waits on anything.
        while (frame := await receive())["type"] == "websocket.receive":
            if client.closed:
                continue
            if not allowance.take():
                await client.reject(None, Rejected("too_fast"))
                await client.close(limits.Close.FLOODING)
                continue
            message: dict[str, Any] = {}
            try:
                message = _parse(frame.get("text"))
                await self._handle(client, seat, message, size=len(frame["text"].encode()))
            except Rejected as rejection:
                await client.reject(_id_of(message), rejection)

    async def _handle(self, client: Client, seat: Seat, message: dict[str, Any], size: int) -> None:
        if size > limits.MAX_MESSAGE_BYTES:
            raise Rejected("too_large", limit=limits.MAX_MESSAGE_BYTES)
        match message.get("type"):
            case "ack":
                if type(message.get("seq")) is int:
                    client.acknowledge(message["seq"])
            case "cursor":
                seat.cursor = {
                    **_place(client, message),
                    "direction": referee.read_direction(message),
                }
                self._presence.schedule(client.ticket.game_id)
            case "point":
                pointed = {"type": "point", **_place(client, message)}
                if not seat.points.take():
                    raise Rejected("too_fast")
                bus.emit(Pointed(client.ticket.game_id, pointed))
            case "chat":
                self.say(client, seat, referee.read_id(message), message.get("text"))
            case _:
                await self.submit(client, seat, referee.read_move(message))

    async def submit(self, client: Client, seat: Seat, move: Move) -> None:
        if not self._open:
            return  # its socket is about to close, and its sender keeps it
        if job := seat.held.get(move.id):
            # Sent again after a reconnect. A second copy would take the place of a later move.
            job.senders[:] = [*(s for s in job.senders if not s.closed and s is not client), client]
            return
        if seat.unanswered >= limits.MAX_WAITING_MOVES:
            await client.reject(move.id, Rejected("too_fast"))
            # Closing keeps the order: the client sends this move again before any later one.
            await client.close(limits.Close.FLOODING)
            return
        seat.unanswered += 1
        job = Job(Submission(client.ticket.game_id, client.ticket.handle, move), [client], seat)
        if not seat.held and seat.take_turn():
            self._writer.submit(job)
            return
        seat.held[move.id] = job
        if not self._slowed:
            asyncio.get_running_loop().call_later(RELEASE_SECONDS, self._release)
        self._slowed.add(seat)

    async def answer(self, outcomes: list[tuple[Job, Outcome]]) -> None:
        for job, outcome in outcomes:
            job.seat.unanswered -= 1
            if outcome is not None:
                job.seat.writes.spend(limits.BYTES_PER_ROW)
                for client in job.senders:
                    if isinstance(outcome, Rejected):
                        await client.reject(job.submission.move.id, outcome)
                    else:
                        await client.accept(job.submission.move.id, outcome)

    def say(self, client: Client, seat: Seat, message_id: str, text: object) -> None:
        if not isinstance(text, str) or not one_line(text):
            raise Rejected("malformed", field="text")
        if len(text) > CHAT_LENGTH:
            raise Rejected("too_long", limit=CHAT_LENGTH)

        async def store() -> None:
            try:
                await self._writer.ask(rooms.say, client.ticket.member_id, message_id, text)
            except DATABASE_AWAY:
                await client.close(limits.Close.RESTARTING)  # so that it is sent again
            except Exception as error:
                log_fault(f"A chat line in game {client.ticket.game_id} failed", error)
                await client.reject(message_id, Rejected("server_error"))
            else:
                await client.accept(message_id, client.seq or 0)
            finally:
                seat.unanswered -= 1

        is_swamped = seat.unanswered >= limits.MAX_WAITING_MOVES or seat.writes.left() <= 0
        if is_swamped or not seat.chat.take():
            raise Rejected("too_fast")
        if self._open:
            seat.writes.spend(limits.BYTES_PER_ROW + len(text.encode(errors="replace")))
            seat.unanswered += 1
            self._background.spawn(store())

    def close(self) -> None:
        """Hand the writer every move that waits, and take no more."""
        self._open = False
        for seat in self._slowed:
            while seat.held:
                self._writer.submit(seat.held.popitem(last=False)[1])

    def _release(self) -> None:
        for seat in self._slowed:
            while seat.held and seat.take_turn():
                self._writer.submit(seat.held.popitem(last=False)[1])
        self._slowed = {seat for seat in self._slowed if seat.held}
        if self._slowed:
            asyncio.get_running_loop().call_later(RELEASE_SECONDS, self._release)


def _place(client: Client, message: dict[str, Any]) -> dict[str, Any]:
    row, col = referee.read_cell(message)
    if not (0 <= row <= MAX_COORDINATE and 0 <= col <= MAX_COORDINATE):
        raise Rejected("out_of_bounds")
    return {"player": client.ticket.handle, "row": row, "col": col}


def _parse(text: str | None) -> dict[str, Any]:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if isinstance(message, dict):
        return message
    if text and len(text) > limits.MAX_MESSAGE_BYTES:
        raise Rejected("too_large", limit=limits.MAX_MESSAGE_BYTES)
    raise Rejected("malformed", field="JSON")


def _id_of(message: dict[str, Any]) -> str | None:
    try:
        return referee.read_id(message)
    except Rejected:
        return None
