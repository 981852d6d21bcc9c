"""A group that runs one race after another, through the same requests as its pages make."""

import itertools
import random
import string
import threading
import time

import httpx

from tests.support.audit import audit, audit_finish
from tests.support.bots import Bot, white_cells
from tests.support.players import Visitor

RACERS = 3
MOVES_PER_SECOND = 4
SLIP_SHARE = 0.3
PATIENCE_SECONDS = 180


class Racer(Bot):
    """Keeps the last letter until it is asked to type, so that faults meet the finishes too."""

    def __init__(self, visitor, sites, code, grid, seed):
        chance, letters = random.Random(seed), []
        cells = white_cells({"grid": grid})
        for cell in chance.sample(cells, len(cells)):
            place = cell["row"], cell["col"]
            if chance.random() < SLIP_SHARE:
                slip = chance.choice(string.ascii_uppercase.replace(cell["value"], ""))
                letters.append((place, slip, True))
            letters.append((place, cell["value"], True))
        self._length = len(letters)
        super().__init__(visitor, sites, code, iter(letters), seed, MOVES_PER_SECOND)

    @property
    def has_finished(self):
        return any(event["type"] == "game_solved" for event in self.record.heard[-3:])

    def type(self, count):
        with self._lock:
            if threading.current_thread() is self:
                count = max(0, min(count, self._length - 1 - len(self.record.typed)))
            super().type(count)


class Races(threading.Thread):
    def __init__(self, setup, seed):
        super().__init__(daemon=True)
        self.bots = []  # of the race that is on
        self.failure = None
        self._setup, self._seeds = setup, itertools.count(seed)
        self._run = []  # each race's ID, puzzle and bots
        self._ending = threading.Event()
        self._owner = Visitor(setup.sites[0])
        made = self._owner.post("/api/groups", name="Track", kind="race")
        self._group = made.raise_for_status().json()["code"]
        self._visitors = [Visitor(setup.sites[n % len(setup.sites)]) for n in range(RACERS)]
        for number, visitor in enumerate(self._visitors):
            joined = visitor.post(f"/api/groups/{self._group}/join", name=f"Racer {number}")
            joined.raise_for_status()

    @property
    def all_bots(self):
        return [bot for _race, _puzzle, bots in self._run for bot in bots]

    def run(self):
        try:
            while not self._ending.is_set():
                self._race()
        except BaseException as error:
            self.failure = error

    def end(self):
        """Finish the race that is on, and begin no other."""
        self._ending.set()

    def _race(self):
        last = self._run[-1][0] if self._run else ""
        self._ask(self._owner, f"/groups/{self._group}/race/", {"course": "mini", "after": last})
        board = self._ask(self._owner, f"/api/groups/{self._group}/board").json()
        race = int(board["stamp"].split()[1])
        assert race != last, "the next race was not set"
        time.sleep(max(0, board["opens_at"] - board["now"]) / 1000 + 0.01)
        bots, sites = [], self._setup.sites
        for number, visitor in enumerate(self._visitors):
            begun = self._ask(visitor, f"/groups/{self._group}/puzzles/{race}/play/", {})
            code = begun.headers["Location"].strip("/").rpartition("/")[2]
            game = self._ask(visitor, f"/api/games/{code}").json()
            puzzle = game["snapshot"]["puzzle"]["id"]
            grid = _patiently(self._setup.grid_of, puzzle, errors=self._setup.errors)
            route = sites[:: -1 if number % 2 else 1]
            bots.append(Racer(visitor, route, code, grid, next(self._seeds)))
        self._run.append((race, puzzle, bots))
        for bot in bots:
            bot.start()
        self.bots = bots
        while not all(bot.has_finished and not bot.outbox for bot in bots):
            time.sleep(0.1)
            for bot in bots:
                if bot.failure:
                    raise bot.failure
                bot.type(5 if self._ending.is_set() else 0)
        self.bots = []
        for bot in bots:
            bot.leave()

    def _ask(self, visitor, path, form=None):
        """A player presses again until the site answers. The first press may have worked."""

        def ask():
            token = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
            method = "GET" if form is None else "POST"
            response = visitor.http.request(method, path, data=form, headers=token)
            assert not response.is_client_error, f"{path} was refused: {response.status_code}"
            return response.raise_for_status() if response.is_server_error else response

        return _patiently(ask, errors=httpx.HTTPError)

    def problems(self):
        """Once the last race has ended."""
        [(count,)] = self._setup.query(
            "SELECT count(*) FROM play_assignment a JOIN play_group g ON g.id = a.group_id "
            "WHERE g.code = %s",
            self._group,
        )
        if count != len(self._run):
            yield f"{len(self._run)} races were asked for, and {count} were set"
        for race, puzzle, bots in self._run:
            board = self._owner.get(f"/api/groups/{self._group}/board?assignment={race}")
            [(games,)] = self._setup.query(
                "SELECT count(*) FROM play_game WHERE puzzle_id = %s", puzzle
            )
            for number, bot in enumerate(bots):
                log = bot.visitor.events(bot.code)
                yield from audit(
                    [bot.record], log, bot.visitor.get(f"/api/games/{bot.code}")["snapshot"]
                )
                rows = [row for row in board["members"] if row["name"] == f"Racer {number}"]
                for problem in audit_finish(log, board["opens_at"], rows, games / RACERS):
                    yield f"{bot.record.name} {problem}"

    def close(self):
        self.end()
        for bot in self.bots:
            bot.leave()
        for visitor in [self._owner, *self._visitors]:
            visitor.close()


def _patiently(attempt, *arguments, errors):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return attempt(*arguments)
        except errors:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)
