"""The work that a process does on its event loop for no socket in particular."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from play.adapters.websocket.writer import DATABASE_AWAY
from play.faults import log_fault

Handler = Callable[[Any], Awaitable[None]]


class Background:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self.spawn(self._work_through_inbox())

    def post(self, handler: Handler, news: object) -> None:
        """Any thread may call this. The loop handles news in the order in which it came."""
        if not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self._inbox.put_nowait, partial(handler, news))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # A fresh context, so that the task does not keep alive the socket that started it.
        task = self.loop.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def stop(self) -> None:
        """Handle the news that has come, and abandon the rest."""
        await self._inbox.join()
        for task in self._tasks:
            task.cancel()

    async def _work_through_inbox(self) -> None:
        while True:
            handle = await self._inbox.get()
            try:
                await handle()
            except Exception as error:
                log_fault("An announcement could not be delivered", error)
            self._inbox.task_done()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # The next sweep makes up for whatever the database could not tell.
        if error and not isinstance(error, DATABASE_AWAY):
            log_fault("Background work failed", error)
