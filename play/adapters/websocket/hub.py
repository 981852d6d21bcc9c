"""One process's rooms: hears the MessageBus, and keeps every socket in step with the log."""

import asyncio
import contextvars
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from django.conf import settings

from play import announcements, log
from play.adapters.relay import relay
from play.adapters.websocket import limits, reads
from play.adapters.websocket.client import Client
from play.adapters.websocket.intake import Intake
from play.adapters.websocket.room import Room, Seat
from play.adapters.websocket.writer import DATABASE_AWAY, Writer
from play.bus import bus

logger = logging.getLogger(__name__)

T = TypeVar("T")

SWEEP_SECONDS = 4.0
PRESENCE_SECONDS = 0.05
# Moves gather for this many times as long as the last fan-out took, so its cost stays a share.
REST_PER_FAN_OUT = 2.0
MIN_REST_SECONDS = 0.001
MAX_REST_SECONDS = 0.04


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.rooms: dict[int, Room] = {}
        self._name = secrets.token_hex(8)
        self._inbox: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self._stirred: set[Room] = set()
        self._writer = Writer(lambda outcomes: self._post(self.intake.answer, outcomes))
        self.intake: Intake = Intake(self._writer)
        handlers: dict[type, Callable[[Any], Awaitable[None]]] = {
            announcements.EventsCommitted: self._on_events,
            announcements.RoomChanged: self._on_room_changed,
            announcements.AccessChanged: self._on_access_changed,
            announcements.PresenceReported: self._on_presence,
            announcements.Pointed: self._on_pointed,
        }
        self._unregister = [
            bus.register(kind, partial(self._post, handler)) for kind, handler in handlers.items()
        ]
        self.spawn(self._work_through_inbox())
        self.spawn(self._sweep_for_ever())
        if settings.REDIS_URL:
            relay.start()

    async def enter(self, client: Client) -> Seat:
        ticket = client.ticket
        is_new = ticket.game_id not in self.rooms
        room = self.rooms.setdefault(ticket.game_id, Room(ticket.game_id))
        seat = room.seats.setdefault(ticket.handle, Seat())
        seat.clients.append(client)
        if len(seat.clients) > limits.MAX_SOCKETS_PER_MEMBER:
            await seat.clients.pop(0).close(limits.Close.TOO_MANY_SOCKETS)

        welcome = await self.ask(reads.welcome, self._writer.scorer, ticket)
        await client.send(welcome.first_message)
        client.seq = welcome.seq
        await client.send(welcome.room_message)
        await client.send(room.presence.everything())
        await client.heartbeat()
        room.seq = max(room.seq, welcome.seq)
        if is_new:
            room.revision = max(room.revision, welcome.revision)
            bus.emit(announcements.PresenceReported(self._name, [(room.game_id, {})], True))
        if welcome.revision < room.revision:
            self.spawn(self._resend_room(room))
        if welcome.seq < room.seq:
            self._repair(room)
        self.stir(room)
        return seat

    def leave(self, client: Client) -> None:
        room = self.rooms.get(client.ticket.game_id)
        seat = room.seats.get(client.ticket.handle) if room else None
        if room and seat and client in seat.clients:
            seat.clients.remove(client)
            self.stir(room)

    def stir(self, room: Room) -> None:
        """Have the room's presence reported soon, together with whatever else changes by then."""
        if not self._stirred:
            self.loop.call_later(PRESENCE_SECONDS, self._report_stirred)
        self._stirred.add(room)

    async def ask(self, question: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._writer.call(partial(question, *arguments)))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # A fresh context, so that the hub does not keep alive the socket that happened to start it.
        task = self.loop.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def stop(self) -> None:
        """Commit and answer the moves in hand, then let every socket go."""
        self.intake.release_all()
        await asyncio.to_thread(self._writer.stop)
        await self._inbox.join()
        for room in self.rooms.values():
            for client in room.clients:
                await client.close(limits.Close.RESTARTING)
        for unregister in self._unregister:
            unregister()
        for task in self._tasks:
            task.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            # The next sweep makes up for whatever the database could not tell.
            level = logging.INFO if isinstance(error, DATABASE_AWAY) else logging.ERROR
            logger.log(level, "Background work failed", exc_info=error)

    def _post(self, handler: Callable[[Any], Awaitable[None]], news: object) -> None:
        """Any thread may call this. The loop handles news in the order in which it came."""
        self.loop.call_soon_threadsafe(self._inbox.put_nowait, partial(handler, news))

    async def _work_through_inbox(self) -> None:
        while True:
            handle = await self._inbox.get()
            try:
                await handle()
            except Exception:
                logger.exception("An announcement could not be delivered")
            self._inbox.task_done()

    async def _on_events(self, news: announcements.EventsCommitted) -> None:
        began = time.perf_counter()
        for game_id, events in news.games:
            room = self.rooms.get(game_id)
            if room and not await room.deliver(events):
                self._repair(room)
        rest = min(REST_PER_FAN_OUT * (time.perf_counter() - began), MAX_REST_SECONDS)
        self._writer.rest_seconds = rest if rest > MIN_REST_SECONDS else 0

    async def _on_room_changed(self, news: announcements.RoomChanged) -> None:
        room = self.rooms.get(news.game_id)
        if room and news.revision == room.revision + 1:
            room.revision = news.revision
            await room.broadcast(news.message)
        elif room and news.revision > room.revision:
            self.spawn(self._resend_room(room))

    async def _on_access_changed(self, news: announcements.AccessChanged) -> None:
        for room in list(self.rooms.values()):
            if news.game_id in (None, room.game_id):
                for client in room.clients:
                    if client.ticket.player_id == news.player_id:
                        await client.close(limits.Close.ACCESS_CHANGED)

    async def _on_presence(self, news: announcements.PresenceReported) -> None:
        now = time.monotonic()
        for game_id, cursors in news.rooms:
            if room := self.rooms.get(game_id):
                if news.wants_reply:
                    self.stir(room)
                    continue
                room.presence.report(news.process, cursors, now)
                if changes := room.presence.changes(now):
                    await room.broadcast(changes)

    async def _on_pointed(self, news: announcements.Pointed) -> None:
        if room := self.rooms.get(news.game_id):
            await room.broadcast(news.message)

    def _report_stirred(self) -> None:
        rooms, self._stirred = self._stirred, set()
        cursors = [(room.game_id, room.cursors()) for room in rooms]
        bus.emit(announcements.PresenceReported(self._name, cursors))

    def _repair(self, room: Room) -> None:
        """Fetch from the database the events that some client of the room has missed."""

        async def fetch() -> None:
            try:
                while (seq := room.earliest_gap()) is not None:
                    events = await self.ask(
                        log.events_since, room.game_id, seq, limits.MAX_CATCH_UP_EVENTS
                    )
                    if not events:
                        return
                    await room.deliver(events)
            finally:
                room.repairing = False

        if not room.repairing:
            room.repairing = True
            self.spawn(fetch())

    async def _resend_room(self, room: Room) -> None:
        revision, message = await self.ask(reads.current_room, room.game_id)
        if revision >= room.revision:
            room.revision = revision
            await room.broadcast(message)

    async def _sweep_for_ever(self) -> None:
        survey: asyncio.Future[None] | None = None
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for room in list(self.rooms.values()):
                room.seats = {who: s for who, s in room.seats.items() if s.clients or s.unanswered}
                if not room.seats:
                    del self.rooms[room.game_id]
                self.stir(room)
                for client in room.clients:
                    await client.heartbeat()
            # Heartbeats go on while the database is slow; surveys do not pile up behind it.
            if self.rooms and (survey is None or survey.done()):
                survey = self.spawn(self._survey())

    async def _survey(self) -> None:
        """Catch whatever no announcement brought: Redis was away, or there is none."""
        clients = [client for room in self.rooms.values() for client in room.clients]
        tickets = {client.ticket for client in clients if client.seq is not None}
        survey = await self.ask(reads.survey, tickets)
        for client in clients:
            if client.ticket in survey.lapsed:
                await client.close(limits.Close.ACCESS_CHANGED)
        for game_id, (seq, revision) in survey.progress.items():
            if room := self.rooms.get(game_id):
                room.seq = max(room.seq, seq)
                if room.earliest_gap() is not None:
                    self._repair(room)
                if revision > room.revision:
                    self.spawn(self._resend_room(room))


_hub: Hub | None = None


def current_hub() -> Hub:
    global _hub
    if _hub is None:
        _hub = Hub()
    return _hub


async def stop_hub() -> None:
    global _hub
    if _hub is not None:
        await _hub.stop()
        _hub = None
