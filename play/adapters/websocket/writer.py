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

from django.db import DatabaseError, InterfaceError, OperationalError, connection

from play.actions.moves import MoveLog, Outcome, Submission
from play.adapters.websocket import locks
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

# Set while the database refuses the moves in hand, as on a full disk.
stalled = threading.Event()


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
        self.move_log = MoveLog()  # for this thread alone
        self._on_outcomes = on_outcomes
        self._jobs: deque[Job] = deque()
        self._calls: deque[Call] = deque()
        # The moves of games that another process keeps locked. Other games go on without them.
        self._set_aside: dict[int, list[Job]] = {}
        self._retry_at = 0.0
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
        """Run a function on the writer's thread, between batches. It may be run again."""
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
            if self._set_aside and time.monotonic() >= self._retry_at:
                self._take_back_unlocked()
            if self._jobs:
                self._write_batch()
            # One call a turn, so that a crowd that is arriving does not hold up those who type.
            if self._calls:
                self._answer(self._calls.popleft())
            idle = not (self._jobs or self._calls or self._stopping)
            if idle and self._set_aside:
                self._work_came.wait(RETRY_SECONDS)
            elif idle and not self._work_came.wait(IDLE_SECONDS):
                _drop_connection()
        stalled.clear()
        _drop_connection()

    def _write_batch(self) -> None:
        jobs = [self._jobs.popleft() for _ in range(min(len(self._jobs), MAX_BATCH))]
        self._on_outcomes(self._commit(jobs))
        if self.rest_seconds and len(jobs) < MAX_BATCH and not self._calls:
            time.sleep(self.rest_seconds)

    def _commit(self, jobs: list[Job]) -> list[tuple[Job, Outcome]]:
        # Once a batch has been given up, no later move may overtake it.
        while not (self._stopping and self._database_away):
            if self._set_aside and not (jobs := self._without_locked(jobs)):
                return []
            try:
                submissions = [job.submission for job in jobs]
                outcomes = locks.with_limited_waits(partial(self.move_log.commit, submissions))
            except DATABASE_AWAY as error:
                # Trying again is safe even if the commit went through: a move applies only once.
                if locks.is_timeout(error):
                    locked = _locked_among({job.submission.game_id for job in jobs})
                    self._set_aside |= {game_id: [] for game_id in locked}
                else:
                    stalled.set()
                    self._note_outage(error)
                    time.sleep(RETRY_SECONDS)
            except Exception as error:
                if len(jobs) == 1:
                    log_fault(f"A move in game {jobs[0].submission.game_id} failed", error)
                    return [(jobs[0], Rejected("server_error"))]
                # One bad move must not cost the others theirs.
                return [answer for job in jobs for answer in self._commit([job])]
            else:
                self._note_success()
                return list(zip(jobs, outcomes, strict=True))
        return [(job, None) for job in jobs]  # unanswered, so their senders keep them

    def _without_locked(self, jobs: list[Job]) -> list[Job]:
        free: list[Job] = []
        for job in jobs:
            self._set_aside.get(job.submission.game_id, free).append(job)
        return free

    def _take_back_unlocked(self) -> None:
        for game_id in self._set_aside.keys() - _locked_among(set(self._set_aside)):
            self._jobs.extendleft(reversed(self._set_aside.pop(game_id)))
        self._retry_at = time.monotonic() + RETRY_SECONDS

    def _answer(self, call: Call) -> None:
        if not (call.future.running() or call.future.set_running_or_notify_cancel()):
            return
        try:
            try:
                result = locks.with_limited_waits(call.function)
            except DATABASE_AWAY as error:
                if locks.is_timeout(error):
                    raise
                # The connection may have died while it was idle, and the database be well.
                self._note_outage(error)
                result = locks.with_limited_waits(call.function)
        except Exception as error:
            if locks.is_timeout(error) and not self._stopping:
                self._calls.append(call)
                return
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

    def _note_success(self) -> None:
        if self._database_away and not self._stopping:
            logger.warning("The database is back")
            self._database_away = False
            stalled.clear()


def _locked_among(game_ids: set[int]) -> set[int]:
    try:
        return locks.with_limited_waits(partial(locks.locked_among, game_ids))
    except DATABASE_AWAY:
        return set()  # their commit will meet the outage, and wait it out


def _drop_connection() -> None:
    with contextlib.suppress(DatabaseError, InterfaceError):
        locks.unlimit_waits()
    with contextlib.suppress(*DATABASE_AWAY):
        connection.close()
