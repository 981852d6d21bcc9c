"""From an order to a stored puzzle."""

from puzzles import workshop
from puzzles.models import Puzzle
from puzzles.orders import Order


def freeze(order: Order, made: workshop.Made) -> Puzzle:
    """Store what an order gave. If someone else has just stored it, theirs stands."""
    params = {
        "lexicon": order.source.slug,
        "topology": made.puzzle.topology,
        "width": made.puzzle.width,
        "height": made.puzzle.height,
        "seed": order.recipe.seed,
    }
    fields = {
        "recipe": order.to_json(),
        "params": params,
        "content": made.puzzle.to_json(),
        "lexicon": order.source.slug,
        "kind": order.source.kind,
        "owner_id": None if order.source.reviewed else order.source.owner_id,
    }
    return Puzzle.objects.get_or_create(id=order.puzzle_id, defaults=fields)[0]
