"""Everyone who plays through one round of faults: two rooms, and two groups that race."""

import contextlib
import time
from collections import Counter

from benchmarks.faults.races import Races
from tests.support.bots import Party

ROOMS, ROOM_SIZE, GROUPS = 2, 3, 2
MOVES_PER_SECOND = 3
PATIENCE_SECONDS = 120


class Crowd(contextlib.ExitStack):
    def __init__(self, setup, puzzle, seed):
        super().__init__()
        self._setup, self._puzzle, self._seed = setup, puzzle, seed
        self._parties, self._groups = [], []

    def __enter__(self):
        try:
            for number in range(1, GROUPS + 1):
                self._groups.append(races := Races(self._setup, self._seed + 10_000 * number))
                self.callback(races.close)
                races.start()
            for number in range(ROOMS):
                seed = self._seed + 10 * number
                party = Party(self._setup.sites, self._puzzle, ROOM_SIZE, MOVES_PER_SECOND, seed)
                self._parties.append(self.enter_context(party))
            self.wait(lambda: all(races.bots for races in self._groups), "the races to start")
            self.recover()
        except BaseException:
            self.close()
            raise
        return self

    @property
    def room_bots(self):
        return [bot for party in self._parties for bot in party.bots]

    @property
    def bots(self):
        return self.room_bots + [bot for races in self._groups for bot in races.bots]

    def wait(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            for player in self.bots + self._groups:
                if player.failure:
                    raise player.failure
            assert time.monotonic() < deadline, f"timed out waiting for {what}"
            time.sleep(0.01)

    def type_until_in_flight(self, bots, chance):
        """Return at a moment when some of these bots have moves that are sent and unanswered."""

        def catch():
            for bot in bots:
                bot.type(chance.randint(1, 3))
            # So that the moves are anywhere between the wire, the transaction and the answer.
            time.sleep(chance.uniform(0, 0.004))
            return any(bot.in_flight for bot in bots)

        self.wait(catch, "a move to be in flight")

    def recover(self):
        """Until all that has been typed so far is answered, and is on every partner's grid."""
        rooms = [party.bots for party in self._parties]
        for bot in self.room_bots:
            bot.type(1)
        typed = {bot: len(bot.record.typed) for bot in self.bots}

        def is_answered():
            self._setup.revive()
            return all(len(bot.answers) >= typed[bot] for bot in typed)

        self.wait(is_answered, "answers")
        goals = {bot: max(each.record.seq for each in room) for room in rooms for bot in room}
        self.wait(lambda: all(bot.record.seq >= goals[bot] for bot in goals), "rooms to agree")

    def finish(self):
        """Play to rest and audit everything. Returns counts of what was played."""
        for races in self._groups:
            races.end()
        for party in self._parties:
            party.check()
        self.wait(lambda: not any(races.is_alive() for races in self._groups), "races to end")
        for races in self._groups:
            if races.failure:
                raise races.failure
        problems = [problem for races in self._groups for problem in races.problems()]
        assert not problems, "\n".join(problems)
        racers = [bot for races in self._groups for bot in races.all_bots]
        return Counter(
            moves=sum(len(bot.answers) for bot in self.bots + racers),
            late=sum(bot.confirmed_late for bot in self.bots + racers),
            finishes=len(racers),
        )
