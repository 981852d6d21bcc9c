"""A group's private copies of puzzles. They have no maker, and last while they are set."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from play.groups.models import Assignment
from play.models import Game
from puzzles.models import Puzzle, Visibility, random_id

_COPIED = ("params", "content", "original_clues", "lexicon", "kind")
_LIMITS = ("reveals_allowed", "key_holder", "taken_down")


def store_copy(source: Puzzle, **changes: object) -> Puzzle:
    fields = {name: getattr(source, name) for name in (*_COPIED, *_LIMITS)} | changes
    return Puzzle.objects.create(id=random_id(), recipe={}, visibility=Visibility.PRIVATE, **fields)


def copies_of(source: Puzzle) -> QuerySet[Puzzle]:
    played = Assignment.objects.filter(source=source).values("puzzle")
    return Puzzle.objects.filter(pk__in=played).exclude(pk=source.pk)


def replace_with_copy(source: Puzzle) -> None:
    """So that it can be deleted, and leave the results of the groups that it is set for."""
    assignments = Assignment.objects.filter(source=source)
    if assignments.exists():
        copy = store_copy(source)
        Game.objects.filter(puzzle=source).exclude(group_help="").update(puzzle=copy)
        assignments.filter(puzzle=source).update(puzzle=copy)
        assignments.update(source=copy)


def delete_copies(removed: Assignment) -> None:
    in_use = Assignment.objects.filter(Q(source=OuterRef("pk")) | Q(puzzle=OuterRef("pk")))
    its_own = Puzzle.objects.filter(pk__in=(removed.source_id, removed.puzzle_id))
    its_own.filter(~Exists(in_use), maker=None, visibility=Visibility.PRIVATE).delete()
