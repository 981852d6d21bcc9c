"""Carries what happens in a game to every adapter in its room."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

logger = logging.getLogger(__name__)

E = TypeVar("E")


class MessageBus:
    """Handlers run on the thread that emits, so they should only hand the event over."""

    def __init__(self) -> None:
        # Tuples are replaced and never changed, so any thread may emit while another registers.
        self._handlers: dict[type, tuple[Callable[[Any], None], ...]] = {}

    def register(self, event: type[E], handler: Callable[[E], None]) -> Callable[[], None]:
        """Call `handler` with each event of this class. Returns a function that ends that."""
        self._handlers[event] = (*self._handlers.get(event, ()), handler)

        def unregister() -> None:
            self._handlers[event] = tuple(h for h in self._handlers[event] if h is not handler)

        return unregister

    def emit(self, event: object) -> None:
        for handler in self._handlers.get(type(event), ()):
            try:
                handler(event)
            except Exception:
                # The event is already committed; one broken adapter must not hide it from others.
                logger.exception("A handler of %s failed", type(event).__name__)


bus = MessageBus()
