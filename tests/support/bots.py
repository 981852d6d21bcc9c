"""Players who type by themselves, and keep in step with the server as the playing page does."""

import contextlib
import itertools
import json
import random
import socket
import string
import threading
import time

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.audit import Record, audit, letters_of
from tests.support.players import Visitor
from tests.support.site import wait_until

CONTESTED_SHARE = 0.2
# As in the page's game/connection.js and game/game.js.
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS, SILENCE_SECONDS = 0.4, 10, 11
MOVES_IN_FLIGHT = 200


class Bot(threading.Thread):
    """Keeps an outbox, and reconnects with back-off to the next site, as behind a balancer.

    `letters` gives each move's cell and value, and whether that is sure to change the cell.
    """

    def __init__(self, visitor, sites, code, letters, seed, moves_per_second):
        super().__init__(daemon=True)
        self.visitor, self.code = visitor, code
        self.typing = True
        self.record = Record(f"bot{seed}")
        self.outbox, self.in_flight = {}, set()
        self.site = None  # the one whose socket has caught up
        self.connections = 0
        self.confirmed_late = 0  # moves that were stored, but whose answer went with a socket
        self.failure = None
        self._sites, self._letters = itertools.cycle(sites), letters
        self._chance = random.Random(seed)
        self._rate = moves_per_second
        self._due = time.monotonic()
        self._as_of = None
        self._failures = 0
        self._lock = threading.RLock()
        self._leaving = threading.Event()
        self._connection = None

    @property
    def answers(self):
        return self.record.answers

    def run(self):
        try:
            while not self._leaving.is_set():
                with contextlib.suppress(OSError, WebSocketException, httpx.TransportError):
                    self._play(next(self._sites))
                longest = min(FIRST_RETRY_SECONDS * 2**self._failures, LONGEST_RETRY_SECONDS)
                self._failures += 1
                self._leaving.wait(longest * self._chance.uniform(0.5, 1))
                self._type_what_is_due()
        except BaseException as error:
            self.failure = error

    def type(self, count):
        """Make so many moves now, connected or not. Any thread may call this."""
        with self._lock:
            for (row, col), value, is_sure in itertools.islice(self._letters, count):
                move_id = f"{self.record.name}-{len(self.record.typed)}"
                move = {"type": "fill", "id": move_id, "row": row, "col": col, "value": value}
                self.outbox[move_id] = move | {"seen": self.record.seq or 0}
                self.record.typed.append(move_id)
                if is_sure:
                    self.record.sure.add(move_id)
            self._flush()

    def cut(self):
        """End the connection as a tunnel does, with no closing handshake."""
        if connection := self._connection:
            with contextlib.suppress(OSError):
                connection.socket.shutdown(socket.SHUT_RDWR)

    def leave(self):
        self._leaving.set()

    def _play(self, site):
        cookies = {"Cookie": self.visitor.cookie_header}
        if self._failures > 1:
            asked = self.visitor.http.get(f"{site.url}/api/games/{self.code}", timeout=30)
            assert not asked.is_client_error, f"the page would give up: {asked.text}"
            if not asked.is_success:
                return
        query = "" if self._as_of is None else f"?since={self.record.seq}&heard={self._as_of}"
        heard = time.monotonic()
        with connect(
            f"ws{site.url.removeprefix('http')}/ws/games/{self.code}/{query}",
            origin=site.url,
            additional_headers=cookies,
            proxy=None,
            max_queue=None,
            max_size=None,
            ping_interval=None,
            open_timeout=SILENCE_SECONDS,
            close_timeout=0.05,
        ) as self._connection:
            try:
                while not self._leaving.is_set() and time.monotonic() - heard < SILENCE_SECONDS:
                    with contextlib.suppress(TimeoutError):
                        wait = min(0.2, max(0, self._due - time.monotonic()))
                        self._take(json.loads(self._connection.recv(wait)), site)
                        heard = time.monotonic()
                    self._type_what_is_due()
            finally:
                with self._lock:
                    self.site = None
                    self.in_flight.clear()

    def _type_what_is_due(self):
        count = 0
        while self._due <= time.monotonic():
            self._due += self._chance.expovariate(self._rate)
            count += self.typing
        self.type(count)

    def _flush(self):
        # The next read finds a socket that has gone.
        with contextlib.suppress(OSError, WebSocketException):
            for move_id, move in self.outbox.items() if self.site else ():
                if move_id not in self.in_flight and len(self.in_flight) < MOVES_IN_FLIGHT:
                    self.in_flight.add(move_id)
                    self._connection.send(json.dumps(move))

    def _take(self, message, site):
        record = self.record
        with self._lock:
            match message["type"]:
                case "snapshot":
                    record.seq, record.cells = message["seq"], letters_of(message)
                    self._as_of = message["now"]
                case "events":
                    for event in message["events"]:
                        assert event["seq"] == record.seq + 1, f"{event} came after {record.seq}"
                        if event["type"] == "cell_filled":
                            record.cells[event["row"], event["col"]] = event["value"]
                        record.heard.append(event)
                        record.seq, self._as_of = event["seq"], event["at"]
                        self._settle(event)
                case "accepted" | "rejected" if message.get("reason") != "too_fast":
                    self._settle(message)
                case "heartbeat":
                    assert message["seq"] == record.seq, f"{message} came after {record.seq}"
                    self._connection.send(json.dumps({"type": "ack", "seq": record.seq}))
                    self.connections += self.site is None
                    self.site, self._failures = site, 0

    def _settle(self, answer):
        if (move_id := answer.get("move")) in self.outbox:
            self.confirmed_late += self.site is None
            self.answers[move_id] = answer
            self.in_flight.discard(move_id)
            del self.outbox[move_id]


