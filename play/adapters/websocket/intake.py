"""Passes moves to the writer at a fair pace, and answers those that made no event."""

import asyncio

from play.actions.moves import Outcome, Submission
from play.adapters.websocket import limits
from play.adapters.websocket.client import Client
from play.adapters.websocket.room import Seat
from play.adapters.websocket.writer import Job, Writer
from play.rules.moves import Move
from play.rules.rejections import Rejected

RELEASE_SECONDS = 0.05


class Intake:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._slowed: set[Seat] = set()

    async def submit(self, client: Client, seat: Seat, move: Move) -> None:
        if seat.unanswered >= limits.MAX_WAITING_MOVES:
            await client.reject(move.id, Rejected("too_fast"))
            # Closing keeps the order: the client sends this move again before any later one.
            await client.close(limits.Close.FLOODING)
            return
        seat.unanswered += 1
        job = Job(Submission(client.ticket.game_id, client.ticket.handle, move), (client, seat))
        if not seat.held and seat.moves.take():
            self._writer.submit(job)
            return
        seat.held.append(job)
        if not self._slowed:
            asyncio.get_running_loop().call_later(RELEASE_SECONDS, self._release)
        self._slowed.add(seat)

    async def answer(self, outcomes: list[tuple[Job, Outcome]]) -> None:
        for job, outcome in outcomes:
            client, seat = job.sender
            seat.unanswered -= 1
            if isinstance(outcome, Rejected):
                await client.reject(job.submission.move.id, outcome)
            elif outcome is not None:
                await client.accept(job.submission.move.id, outcome)

    def release_all(self) -> None:
        for seat in self._slowed:
            while seat.held:
                self._writer.submit(seat.held.popleft())

    def _release(self) -> None:
        for seat in self._slowed:
            while seat.held and seat.moves.take():
                self._writer.submit(seat.held.popleft())
        self._slowed = {seat for seat in self._slowed if seat.held}
        if self._slowed:
            asyncio.get_running_loop().call_later(RELEASE_SECONDS, self._release)
