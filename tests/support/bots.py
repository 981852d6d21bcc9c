"""Players who type by themselves, and follow the protocol as a browser does."""

import contextlib
import itertools
import json
import random
import socket
import string
import threading
import time
from collections import Counter

from websockets.exceptions import WebSocketException

from tests.support.players import Visitor
from tests.support.site import wait_until

CONTESTED_SHARE = 0.2


class Bot(threading.Thread):
    """Keeps an outbox, reconnects to the next site with jitter, and catches up by `seq`.

    Each move in a cell of its own changes that cell, so the log must hold every one of them.
    It also fights over the contested cells, where a move may be superseded or change nothing.
    """

    def __init__(self, visitor, sites, code, own_cells, contested_cells, seed, moves_per_second):
        super().__init__(daemon=True)
        self.visitor, self.code = visitor, code
        self.typing = True
        self.seq, self.cells = None, {}
        self.outbox = {}
        self.own_moves = []
        self.answers = {}
        self.connections = 0
        self.failure = None
        self._sites = itertools.cycle(sites)
        self._own = dict.fromkeys(own_cells, "")
        self._contested = contested_cells
        self._ids = (f"bot{seed}-{number}" for number in itertools.count())
        self._chance = random.Random(seed)
        self._rate = moves_per_second
        self._due = time.monotonic()
        self._leaving = threading.Event()
        self._connection = None

    def run(self):
        try:
            while not self._leaving.is_set():
                with contextlib.suppress(OSError, WebSocketException):
                    self._play(self.visitor.connect(self.code, self.seq, site=next(self._sites)))
                self._leaving.wait(self._chance.uniform(0.05, 0.3))
                self._type()
        except BaseException as error:
            self.failure = error

    def cut(self):
        """End the connection as a tunnel does, with no closing handshake."""
        if connection := self._connection:
            with contextlib.suppress(OSError):
                connection.socket.shutdown(socket.SHUT_RDWR)

    def leave(self):
        self._leaving.set()

    def _play(self, opened):
        with opened.connection as connection:
            self._connection = connection
            self.connections += 1
            self._take(opened.first)
            unsent = list(self.outbox.values())
            while not self._leaving.is_set():
                for move in unsent:
                    connection.send(json.dumps(move))
                with contextlib.suppress(TimeoutError):
                    self._take(opened.receive(timeout=min(0.1, 1 / self._rate)))
                unsent = self._type()

    def _type(self):
        """Put in the outbox the moves that have come due, connected or not."""
        moves = []
        while self._due <= time.monotonic():
            self._due += self._chance.expovariate(self._rate)
            if self.typing:
                moves.append(self._new_move())
                self.outbox[moves[-1]["id"]] = moves[-1]
        return moves

    def _new_move(self):
        move_id, letters = next(self._ids), [*string.ascii_uppercase, ""]
        if self._chance.random() < CONTESTED_SHARE:
            cell, value = self._chance.choice(self._contested), self._chance.choice(letters)
        else:
            cell = self._chance.choice(list(self._own))
            letters.remove(self._own[cell])
            value = self._own[cell] = self._chance.choice(letters)
            self.own_moves.append(move_id)
        place = {"row": cell[0], "col": cell[1]}
        return {"type": "fill", "id": move_id, **place, "value": value, "seen": self.seq or 0}

    def _take(self, message):
        match message["type"]:
            case "snapshot":
                self.seq, self.cells = message["seq"], letters_of(message)
            case "events":
                for event in message["events"]:
                    assert event["seq"] == self.seq + 1, f"{event} came after {self.seq}"
                    if event["type"] == "cell_filled":
                        self.cells[event["row"], event["col"]] = event["value"]
                    self.seq = event["seq"]
                    self._settle(event)
            case "accepted" | "rejected" if message.get("reason") != "too_fast":
                self._settle(message)
            case "heartbeat":
                self._connection.send(json.dumps({"type": "ack", "seq": message["seq"]}))

    def _settle(self, answer):
        if answer.get("move") in self.outbox:
            self.answers[answer["move"]] = answer
            del self.outbox[answer["move"]]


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
            own, contested = white[2 + number :: size], white[:2]
            self.bots.append(
                Bot(visitor, route, self.code, own, contested, seed + number, moves_per_second)
            )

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

        self.wait_for(lambda bot: not bot.outbox and bot.seq == stored()["seq"], "all to settle")
        snapshot, log = stored(), self.host.events(self.code)
        assert [event["seq"] for event in log] == list(range(1, snapshot["seq"] + 1))
        applied = [event["move"] for event in log if "move" in event]
        assert [move for move, times in Counter(applied).items() if times > 1] == []
        for bot in self.bots:
            own = set(bot.own_moves)
            assert [move for move in applied if move in own] == bot.own_moves
            for answer in bot.answers.values():
                if answer["type"] == "cell_filled":
                    assert log[answer["seq"] - 1] == answer
                elif answer["type"] == "rejected":
                    assert answer["reason"] == "superseded"
            assert {cell: v for cell, v in bot.cells.items() if v} == letters_of(snapshot)


def letters_of(snapshot):
    return {(cell["row"], cell["col"]): cell["value"] for cell in snapshot["cells"]}


def white_cells(puzzle):
    """The white cells with their letters, as the fields of a right `fill`."""
    return [
        {"row": row, "col": col, "value": letter}
        for row, letters in enumerate(puzzle["grid"])
        for col, letter in enumerate(letters)
        if letter != "#"
    ]
