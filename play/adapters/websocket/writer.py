"""The one thread of a process that writes moves, as many as are waiting in each transaction."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from django.db import InterfaceError, OperationalError, connection

from play.actions.moves import Outcome, Scorer, Submission
from play.rules.rejections import Rejected

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_BATCH = 500
RETRY_SECONDS = 0.25
DATABASE_AWAY = (OperationalError, InterfaceError)


class Job(NamedTuple):
    submission: Submission
    sender: Any  # handed back with the outcome


class Call(NamedTuple):
    function: Callable[[], Any]
    future: Future[Any]


class Writer:
    def __init__(self, on_outcomes: Callable[[list[tuple[Job, Outcome]]], None]) -> None:
        # How long to let moves gather after a batch. The hub raises it as fan-out gets costly.
        self.rest_seconds = 0.0
        self._on_outcomes = on_outcomes
        self.scorer = Scorer()  # for this thread alone
        self._waiting: queue.SimpleQueue[Job | Call | None] = queue.SimpleQueue()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._waiting.put(job)

    def call(self, function: Callable[[], T]) -> Future[T]:
        """Run a function on the writer's thread, after the moves that are waiting."""
        future: Future[T] = Future()
        self._waiting.put(Call(function, future))
        return future

    def stop(self) -> None:
        """Finish the moves in hand, then end the thread."""
        self._stopping = True
        self._waiting.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            work = [self._waiting.get()]
            while len(work) < MAX_BATCH and not self._waiting.empty():
                work.append(self._waiting.get())
            if jobs := [each for each in work if isinstance(each, Job)]:
                self._on_outcomes(list(zip(jobs, self._commit(jobs), strict=True)))
            for each in work:
                if isinstance(each, Call):
                    self._answer(each)
            if None in work:
                connection.close()
                return
            if jobs and self.rest_seconds and len(work) < MAX_BATCH:
                time.sleep(self.rest_seconds)

    def _commit(self, jobs: list[Job]) -> list[Outcome]:
        while True:
            try:
                return self.scorer.commit([job.submission for job in jobs])
            except DATABASE_AWAY as error:
                # Safe even if the commit did go through: a move is applied only once.
                logger.warning("The database is away (%s); moves wait", type(error).__name__)
                _drop_connection()
                if self._stopping:
                    return [None] * len(jobs)  # unanswered, so their senders keep them
                time.sleep(RETRY_SECONDS)
            except Exception:
                if len(jobs) == 1:
                    logger.exception("A move in game %d failed", jobs[0].submission.game_id)
                    return [Rejected("server_error")]
                # One bad move must not cost the others theirs.
                return [self._commit([job])[0] for job in jobs]

    def _answer(self, call: Call) -> None:
        if not call.future.set_running_or_notify_cancel():
            return
        try:
            call.future.set_result(call.function())
        except Exception as error:
            if isinstance(error, DATABASE_AWAY):
                _drop_connection()
            call.future.set_exception(error)


def _drop_connection() -> None:
    try:
        connection.close()
    except DATABASE_AWAY:
        logger.debug("The broken connection did not close cleanly", exc_info=True)
