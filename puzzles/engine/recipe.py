"""Everything that decides which puzzle comes out, apart from the word list."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from lexicon.text.entries import Word
from puzzles.engine.errors import BadRecipe
from puzzles.engine.topology import TOPOLOGIES

# Raise this with any change that makes a recipe give another puzzle.
ENGINE_VERSION = 1

STYLES = ("dense", "lattice")
MIN_SIZE = 3
MAX_WIDTH = 30
MAX_HEIGHT = 21
DEFAULT_ATTEMPTS = 200
MAX_ATTEMPTS = 100_000

_RANGES = {
    "width": (MIN_SIZE, MAX_WIDTH),
    "height": (MIN_SIZE, MAX_HEIGHT),
    "clue_level": (0, 2),
    "max_attempts": (1, MAX_ATTEMPTS),
    "min_seam_entries": (0, MAX_HEIGHT),
    "min_seam_length": (0, MAX_WIDTH),
    "min_score": (0, 100),
    "polish": (0, 1000),
}


@dataclass(frozen=True, slots=True)
class Recipe:
    seed: int
    width: int
    height: int
    topology: str = "mobius"
    style: str = "dense"
    pattern: tuple[str, ...] | None = None  # rows of # and . to fill; overrides the style
    clue_level: int = 0  # 0 plain … 2 playful
    max_attempts: int = DEFAULT_ATTEMPTS  # patterns to try; each buys a fixed amount of search
    avoid_words: tuple[str, ...] = ()
    avoid_clues: tuple[str, ...] = ()
    featured: tuple[Word, ...] = ()  # theme words: as many as fit, and at least one
    min_seam_entries: int = 0
    min_seam_length: int = 0  # some answer over the seam is at least this long
    max_block_share: float = 1.0
    min_score: int = 1
    polish: int = 0  # how many times to rework the corner round a dull answer

    def check(self) -> None:
        """Raise BadRecipe for the first parameter that is out of range."""
        if type(self.seed) is not int or abs(self.seed) > 2**256:
            raise BadRecipe.out_of_range("seed", "-2^256", "2^256")
        for parameter, (least, most) in _RANGES.items():
            value = getattr(self, parameter)
            if type(value) is not int or not least <= value <= most:
                raise BadRecipe.out_of_range(parameter, least, most)
        if type(self.max_block_share) not in (int, float) or not 0 <= self.max_block_share <= 1:
            raise BadRecipe.out_of_range("max_block_share", 0, 1)
        if self.topology not in TOPOLOGIES:
            raise BadRecipe.not_one_of("topology", TOPOLOGIES)
        if self.style not in STYLES:
            raise BadRecipe.not_one_of("style", STYLES)

    def to_json(self) -> dict[str, Any]:
        return {field.name: _as_lists(getattr(self, field.name)) for field in fields(self)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        values = {name: _as_tuples(value) for name, value in data.items()}
        values["featured"] = tuple(Word(*word) for word in values.get("featured", ()))
        return cls(**values)


def _as_lists(value: Any) -> Any:
    return [_as_lists(item) for item in value] if isinstance(value, tuple | list) else value


def _as_tuples(value: Any) -> Any:
    return tuple(_as_tuples(item) for item in value) if isinstance(value, tuple | list) else value
