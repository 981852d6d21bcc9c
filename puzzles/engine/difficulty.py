"""How hard a puzzle is, from 1 to 5."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from lexicon.text.entries import DEFAULT_SCORE

# Each thing that slows a solver down earns points. An entry is the unit.
POINTS_PER_SLOT = 10
POINTS_PER_SEAM_CROSSING = 10
POINTS_PER_UNFAMILIAR_ANSWER = 10
POINTS_IF_NOTHING_CROSSES = 100  # in proportion: an unchecked cell gets no help from a crossing
# Lists score crosswordese and obscure words below this.
FAMILIAR_SCORE = DEFAULT_SCORE - 10
# The points at which ratings 2, 3, 4 and 5 begin.
RATING_STEPS = (290, 360, 440, 530)


@dataclass(frozen=True, slots=True)
class Difficulty:
    rating: int
    slots: int
    crossing_density: float  # the share of white cells that lie in two entries
    seam_crossings: int


def rate(scores: Sequence[int], cells: int, checked_cells: int, seam_crossings: int) -> Difficulty:
    """Rate a puzzle whose answers have these scores."""
    points = (
        POINTS_PER_SLOT * len(scores)
        + POINTS_PER_SEAM_CROSSING * seam_crossings
        + POINTS_PER_UNFAMILIAR_ANSWER * sum(score < FAMILIAR_SCORE for score in scores)
        + POINTS_IF_NOTHING_CROSSES * (cells - checked_cells) // cells
    )
    rating = 1 + bisect_right(RATING_STEPS, points)
    return Difficulty(rating, len(scores), round(checked_cells / cells, 3), seam_crossings)
