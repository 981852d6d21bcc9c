"""What groups do, and answer, when another part of the site has news or a question."""

from typing import Any

from django.db.models import F
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested, guest_merging
from lexicon.blocking import current_block_list
from lexicon.signals import content_withdrawn
from play import clock
from play.groups import assignments, copies, members
from play.groups.models import Assignment, Attempt, Group, GroupMember
from play.models import Game
from play.rules.state import State
from play.signals import game_solved
from puzzles.models import Puzzle
from puzzles.signals import (
    is_lent,
    is_withheld,
    puzzle_deleting,
    puzzle_put_back,
    puzzle_taken_down,
)


@receiver(is_lent)
def lend_to_group(player_id: int, puzzle: Puzzle, **signal: Any) -> bool:
    has_set_it = Assignment.objects.filter(source=puzzle, group__owner=player_id)
    return assignments.open_to(player_id, puzzle).exists() or has_set_it.exists()


@receiver(is_withheld)
def withhold_from_members(player_id: int, puzzle: Puzzle, **signal: Any) -> bool:
    return assignments.withholding_from(player_id, puzzle).exists()


@receiver(puzzle_deleting)
def keep_for_groups(puzzle: Puzzle, **signal: Any) -> None:
    copies.replace_with_copy(puzzle)


@receiver(post_save, sender=Puzzle)
def correct_copies(instance: Puzzle, update_fields: frozenset[str] | None, **signal: Any) -> None:
    if update_fields and "content" in update_fields:
        clues = {"content": instance.content, "original_clues": instance.original_clues}
        copies.copies_of(instance).update(**clues)


@receiver(game_solved)
def record_time(game: Game, state: State, **signal: Any) -> None:
    for attempt in game.attempts.all() if game.group_help else ():
        assert game.solved_at
        assignment = attempt.assignment
        since_start = clock.to_ms(game.solved_at) - clock.to_ms(assignment.opens_at)
        attempt.milliseconds = max(0, since_start) if assignment.is_race else state.elapsed
        attempt.save(update_fields=["milliseconds"])


@receiver(post_delete, sender=Attempt)
def delete_its_game(instance: Attempt, **signal: Any) -> None:
    """A daily's game stays its player's own, with its streak and its rank."""
    game = Game.objects.filter(pk=instance.game_id)
    game.filter(puzzle__daily=None).delete()
    game.filter(attempts=None).update(group_help="")


@receiver(post_delete, sender=Assignment)
def delete_its_copies(instance: Assignment, **signal: Any) -> None:
    copies.delete_copies(instance)


@receiver(puzzle_taken_down)
def take_down_copies(puzzle: Puzzle, **signal: Any) -> None:
    copies.copies_of(puzzle).update(taken_down=True)
    for copy in copies.copies_of(puzzle):
        puzzle_taken_down.send(Puzzle, puzzle=copy)


@receiver(puzzle_put_back)
def put_back_copies(puzzle: Puzzle, **signal: Any) -> None:
    copies.copies_of(puzzle).update(taken_down=False)


@receiver(content_withdrawn)
def mask_blocked_names(slug: str | None, **signal: Any) -> None:
    if slug is not None:  # otherwise the block list has grown
        return
    block_list = current_block_list()[0]
    for model, field in ((Group, "name"), (GroupMember, "name"), (Assignment, "title")):
        rows = model._default_manager.all()
        for pk, text in list(rows.values_list("pk", field)):
            if block_list.blocks(text):
                rows.filter(pk=pk).update(**{field: block_list.mask(text)})


@receiver(guest_merging)
def merge_groups(guest: Player, player: Player, **signal: Any) -> None:
    members.merge(guest, player)


@receiver(data_requested)
def export_groups(player: Player, **signal: Any) -> dict[str, Any]:
    places = player.places.order_by("pk").values("name", "joined_at", group_name=F("group__name"))
    terms = ("title", "help", "is_race", "opens_at", "due_at")
    assigned = Assignment.objects.filter(group__owner=player).order_by("pk")
    attempts = Attempt.objects.filter(member__player=player).order_by("pk")
    named = {"group_name": F("member__group__name"), "title": F("assignment__title")}
    return {
        "own_groups": list(player.own_groups.order_by("pk").values("name", "kind", "created_at")),
        "set_puzzles": list(assigned.values(*terms, group_name=F("group__name"))),
        "groups": list(places),
        "group_results": list(attempts.values("milliseconds", code=F("game__code"), **named)),
    }
