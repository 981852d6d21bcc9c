"""What each level asks of a board of poems or idioms."""

from typing import NamedTuple

from puzzles.engine.recipe import MAX_HEIGHT


class Level(NamedTuple):
    fewest: int  # entries
    counts: tuple[int, ...]  # the numbers of entries to aim for
    lengths: range
    widths: tuple[int, ...]
    heights: tuple[int, ...]
    hand: int  # how many candidates one attempt draws; a small hand holds the best known
    odds: tuple[int, ...]  # of being drawn, for familiarity 1 to 5
    crossing: bool = True
    long_poem: int = 100  # a poem of more lines is seldom drawn
    near_misses: int = 2  # after so many boards short of the count, the best will do


_ANY = range(2, MAX_HEIGHT)

SETTINGS = {
    ("poems", "beginner"): Level(
        3, (3, 4), range(4, 6), (8,), (9,), 40, (1, 1, 2, 20, 400), crossing=False, long_poem=8
    ),
    ("poems", "intermediate"): Level(
        4, (4, 5, 5), range(5, 8), (7, 8, 9), (7, 8, 9), 500, (1, 1, 5, 40, 150)
    ),
    ("poems", "challenge"): Level(
        6, (6, 7, 8), range(5, 11), (9, 10, 11), (9, 10, 11), 700, (1, 2, 12, 80, 100)
    ),
    ("idioms", "beginner"): Level(
        5, (6,), _ANY, (5, 6), (8, 9, 10), 1200, (1, 1, 4, 20, 150), near_misses=1
    ),
    ("idioms", "intermediate"): Level(
        9, (10,), _ANY, (7, 8), (10, 11), 1500, (1, 2, 5, 10, 20), near_misses=1
    ),
    ("idioms", "challenge"): Level(
        14, (16,), _ANY, (10, 11), (13,), 2000, (1, 1, 1, 1, 1), near_misses=1
    ),
}
