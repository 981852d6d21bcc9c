"""Carries the MessageBus between processes through Redis, on a channel for each room.

A process hears only the rooms in which it has someone, so more processes share the work. Delivery
is best effort. While Redis is away announcements are dropped, and each process finds what it
missed in the database, so Redis can delay a letter but never lose one.
"""

import asyncio
import atexit
import contextlib
import json
import logging
import secrets
import threading
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils.crypto import salted_hmac

from play.bus import KINDS, AccessChanged, Announcement, EventsCommitted, PresenceReported, bus

if TYPE_CHECKING:
    from redis.asyncio import Redis
    from redis.asyncio.client import PubSub

logger = logging.getLogger(__name__)

MAX_WAITING = 1000
RETRY_SECONDS = 1.0
# A dead subscription raises nothing, so each process listens for its own regular messages.
ECHO_SECONDS = 2.0
SILENCE_SECONDS = 6.0
FLUSH_SECONDS = 1.0
SUBSCRIBE_SECONDS = 0.5
EVERYONE = "all"


def site_group() -> str:
    """Redis shares pub/sub among all its databases, and two sites have the same game IDs."""
    database = str(settings.DATABASES["default"]["NAME"])
    return f"games-{salted_hmac(__name__, database, algorithm='sha256').hexdigest()[:16]}"


def by_room(news: Announcement) -> Iterator[tuple[int | str, list[Any]]]:
    """The announcement's fields for each room that it concerns, or once for `EVERYONE`."""
    if isinstance(news, EventsCommitted):
        yield from ((game[0], [[game]]) for game in news.games)
    elif isinstance(news, PresenceReported):
        yield from ((room[0], [news.process, [room], news.wants_reply]) for room in news.rooms)
    else:
        room = EVERYONE if isinstance(news, AccessChanged) else news.game_id
        yield room, [getattr(news, field.name) for field in fields(news)]


class Relay:
    """Runs on a thread of its own, so that views and commands can announce as sockets do."""

    def __init__(self) -> None:
        self._name = secrets.token_hex(8)
        self._kinds = {kind.__name__: kind for kind in KINDS}
        self._waiting: asyncio.Queue[Announcement] = asyncio.Queue()
        # For each room that is watched: done once Redis has confirmed that.
        self._rooms: dict[int, Future[None]] = {}
        self._rooms_changed = asyncio.Event()
        self._starting = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread: threading.Thread | None = None
        self._away = False

    def attach(self) -> None:
        for kind in KINDS:
            bus.register(kind, self._forward)

    async def watch(self, game_id: int) -> None:
        """Hear a room from now on. Read its game afterwards, and nothing falls between the two."""
        if not settings.REDIS_URL:
            return
        subscribed = self._rooms.setdefault(game_id, Future())
        if not subscribed.done():
            self._start().call_soon_threadsafe(self._rooms_changed.set)
            patience = 0 if self._away else SUBSCRIBE_SECONDS
            await asyncio.wait([asyncio.wrap_future(subscribed)], timeout=patience)

    def unwatch(self, game_id: int) -> None:
        if self._rooms.pop(game_id, None):
            self._start().call_soon_threadsafe(self._rooms_changed.set)

    def _start(self) -> asyncio.AbstractEventLoop:
        with self._starting:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                self._thread = threading.Thread(
                    target=self._loop.run_until_complete,
                    args=[self._run()],
                    name="relay",
                    daemon=True,
                )
                self._thread.start()
                atexit.register(self._flush, self._loop)
            return self._loop

    def _flush(self, loop: asyncio.AbstractEventLoop) -> None:
        """Let the last words of a process that is ending reach the others."""
        if not self._away:
            with contextlib.suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(self._waiting.join(), loop).result(FLUSH_SECONDS)

    def _forward(self, announcement: Announcement) -> None:
        came_from_redis = threading.current_thread() is self._thread
        if not came_from_redis and self._waiting.qsize() < MAX_WAITING:
            self._start().call_soon_threadsafe(self._waiting.put_nowait, announcement)

    async def _run(self) -> None:
        from redis.asyncio import Redis  # slow to import, so only a site that uses it does

        while True:
            try:
                async with Redis.from_url(settings.REDIS_URL) as redis, redis.pubsub() as pubsub:
                    async with asyncio.timeout(SILENCE_SECONDS):
                        await pubsub.subscribe(
                            *(f"{site_group()}:{n}" for n in (EVERYONE, self._name))
                        )
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._publish(redis))
                        tasks.create_task(self._subscribe(pubsub))
                        tasks.create_task(self._listen(pubsub))
            except Exception as error:
                if not self._away:
                    cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                    logger.warning("Redis is away (%s); games go on", type(cause).__name__)
                self._away = True
            await asyncio.sleep(RETRY_SECONDS)
            self._done_with(self._take_waiting())  # stale by now

    async def _publish(self, redis: "Redis") -> None:
        site, loop, echo_at = site_group(), asyncio.get_running_loop(), 0.0
        while True:
            batch = []
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(echo_at):
                    batch.append(await self._waiting.get())
            batch += self._take_waiting()
            parcels: dict[int | str, list[Any]] = defaultdict(list)
            if loop.time() >= echo_at:
                parcels[self._name], echo_at = [], loop.time() + ECHO_SECONDS
            for news in batch:
                for room, values in by_room(news):
                    parcels[room].append((type(news).__name__, values))
            pipeline = redis.pipeline(transaction=False)
            for room, parcel in parcels.items():
                pipeline.publish(f"{site}:{room}", self._name + json.dumps(parcel))
            try:
                await pipeline.execute()
            finally:
                self._done_with(batch)

    async def _subscribe(self, pubsub: "PubSub") -> None:
        site, asked = site_group(), dict[int, Future[None]]()
        while True:
            self._rooms_changed.clear()
            wanted = self._rooms.copy()
            if new := [f"{site}:{pk}" for pk in wanted if asked.get(pk) is not wanted[pk]]:
                await pubsub.subscribe(*new)
            if old := [f"{site}:{pk}" for pk in asked if pk not in wanted]:
                await pubsub.unsubscribe(*old)
            asked = wanted
            await self._rooms_changed.wait()

    async def _listen(self, pubsub: "PubSub") -> None:
        name, messages = self._name.encode(), pubsub.listen()
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await anext(messages)
            if self._away:
                logger.warning("Redis is back")
                self._away = False
            if message["type"] == "subscribe":
                self._confirm(message["channel"].rpartition(b":")[2])
            elif message["type"] == "message" and not message["data"].startswith(name):
                for kind, values in json.loads(message["data"][len(name) :]):
                    if kind in self._kinds:
                        bus.emit(self._kinds[kind](*values))

    def _confirm(self, room: bytes) -> None:
        subscribed = self._rooms.get(int(room)) if room.isdigit() else None
        if subscribed and not subscribed.done():
            subscribed.set_result(None)

    def _take_waiting(self) -> list[Announcement]:
        return [self._waiting.get_nowait() for _ in range(self._waiting.qsize())]

    def _done_with(self, batch: list[Announcement]) -> None:
        for _announcement in batch:
            self._waiting.task_done()


relay = Relay()
