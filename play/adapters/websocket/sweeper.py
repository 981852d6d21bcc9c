"""Goes round the rooms: heartbeats, empty seats, and whatever no announcement brought."""

import asyncio
import itertools

from play.actions.moves import mark_attended
from play.adapters.relay import relay
from play.adapters.websocket import reads
from play.adapters.websocket.background import Background
from play.adapters.websocket.client import Client
from play.adapters.websocket.delivery import Delivery
from play.adapters.websocket.presence_reports import PresenceReports
from play.adapters.websocket.room import Room
from play.adapters.websocket.writer import Writer

SWEEP_SECONDS = 4.0
# Each step visits a share of the rooms, so that heartbeats and their acks never come all at once.
STEPS = 16
SOCKETS_PER_SURVEY = 250


class Sweeper:
    def __init__(
        self,
        rooms: dict[int, Room],
        writer: Writer,
        delivery: Delivery,
        presence_reports: PresenceReports,
    ) -> None:
        self._rooms, self._writer = rooms, writer
        self._delivery, self._presence_reports = delivery, presence_reports

    async def run(self, background: Background) -> None:
        loop = asyncio.get_running_loop()
        survey: asyncio.Task[None] | None = None
        due = loop.time()
        for step in itertools.cycle(range(STEPS)):
            due = max(due + SWEEP_SECONDS / STEPS, loop.time())
            await asyncio.sleep(due - loop.time())
            for game_id in [pk for pk in self._rooms if pk % STEPS == step]:
                await self._visit(self._rooms[game_id])
            # Heartbeats go on while the database is slow; surveys do not pile up behind it.
            if step == STEPS - 1 and self._rooms and (survey is None or survey.done()):
                survey = background.spawn(self._survey())

    async def _visit(self, room: Room) -> None:
        room.seats = {who: s for who, s in room.seats.items() if s.clients or s.unanswered}
        if not room.seats:
            del self._rooms[room.game_id]
            relay.unwatch(room.game_id)
        self._presence_reports.schedule(room.game_id)
        for client in room.clients:
            await client.heartbeat()

    async def _survey(self) -> None:
        """Ask the database for news that was not announced: Redis was away, or there is none."""
        places = [
            (room, client)
            for room in self._rooms.values()
            for client in room.clients
            if client.seq is not None and not client.closed
        ]
        for start in range(0, len(places), SOCKETS_PER_SURVEY):
            await self._survey_share(places[start : start + SOCKETS_PER_SURVEY])

    async def _survey_share(self, places: list[tuple[Room, Client]]) -> None:
        # One query at a time, so that moves are written in between.
        ask = self._writer.ask
        progress = await ask(reads.progress_of, {room.game_id for room, _ in places})
        tickets = [client.ticket for room, client in places if room.game_id in progress]
        in_force = set(await ask(reads.with_a_session, await ask(reads.with_a_place, tickets)))
        for room, client in places:
            if client.ticket not in in_force:
                await room.expel(client)
        for game_id, game in progress.items():
            if game_id in self._rooms:
                self._delivery.catch_up(self._rooms[game_id], game.seq, game.revision)
        if unmarked := [game_id for game_id, game in progress.items() if game.is_unmarked]:
            await ask(mark_attended, unmarked)
