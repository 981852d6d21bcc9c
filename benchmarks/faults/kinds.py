"""The faults. Each strikes while moves are in flight, and returns as its cause is taken away."""

import contextlib
import random
import signal
import sqlite3
import time
from collections.abc import Callable
from typing import NamedTuple

from tests.support.bots import SILENCE_SECONDS


def cut_sockets(setup, crowd, chance):
    bots = crowd.bots
    # A bot in a room always has something to type.
    victims = [chance.choice(crowd.room_bots), *chance.sample(bots, chance.randint(0, len(bots)))]
    crowd.type_until_in_flight(victims, chance)
    for bot in victims:
        bot.cut()


def _aim(setup, crowd, chance):
    """A process with moves in flight. Bots whose process failed have moved to the other."""
    while True:
        site = chance.choice(setup.sites)
        if any(bot.site is site for bot in crowd.room_bots):
            crowd.type_until_in_flight([bot for bot in crowd.bots if bot.site is site], chance)
            return site


def kill(setup, crowd, chance):
    site = _aim(setup, crowd, chance)
    site.kill()
    site.launch()


@contextlib.contextmanager
def _frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def freeze(setup, crowd, chance):
    with _frozen(_aim(setup, crowd, chance).process):
        time.sleep(chance.uniform(0.1, 1))


def freeze_long(setup, crowd, chance):
    """Its players give their sockets up, and it wakes to moves that they have sent again since."""
    with _frozen(_aim(setup, crowd, chance).process):
        time.sleep(SILENCE_SECONDS + chance.uniform(0.5, 1.5))


def fill_disk(setup, crowd, chance):
    """It lasts until the database has refused a move, and a while longer."""

    def refusals():
        return sum(site.log_path.read_text().count("The database is away") for site in setup.sites)

    def is_refused():
        crowd.type_until_in_flight(crowd.bots, chance)
        time.sleep(0.05)
        setup.disk.fill()  # whatever the database has freed
        return refusals() > before

    before = refusals()
    setup.need_space_soon()
    try:
        crowd.type_until_in_flight(crowd.bots, chance)
        setup.disk.fill()
        crowd.wait(is_refused, "the database to refuse a move")
        if chance.random() < 0.3:
            chance.choice(crowd.bots).cut()
        time.sleep(chance.uniform(0.1, 1))
    finally:
        setup.disk.free()


def lock_sqlite(setup, crowd, chance):
    """SQLite has no server to restart, but another program can keep everyone from writing."""
    with contextlib.closing(sqlite3.connect(setup.path, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        crowd.type_until_in_flight(crowd.bots, chance)
        time.sleep(chance.uniform(0.1, 1))


def _restart(name, how):
    def restart(setup, crowd, chance):
        server = getattr(setup, name)
        crowd.type_until_in_flight(crowd.bots, chance)
        server.stop(how)
        # One in ten outlasts the first few attempts to connect again.
        time.sleep(chance.uniform(4, 6) if chance.random() < 0.1 else chance.uniform(0, 0.5))
        server.launch()

    return restart


class Kind(NamedTuple):
    name: str
    inject: Callable
    # How many in a thousand. Those that take longest are fewest.
    shares: dict[str, int]


KINDS = [
    Kind("Cut sockets", cut_sockets, {"sqlite": 540, "postgresql": 540}),
    Kind("kill -9", kill, {"sqlite": 36, "postgresql": 36}),
    Kind("Frozen up to 1 s", freeze, {"sqlite": 200, "postgresql": 200}),
    Kind("Frozen 12 s", freeze_long, {"sqlite": 24, "postgresql": 24}),
    Kind("Full disk", fill_disk, {"sqlite": 100, "postgresql": 50}),
    Kind("Database locked", lock_sqlite, {"sqlite": 100}),
    Kind("Database restart", _restart("postgres", signal.SIGINT), {"postgresql": 50}),
    Kind("Database crash", _restart("postgres", signal.SIGQUIT), {"postgresql": 50}),
    Kind("Redis killed", _restart("redis", signal.SIGKILL), {"postgresql": 50}),
]


def schedule(setup_name, count, seed):
    """Every kind once, as far as the count allows, and the rest by their shares."""
    kinds = [kind for kind in KINDS if setup_name in kind.shares]
    planned = kinds[:count]
    while len(planned) < count:
        planned.append(min(kinds, key=lambda k: (planned.count(k) + 1) / k.shares[setup_name]))
    random.Random(seed).shuffle(planned)
    return planned
