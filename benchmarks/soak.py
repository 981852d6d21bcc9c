"""Soaks a real site on loopback: python -m benchmarks.soak [--minutes 10] [--cluster]

Bots join, type, drop and return, while word lists import and puzzles generate. It fails if a move
is lost or doubled, a server logs an error, or memory or connections grow.
"""

import argparse
import contextlib
import itertools
import random
import re
import statistics
import string
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import psutil
import psycopg
import redis

from tests.support.bots import Party
from tests.support.players import Visitor, daily_solutions
from tests.support.servers import Postgres, Redis
from tests.support.site import Site, wait_until

ROOMS_A_ROUND = 2
ROUND_SECONDS = 10
MOVES_PER_SECOND = 2
LINES_A_LIST = 9_000  # large enough to be read in a child process
# How far the last third's median may lie above the middle third's. The first third warms caches.
ALLOWED_GROWTH = {"MB": 10, "files": 6, "threads": 4, "children": 1, "postgres": 6, "redis": 6}


def start_sites(stack, folder, clustered):
    shared = {}
    if clustered:
        shared["DATABASE_URL"] = stack.enter_context(Postgres()).url
        shared["REDIS_URL"] = stack.enter_context(Redis()).url
    return [stack.enter_context(Site(folder, **shared)) for _ in range(2 if clustered else 1)]


def measure(sites):
    sample = Counter()
    for site in sites:
        process = psutil.Process(site.process.pid)
        sample.update(
            MB=process.memory_info().rss >> 20,
            files=process.num_fds(),
            threads=process.num_threads(),
            children=len(process.children()),
        )
    if url := sites[0].environment["DATABASE_URL"]:
        with psycopg.connect(url) as database:
            query = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
            sample["postgres"] = database.execute(query).fetchone()[0]
        with redis.Redis.from_url(sites[0].environment["REDIS_URL"]) as client:
            sample["redis"] = client.info("clients")["connected_clients"]
    return sample


def import_lists(site, ending, done):
    teacher, chance = Visitor(site), random.Random(1)

    def submit(path, files=None, **fields):
        token = {"csrfmiddlewaretoken": teacher.http.cookies["csrftoken"]}
        response = teacher.http.post(path, data=fields | token, files=files)
        assert response.status_code == 302, f"{path} was answered with {response.status_code}"
        return response.headers["Location"]

    submit("/sign-up/", username="teacher", password1="ink and paper", password2="ink and paper")
    while not ending.wait(30):
        words = ("".join(chance.choices(string.ascii_uppercase, k=7)) for _ in range(LINES_A_LIST))
        file = ("words.txt", "".join(f"{word};50\n" for word in words))
        details = {"name": "Soak", "credit": "Chance", "licence": "CC0", "is_public": "False"}
        preview = submit("/my-lists/new/", {"file": file}, kind="words", **details)
        while "Refresh" in teacher.http.get(preview).raise_for_status().headers:
            time.sleep(2)
        sent = submit(preview, action="cancel" if done["lists"] % 2 else "confirm")
        assert sent != preview, "a list could not be read"
        done["lists"] += 1


def generate_puzzles(site, ending, done):
    maker = Visitor(site)
    for seed, lexicon in enumerate(itertools.cycle(["english", "poems", "idioms"])):
        if ending.wait(5):
            return
        response = maker.post("/api/generate", lexicon=lexicon, seed=seed)
        assert response.status_code in (200, 400), response.text
        done["puzzles" if response.is_success else response.json()["reason"]] += 1


def play_a_round(sites, puzzle, regulars, chance, done):
    """New guests fill new rooms, anyone's connection may be cut, and then the guests leave."""
    with contextlib.ExitStack() as stack:
        parties = [
            stack.enter_context(Party(sites, puzzle, 4, MOVES_PER_SECOND, chance.randrange(10**9)))
            for _room in range(ROOMS_A_ROUND)
        ]
        bots = [bot for party in [regulars, *parties] for bot in party.bots]
        for _second in range(ROUND_SECONDS):
            chance.choice(bots).cut()
            done["drops"] += 1
            time.sleep(1)
        for party in parties:
            check(party, done)


def check(party, done):
    party.check()
    done.update(rooms=1, moves=sum(len(bot.answers) for bot in party.bots))


def soak(sites, seconds):
    puzzle = daily_solutions(sites[0], datetime.now(UTC).date())["words"]
    chance, ending, done, samples = random.Random(0), threading.Event(), Counter(), []
    began = time.monotonic()
    with ThreadPoolExecutor() as pool, Party(sites, puzzle, 4, MOVES_PER_SECOND) as regulars:
        jobs = [
            pool.submit(import_lists, sites[0], ending, done),
            pool.submit(generate_puzzles, sites[-1], ending, done),
        ]
        try:
            while time.monotonic() - began < seconds and not any(job.done() for job in jobs):
                play_a_round(sites, puzzle, regulars, chance, done)
                samples.append(measure(sites))
                print(f"{time.monotonic() - began:4.0f} s {dict(samples[-1])}", file=sys.stderr)
        finally:
            ending.set()
        for job in jobs:
            job.result()
        check(regulars, done)
    wait_until(lambda: measure(sites)["files"] <= samples[-1]["files"], what="sockets to close")
    return done, samples


def faults_in(sites, samples):
    third = max(1, len(samples) // 3)
    for name in samples[0]:
        middle, last = (
            statistics.median(sample[name] for sample in part)
            for part in (samples[-2 * third :][:third], samples[-third:])
        )
        print(f"{name}: {middle:g} in the middle third, {last:g} in the last")
        if last - middle > ALLOWED_GROWTH[name]:
            yield f"{name} grew"
    for site in sites:
        if re.search("Traceback|ERROR|WARNING", log := site.log_path.read_text()):
            yield f"A server complained:\n{log}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--cluster", action="store_true", help="two processes, PostgreSQL, Redis")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        sites = start_sites(stack, folder, options.cluster)
        done, samples = soak(sites, options.minutes * 60)
        print("Nothing was lost:", ", ".join(f"{count} {what}" for what, count in done.items()))
        sys.exit("\n".join(faults_in(sites, samples)) or None)


if __name__ == "__main__":
    main()
