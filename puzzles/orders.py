"""An order is a recipe and the list to cook it from. It decides a puzzle, and so its ID."""

import base64
import hashlib
import json
from dataclasses import dataclass
from typing import Any

from lexicon.sources import Source

from puzzles.engine.recipe import ENGINE_VERSION, Recipe
from puzzles.models import ID_LENGTH


@dataclass(frozen=True, slots=True)
class Order:
    source: Source
    recipe: Recipe

    def to_json(self) -> dict[str, Any]:
        return {
            "engine": ENGINE_VERSION,
            "lexicon": self.source.slug,
            "fingerprint": self.source.fingerprint,
            **self.recipe.to_json(),
        }

    @property
    def puzzle_id(self) -> str:
        canonical = json.dumps(self.to_json(), sort_keys=True).encode()
        return base64.b32encode(hashlib.sha256(canonical).digest())[:ID_LENGTH].decode().lower()
