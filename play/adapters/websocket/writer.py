"""The one thread of a process that writes moves, as many as are waiting in each transaction."""

import asyncio
import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.db import InterfaceError, OperationalError, connection

from play.actions.moves import Outcome, Scribe, Submission
from play.adapters.websocket.client import Client
from play.faults import log_fault
from play.rules.rejections import Rejected

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_BATCH = 500
RETRY_SECONDS = 0.25
# With nothing to do for this long, the thread gives up its connection.
IDLE_SECONDS = 10.0
STOP_SECONDS = 5.0
DATABASE_AWAY = (OperationalError, InterfaceError)


class Job(NamedTuple):
    submission: Submission
    # These are only handed back with the outcome.
    senders: list[Client]
    seat: Any


class Call(NamedTuple):
    function: Callable[[], Any]
    future: Future[Any]


class Writer:
    def __init__(self, on_outcomes: Callable[[list[tuple[Job, Outcome]]], None]) -> None:
        # How long to let moves gather after a batch. It is raised as fan-out gets costly.
        self.rest_seconds = 0.0
        self.scribe = Scribe()  # for this thread alone
        self._on_outcomes = on_outcomes
        self._jobs: deque[Job] = deque()
        self._calls: deque[Call] = deque()
        self._work_came = threading.Event()
        self._stopping = False
        self._database_away = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.append(job)
        if not self._work_came.is_set():
            self._work_came.set()

    async def ask(self, question: Callable[..., T], *arguments: object) -> T:
        """Run a function on the writer's thread, between batches. It may be run twice."""
        future: Future[T] = Future()
        self._calls.append(Call(partial(question, *arguments), future))
        self._work_came.set()
        return await asyncio.wrap_future(future)

    def stop(self) -> None:
        """Finish the work in hand. If the database is away, senders still hold their moves."""
        self._stopping = True
        self._work_came.set()
        self._thread.join(STOP_SECONDS)

    def _run(self) -> None:
        while self._jobs or self._calls or not self._stopping:
            self._work_came.clear()
            if self._jobs:
                self._write_batch()
            # One call a turn, so that a crowd that is arriving does not hold up those who type.
            if self._calls:
                self._answer(self._calls.popleft())
            idle = not (self._jobs or self._calls or self._stopping)
            if idle and not self._work_came.wait(IDLE_SECONDS):
                _drop_connection()
        _drop_connection()

    def _write_batch(self) -> None:
        jobs = [self._jobs.popleft() for _ in range(min(len(self._jobs), MAX_BATCH))]
        self._on_outcomes(list(zip(jobs, self._commit(jobs), strict=True)))
        if self.rest_seconds and len(jobs) < MAX_BATCH and not self._calls:
            time.sleep(self.rest_seconds)

    def _commit(self, jobs: list[Job]) -> list[Outcome]:
        # Once a batch has been given up, no later move may overtake it.
        while not (self._stopping and self._database_away):
            try:
                outcomes = self.scribe.commit([job.submission for job in jobs])
            except DATABASE_AWAY as error:
                # Trying again is safe even if the commit went through: a move applies only once.
                self._note_outage(error)
                time.sleep(RETRY_SECONDS)
            except Exception as error:
                if len(jobs) == 1:
                    log_fault(f"A move in game {jobs[0].submission.game_id} failed", error)
                    return [Rejected("server_error")]
                # One bad move must not cost the others theirs.
                return [self._commit([job])[0] for job in jobs]
            else:
                self._note_success()
                return outcomes
        return [None] * len(jobs)  # unanswered, so their senders keep them

    def _answer(self, call: Call) -> None:
        if not call.future.set_running_or_notify_cancel():
            return
        try:
            try:
                result = call.function()
            except DATABASE_AWAY as error:
                # The connection may have died while it was idle, and the database be well.
                self._note_outage(error)
                result = call.function()
        except Exception as error:
            if isinstance(error, DATABASE_AWAY):
                self._note_outage(error)
            call.future.set_exception(error)
        else:
            self._note_success()
            call.future.set_result(result)

    def _note_outage(self, error: Exception) -> None:
        if not self._database_away:
            logger.warning("The database is away (%s); moves wait", type(error).__name__)
        self._database_away = True
        _drop_connection()
        if pool := getattr(connection, "pool", None):
            # Left alone, the pool sleeps twice as long after each dead connection that it finds.
            with contextlib.suppress(Exception):
                pool.check()

    def _note_success(self) -> None:
        if self._database_away and not self._stopping:
            logger.warning("The database is back")
            self._database_away = False


def _drop_connection() -> None:
    with contextlib.suppress(*DATABASE_AWAY):
        connection.close()
