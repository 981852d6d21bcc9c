"""Carries what happens in a game to every adapter in its room."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from play.faults import log_fault

E = TypeVar("E")


class MessageBus:
    """Handlers run on the thread that emits, so they should only hand the event over."""

    def __init__(self) -> None:
        # Tuples are replaced and never changed, so any thread may emit while another registers.
        self._handlers: dict[type, tuple[Callable[[Any], None], ...]] = {}
        self._changing = threading.Lock()

    def register(self, event: type[E], handler: Callable[[E], None]) -> Callable[[], None]:
        """Call `handler` with each event of this class. Returns a function that ends that."""
        entry = partial(handler)  # this registration, as distinct from another of the same handler
        with self._changing:
            self._handlers[event] = (*self._handlers.get(event, ()), entry)

        def unregister() -> None:
            with self._changing:
                self._handlers[event] = tuple(h for h in self._handlers[event] if h is not entry)

        return unregister

    def emit(self, event: object) -> None:
        for handler in self._handlers.get(type(event), ()):
            try:
                handler(event)
            except Exception as error:
                # The event is already committed; one broken adapter must not hide it from others.
                log_fault(f"A handler of {type(event).__name__} failed", error)


bus = MessageBus()
