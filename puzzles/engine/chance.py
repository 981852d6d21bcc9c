"""Chance and logarithms that come out the same on every machine and Python version."""

import hashlib
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
LOG_UNIT = 16  # `log2` counts sixteenths of a bit


def log2(number: int) -> int:
    """A logarithm in whole numbers, because `math.log` may differ in its last digit by platform."""
    return int(number**LOG_UNIT).bit_length() - 1


class Chance:
    """Draws only on `random.random()`, the one method whose sequence Python promises to keep."""

    def __init__(self, *seed: int | str) -> None:
        digest = hashlib.sha256("/".join(map(str, seed)).encode()).digest()
        self.fraction = random.Random(int.from_bytes(digest)).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self.fraction())

    def bits(self, count: int) -> int:
        """At least `count` random bits."""
        key = self.below(1 << 53).to_bytes(8)
        return int.from_bytes(hashlib.shake_128(key).digest(count // 8 + 1))
