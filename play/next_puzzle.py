"""What a room plays next, when nobody has named a puzzle."""

import secrets

from lexicon.sources import find_source

from play.models import Game
from puzzles import pool, workshop
from puzzles.actions.making import freeze
from puzzles.engine.daily import daily_recipe
from puzzles.models import Puzzle
from puzzles.orders import Order


def choose_next(game: Game, level: str | None) -> Puzzle:
    """A new puzzle that nobody in the room has seen."""
    order = Order(find_source("english"), daily_recipe(2, secrets.randbits(53)))
    return freeze(order, pool.run(workshop.make, order, 20))