def scribbles(own_cells, contested_cells, seed):
    """Each changes a cell of the bot's own, or goes where it may be superseded or be idle."""
    chance, own = random.Random(seed), dict.fromkeys(own_cells, "")
    while True:
        letters = [*string.ascii_uppercase, ""]
        if chance.random() < CONTESTED_SHARE:
            yield chance.choice(contested_cells), chance.choice(letters), False
        else:
            cell = chance.choice(own_cells)
            letters.remove(own[cell])
            own[cell] = chance.choice(letters)
            yield cell, own[cell], True


class Party:
    """A room of bots, spread over the sites, who type from `with` until `check`."""

    def __init__(self, sites, puzzle, size=4, moves_per_second=25, seed=0):
        white = [(cell["row"], cell["col"]) for cell in white_cells(puzzle)]
        visitors = [Visitor(sites[number % len(sites)]) for number in range(size)]
        self.host = visitors[0]
        self.code = self.host.start(puzzle["id"], "coop")
        self.bots = []
        for number, visitor in enumerate(visitors):
            visitor.join(self.code)
            first = number % len(sites)
            route = [*sites[first:], *sites[:first]]
            letters = scribbles(white[2 + number :: size], white[:2], seed + number)
            bot = Bot(visitor, route, self.code, letters, seed + number, moves_per_second)
            self.bots.append(bot)

    def __enter__(self):
        for bot in self.bots:
            bot.start()
        self.wait_for_progress()
        return self

    def __exit__(self, *error):
        self.leave()

    def leave(self):
        for bot in self.bots:
            bot.leave()
        for bot in self.bots:
            bot.join(60)
            bot.visitor.close()

    def wait_for_progress(self, moves=10):
        """Until each bot has had this many more moves answered."""
        goals = {bot: len(bot.answers) + moves for bot in self.bots}
        self.wait_for(lambda bot: len(bot.answers) >= goals[bot], "moves to be answered")

    def wait_for(self, condition, what):
        def holds_for_all():
            for bot in self.bots:
                if bot.failure:
                    raise bot.failure
            return all(map(condition, self.bots))

        wait_until(holds_for_all, timeout=90, what=what)

    def check(self):
        """Stop typing. No move is lost or doubled, and every bot equals the database."""
        self.wait_for_progress()
        for bot in self.bots:
            bot.typing = False

        def stored():
            return self.host.get(f"/api/games/{self.code}")["snapshot"]

        self.wait_for(
            lambda bot: not bot.outbox and bot.record.seq == stored()["seq"], "all to settle"
        )
        problems = audit([bot.record for bot in self.bots], self.host.events(self.code), stored())
        assert not problems, "\n".join(problems)


def white_cells(puzzle):
    """The white cells with their letters, as the fields of a right `fill`."""
    return [
        {"row": row, "col": col, "value": letter}
        for row, letters in enumerate(puzzle["grid"])
        for col, letter in enumerate(letters)
        if letter != "#"
    ]
