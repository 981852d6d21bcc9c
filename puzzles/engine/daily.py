"""The English daily: small and plain on Monday, large and playful on Sunday."""

from collections.abc import Iterable

from puzzles.engine.errors import BadRecipe
from puzzles.engine.recipe import Recipe

# An answer that rests for 10 days is in at most one daily of 11.
WORD_REST_DAYS = 10
CLUE_REST_DAYS = 14

# Width, height and clue level, from Monday.
_WEEK = ((8, 7, 0), (9, 8, 0), (10, 8, 1), (10, 9, 1), (11, 10, 2), (12, 10, 2), (12, 11, 2))


def daily_recipe(
    weekday: int, seed: int, avoid_words: Iterable[str] = (), avoid_clues: Iterable[str] = ()
) -> Recipe:
    if weekday not in range(len(_WEEK)):
        raise BadRecipe.out_of_range("weekday", 0, len(_WEEK) - 1)
    width, height, clue_level = _WEEK[weekday]
    return Recipe(
        seed,
        width,
        height,
        clue_level=clue_level,
        max_attempts=2000,
        avoid_words=tuple(sorted(set(avoid_words))),
        avoid_clues=tuple(sorted(set(avoid_clues))),
        min_seam_entries=3,
        min_seam_length=7,
        max_block_share=0.27,
        polish=120,
    )
