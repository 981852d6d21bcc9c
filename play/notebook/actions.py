"""Every change to a player's notebook."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction

from accounts.models import Player
from lexicon.sources import Source, has_answer
from play.models import Event, Game
from play.notebook.misses import missed_slots, recalled_slots
from play.notebook.models import MissedLine
from play.rules.board import Board
from play.rules.mistakes import TELLING_EVENTS
from play.rules.state import State
from puzzles.engine.subjects.subject import Subject
from puzzles.making import pool
from puzzles.making.actions import count_puzzle
from puzzles.making.requests import PuzzleRequest, secret_seed, spec_for
from puzzles.making.storing import PAGE_PATIENCE, PAGE_SECONDS, refusing, store_puzzle
from puzzles.models import Puzzle, Visibility

# Days until a line comes back: after a miss, and after each review. One more, and it is learnt.
INTERVALS = (1, 3, 7, 14, 30)
LINES_PER_REVIEW = 6


def record_misses(game: Game, board: Board, state: State) -> None:
    """At the solve and no sooner, or the notebook would show an answer to anyone who missed it."""
    if game.solved_at is None or not any(slot.source.get("paragraphs") for slot in board.slots):
        return
    telling = Event.objects.filter(game=game, data__type__in=TELLING_EVENTS)
    events = telling.values_list("data", flat=True)
    seats = game.members.filter(removed=False, joined_at__isnull=False).select_related("player")
    for seat in seats:
        if seat.player:
            today = game.solved_at.astimezone(ZoneInfo(seat.time_zone)).date()
            missed = missed_slots(board, events, seat.handle)
            recalled = recalled_slots(board, state, seat.handle) - missed
            lines = [board.slots[index].answer for index in sorted(missed)]
            if lines and game.puzzle.lexicon != "poems":
                lines = [line for line in lines if has_answer("poems", line)]
            _keep(seat.player, lines, today)
            _pass(seat.player, [board.slots[index].answer for index in recalled], today)


def _keep(player: Player, lines: Collection[str], today: date) -> None:
    MissedLine.objects.bulk_create(
        [
            MissedLine(player=player, line=line, due=today + timedelta(INTERVALS[0]))
            for line in lines
        ],
        update_conflicts=True,
        unique_fields=["player", "line"],
        update_fields=["passes", "due"],
    )


def _pass(player: Player, lines: Collection[str], today: date) -> None:
    """Knowing a line before it is due says little, so that changes nothing."""
    for kept in player.missed_lines.filter(line__in=lines, due__lte=today):
        row, passes = MissedLine.objects.filter(pk=kept.pk), kept.passes + 1
        if passes < len(INTERVALS):
            row.update(passes=passes, due=today + timedelta(INTERVALS[passes]))
        else:
            row.delete()


@refusing()
def make_review(player: Player, source: Source, lines: Sequence[str], drawn: int) -> Puzzle:
    """It shows what the player got wrong, so it is private and is deleted with them."""
    chosen = Subject("review", "错题本", "Review", lines=" ".join(sorted(lines[:LINES_PER_REVIEW])))
    seed = secret_seed("review", f"{player.pk} {drawn}")
    spec = spec_for(source, PuzzleRequest(seed, level="intermediate", chosen=chosen))
    review = Puzzle.objects.filter(pk=spec.puzzle_id)
    if not review.exists():
        count_puzzle(f"player:{player.pk}")
        made = pool.make(spec, PAGE_SECONDS, PAGE_PATIENCE)
        with transaction.atomic():
            store_puzzle(spec, made)
            review.update(maker=player, visibility=Visibility.PRIVATE)
    return review.get()


def remove(player: Player, line: str) -> None:
    player.missed_lines.filter(line=line).delete()


def merge(guest: Player, player: Player) -> None:
    guest.missed_lines.exclude(line__in=player.missed_lines.values("line")).update(player=player)
