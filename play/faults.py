"""Logs a fault in a game without logging the game."""

import logging
import traceback

logger = logging.getLogger(__name__)


def log_fault(what: str, error: BaseException) -> None:
    """Log where an error arose but not its text, which may quote a letter, a key or chat."""
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s: %s\n%s", what, type(error).__name__, where.rstrip())
