"""Runs searches in other processes, where they cannot hold up a live game."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

import django
from django.conf import settings
from django.db import connections

T = TypeVar("T")

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


def run(work: Callable[..., T], *arguments: object) -> T:
    """Wait for `work` in a worker process."""
    global _pool
    if not settings.GENERATOR_PROCESSES:
        return work(*arguments)
    with _lock:
        pool = _pool = _pool or new_pool(settings.GENERATOR_PROCESSES)
    try:
        return pool.submit(_in_worker, work, *arguments).result()
    except BrokenProcessPool:
        with _lock:
            _pool = None if _pool is pool else _pool
        raise


def new_pool(processes: int) -> ProcessPoolExecutor:
    # Forking would copy the server's threads and connections in whatever state they are.
    context = multiprocessing.get_context("spawn")
    database_name = connections["default"].settings_dict["NAME"]
    return ProcessPoolExecutor(processes, context, _start_worker, (database_name,))


def _start_worker(database_name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    settings.DATABASES["default"]["NAME"] = database_name
    django.setup()
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _in_worker(work: Callable[..., T], *arguments: object) -> T:
    try:
        return work(*arguments)
    finally:
        connections.close_all()
