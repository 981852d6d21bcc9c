"""Ends a stopping server's searches and imports, which Python would wait for or leave behind."""

import contextlib
import time

import psutil

# Long enough for a thread to record that its child has gone, or to start another in its place.
PAUSE_SECONDS = 0.25
MAX_ROUNDS = 12


def end_children() -> None:
    told: set[psutil.Process] = set()
    for _round in range(MAX_ROUNDS):
        untold = set(psutil.Process().children()) - told
        if not untold:
            return
        for child in untold:
            with contextlib.suppress(psutil.NoSuchProcess):
                child.terminate()
        told |= untold
        time.sleep(PAUSE_SECONDS)
