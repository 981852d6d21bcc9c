"""Injects faults into real servers on loopback while bots play rooms and races. Linux only.

It fails if a confirmed move is lost or doubled, a bot's grid ends unlike the server's, a racer has
any but one right result, or a server logs an error. The seed fixes the faults, their order and the
bots' letters, but not the machine's timing. Recovery is timed from the end of a fault's cause until
all that was typed by then is confirmed, and is on every partner's grid.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.faults.disk import PRIVATELY
from benchmarks.faults.run import run
from benchmarks.faults.setups import SETUPS


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000, help="faults for each set-up")
    parser.add_argument("--setup", choices=SETUPS, help="without it, both run at once")
    parser.add_argument("--logs", type=Path, help="keep the servers' logs in this folder")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be at least 1")
    if options.inside:
        return run(options.setup, options.count, options.seed, options.inside)
    with tempfile.TemporaryDirectory() as scratch:
        children = []
        for name in [options.setup] if options.setup else SETUPS:
            kept = options.logs or Path(scratch)
            kept.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix=f"{name}-", dir=kept)).resolve()
            again = ["-m", "benchmarks.faults", *sys.argv[1:], "--setup", name, "--inside", folder]
            children.append(subprocess.Popen([*PRIVATELY, sys.executable, *again]))
        sys.exit(max(abs(child.wait()) for child in children))


if __name__ == "__main__":
    main()
