"""A short seed of `benchmarks.faults`, and proof that its checks can fail."""

import subprocess
import sys
from collections import Counter

import pytest

from benchmarks.faults.kinds import KINDS, schedule
from benchmarks.faults.run import unexpected_errors
from benchmarks.faults.setups import SETUPS
from tests.support.audit import Record, audit, audit_finish
from tests.support.servers import find_program
from tests.support.site import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the full disk needs a mount namespace")
@pytest.mark.parametrize("setup", SETUPS)
def test_every_kind_of_fault_loses_nothing(setup):
    if setup == "postgresql":
        find_program("postgres"), find_program("redis-server")  # or skip
    command = [sys.executable, "-m", "benchmarks.faults", "--setup", setup, "--count", "12"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    rows = [line.split(" | ")[0] for line in run.stdout.splitlines() if line.startswith("| ")]
    assert rows[1:] == [f"| {kind.name}" for kind in KINDS if setup in kind.shares]


@pytest.mark.parametrize("setup", SETUPS)
def test_a_seed_fixes_the_faults_and_each_kind_comes_dozens_of_times(setup):
    planned = schedule(setup, 1000, seed=1)
    assert planned == schedule(setup, 1000, seed=1) != schedule(setup, 1000, seed=2)
    assert min(Counter(kind.name for kind in planned).values()) >= 24


def filled(*moves):
    """Events in which each move writes its own name, in a cell of its own."""
    return [
        {"seq": seq, "type": "cell_filled", "move": move, "row": 0, "col": ord(move), "value": move}
        for seq, move in enumerate(moves, 1)
    ]


def problems(stored, **told):
    """Of a player who typed A and B, when the log has these moves."""
    log = filled(*stored)
    cells = {(event["row"], event["col"]): event["value"] for event in log}
    answers = {event["move"]: event for event in filled("A", "B")}
    right = {"sure": {"A", "B"}, "answers": answers, "heard": log, "seq": len(log), "cells": cells}
    snapshot = {"seq": len(log), "cells": log}
    return audit([Record("bot", ["A", "B"], **right | told)], log, snapshot)


def answered(**b):
    return {"A": filled("A")[0], "B": b}


SUPERSEDED = answered(type="rejected", reason="superseded")


@pytest.mark.parametrize(
    ("stored", "told", "found"),
    [
        ("AB", {}, None),
        ("A", {"answers": SUPERSEDED, "sure": set()}, None),
        ("A", {}, "bot: B was confirmed, and lost"),
        ("A", {"sure": set()}, "bot: B was confirmed, and lost"),
        ("A", {"answers": answered(type="accepted")}, "bot: B was confirmed, and lost"),
        ("ABB", {}, "B was doubled"),
        ("BA", {}, "bot: moves were applied out of order"),
        ("AB", {"answers": {"A": filled("A")[0]}}, "bot: B was never answered"),
        ("A", {"answers": SUPERSEDED}, "bot: B was rejected as superseded"),
        ("AB", {"answers": SUPERSEDED, "sure": set()}, "bot: B was rejected, and yet applied"),
        ("AB", {"heard": filled("A", "C")}, "bot: event 2 is not in the log as it was heard"),
        ("AB", {"cells": {}}, "bot: the grid differs from the server's"),
        ("AB", {"seq": 1}, "bot: the grid differs from the server's"),
    ],
)
def test_the_audit_of_a_player(stored, told, found):
    assert problems(stored, **told) == ([found] if found else [])


def test_the_audit_of_a_log_with_a_gap():
    log = filled("A", "B")
    assert audit([], log[1:], {"seq": 2, "cells": log}) == [
        "the log is not numbered from 1 to 2",
        "the server's grid is not what its log gives",
    ]


def test_the_audit_of_a_race():
    end, row = {"type": "game_solved", "at": 900}, {"state": "solved", "time": 800, "filled": "11"}
    assert audit_finish([end], 100, [row], games=1) == []
    assert audit_finish([end], 100, [row], games=2) == ["has 2 games of one race"]
    assert audit_finish([end, end], 100, [row], games=1) == ["finished 2 times"]
    for rows in ([], [row, row], [row | {"time": 801}], [row | {"filled": "10"}]):
        assert audit_finish([end], 100, rows, games=1)


def test_only_a_request_that_met_the_fault_may_be_logged_as_an_error():
    def entry(logger, error):
        return f"2027-01-01 10:00:00,000 ERROR {logger}: It failed\nTraceback\n  File\n{error}\n"

    expected = entry("django.request", "OperationalError: database or disk is full")
    others = [entry("django.request", "KeyError"), entry("play.faults", "OperationalError: gone")]
    assert unexpected_errors("".join([expected, *others, expected])) == others
