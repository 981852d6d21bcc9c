"""Runs a search in this process, keeping the indexes of recent lists."""

import time
from functools import lru_cache
from typing import NamedTuple

from lexicon.sources import Source, load_words

from puzzles.engine.generate import generate
from puzzles.engine.index import WordIndex
from puzzles.engine.puzzle import Puzzle
from puzzles.orders import Order

INDEXES_KEPT = 4


class Made(NamedTuple):
    puzzle: Puzzle
    fill_seconds: float


@lru_cache(INDEXES_KEPT)
def _index(source: Source) -> WordIndex:
    return WordIndex(word for word in load_words(source) if word.clues)


def make(order: Order, timeout: float) -> Made:
    index = _index(order.source)
    deadline, began = time.monotonic() + timeout, time.process_time()
    puzzle = generate(order.recipe, index, lambda: time.monotonic() > deadline)
    return Made(puzzle, time.process_time() - began)
