"""One set-up's run: inject each fault, time the recovery, and audit after every round."""

import itertools
import math
import random
import re
import statistics
import sys
import time
from collections import Counter, defaultdict

from benchmarks.faults.crowd import Crowd
from benchmarks.faults.kinds import KINDS, schedule
from benchmarks.faults.setups import SETUPS

FAULTS_A_ROUND = 125


def run(setup_name, count, seed, folder):
    planned = enumerate(schedule(setup_name, count, seed), 1)
    seconds, played = defaultdict(list), Counter()
    with SETUPS[setup_name](folder) as setup:
        [(puzzle_id,)] = setup.query(
            "SELECT puzzle_id FROM puzzles_daily WHERE series = 'words' ORDER BY date LIMIT 1"
        )
        puzzle = {"id": puzzle_id, "grid": setup.grid_of(puzzle_id)}
        while faults := list(itertools.islice(planned, FAULTS_A_ROUND)):
            with Crowd(setup, puzzle, (seed * count + faults[0][0]) * 100_000) as crowd:
                for number, kind in faults:
                    kind.inject(setup, crowd, random.Random(f"{seed} {number}"))
                    ended = time.monotonic()
                    crowd.recover()
                    seconds[kind.name].append(took := time.monotonic() - ended)
                    print(f"{setup_name} {number}: {kind.name}, {took:.2f} s", file=sys.stderr)
                    setup.wait_until_whole()
                played += crowd.finish()
            print(f"{setup_name}: audited up to fault {number}", file=sys.stderr)
        print(report(setup.title, seconds, played), flush=True)
        for site in setup.sites:
            errors = unexpected_errors(site.log_path.read_text())
            assert not errors, f"A server logged {len(errors)} errors. The first:\n{errors[0]}"


def unexpected_errors(log):
    """A request that meets a full or absent database is answered 500, and rightly logged."""
    entries = re.split(r"^(?=\d{4}-\d\d-\d\d |Preparing the database)", log, flags=re.M)
    return [
        entry
        for entry in entries
        if re.search("ERROR|Traceback", entry)
        and not re.fullmatch(
            r"[^\n]* ERROR django.request: .*\nOperationalError: [^\n]*\n", entry, re.S
        )
    ]


def report(title, seconds, played):
    lines = [
        f"\n{title}: {sum(map(len, seconds.values()))} faults. None of {played['moves']} moves was "
        f"lost or doubled; {played['late']} were stored but confirmed only on a later socket. "
        f"All {played['finishes']} finishes of races have the right result.\n",
        "| Fault | Times | Seconds to recover: median | p95 | Worst |",
        "|---|---|---|---|---|",
    ]
    for kind in KINDS:
        if times := sorted(seconds.get(kind.name, [])):
            figures = statistics.median(times), times[math.ceil(0.95 * len(times)) - 1], times[-1]
            cells = [kind.name, str(len(times)), *(f"{each:.2f}" for each in figures)]
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)
