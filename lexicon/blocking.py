"""The block list as it stands now, in every process."""

from datetime import datetime
from functools import lru_cache

from lexicon.models import BlockedWord
from lexicon.text.blocklist import BlockList


def is_blocked(text: str) -> bool:
    return current_block_list()[0].blocks(text)


def mask(text: str) -> str:
    """The text with asterisks in place of its blocked words."""
    return current_block_list()[0].mask(text)


def current_block_list() -> tuple[BlockList, int]:
    """The block list and its serial number, for the price of one indexed query."""
    latest = BlockedWord.objects.order_by("-serial").values_list("serial", "updated_at").first()
    return _load(latest), latest[0] if latest else 0


# The time is part of the key because a number is used again after a rollback.
@lru_cache(maxsize=1)
def _load(latest: tuple[int, datetime] | None) -> BlockList:
    return BlockList(dict(BlockedWord.objects.order_by("serial").values_list("text", "is_blocked")))
