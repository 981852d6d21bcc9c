"""Which puzzles a visitor may see, and who may learn their answers. Every route asks here."""

import logging
from datetime import date
from typing import Any, Literal

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.visitors import Visitor
from lexicon.models import STARTER_SLUGS, UNREVIEWED, WordList
from lexicon.sources import has_answer
from lexicon.users import Requester, is_curator, is_uploader
from mobiusxw.lib.refusal import Refusal
from puzzles import signals
from puzzles.curating.publishing import publish_if_approved
from puzzles.dailies import calendar
from puzzles.dailies.actions import ensure_daily
from puzzles.making import pool
from puzzles.making.search import Made
from puzzles.making.specs import Spec
from puzzles.models import Daily, Puzzle, Series, puzzles_closing

logger = logging.getLogger(__name__)

# After a daily could not be made, visitors are told so at once for a while.
recent_failures = LocMemCache("failed dailies", {"TIMEOUT": 30})


def daily_of(puzzle: Puzzle) -> Daily | None:
    return getattr(puzzle, "daily", None)


def is_open_daily(puzzle: Puzzle) -> bool:
    """Whether it is a daily whose date has not yet ended everywhere."""
    daily = daily_of(puzzle)
    return daily is not None and not calendar.has_ended(daily.date)


def may_see(visitor: Visitor, part: Literal["grid", "key"], puzzle: Puzzle) -> bool:
    """The one rule. Ask about the key only for one who has the grid, by a link or by a room."""
    user, player = visitor
    if part == "grid":
        daily = daily_of(puzzle)
        is_shown = puzzle.owner_id in (None, user and user.pk) or is_curator(user)
        if puzzle.is_private and not is_curator(user):
            is_shown = is_maker(player, puzzle) or room_of_maker(player, puzzle) is not None
        if daily is None:
            is_shown = is_shown or any(_answers(signals.is_lent, player, puzzle))
            return is_shown and not is_withheld(player, puzzle)
        return is_shown and calendar.has_opened(daily.date)
    if hidden_clues(player, puzzle):
        return False
    if not puzzle.reveals_allowed:
        return player is not None and player.pk == puzzle.key_holder
    if not is_open_daily(puzzle):
        return True
    # Revealing the whole grid solves the game too.
    solves = {"game__puzzle": puzzle, "game__solved_at__isnull": False, "joined_at__isnull": False}
    return player is not None and player.memberships.filter(removed=False, **solves).exists()


def _answers(question: Signal, player: Player | None, puzzle: Puzzle) -> list[Any]:
    """What groups and rooms, which this app does not know, have to say."""
    asked = question.send(Puzzle, player_id=player.pk, puzzle=puzzle) if player else []
    return [answer for _receiver, answer in asked]


def hidden_clues(player: Player | None, puzzle: Puzzle) -> set[str]:
    """The directions whose clues a room of the player's has given to its other side."""
    return set().union(*_answers(signals.clues_hidden, player, puzzle))


def is_withheld(player: Player | None, puzzle: Puzzle) -> bool:
    """Whether a group of the player's has set it for later, or with less help than it gives."""
    return not is_maker(player, puzzle) and any(_answers(signals.is_withheld, player, puzzle))


def check_not_withheld(player: Player | None, puzzle: Puzzle) -> None:
    if is_withheld(player, puzzle):
        message = _("This puzzle is set for a group of yours. Play it from the group’s page.")
        raise Refusal("set for a group", message, 403)


def is_maker(player: Player | None, puzzle: Puzzle) -> bool:
    return player is not None and player.pk == puzzle.maker_id


def room_of_maker(player: Player | None, puzzle: Puzzle) -> str | None:
    """The code of a game of this puzzle in which the player sits with its maker."""
    if player is None or puzzle.maker_id is None:
        return None
    together = {"game__puzzle": puzzle, "game__members__player": puzzle.maker_id}
    seats = player.memberships.filter(removed=False, **together).order_by("pk")
    return seats.values_list("game__code", flat=True).last()


def check_may_begin(player: Player, puzzle: Puzzle, with_others: bool) -> None:
    """A guest in the maker's room may not take a private puzzle away, or pass it on."""
    if puzzle.is_private and not is_maker(player, puzzle):
        raise Refusal("private", _("This puzzle is private. Only its owner can begin a game."), 403)
    if with_others and puzzle.owner_id is not None:
        message = _("Only you can play this puzzle until a curator has approved its word list.")
        raise Refusal("not reviewed", message, 403)


def check_may_see_key(visitor: Visitor, puzzle: Puzzle) -> None:
    if not may_see(visitor, "key", puzzle):
        if hidden_clues(visitor.player, puzzle):
            message = _("Your room has split this puzzle’s clues. Solve it there first.")
            raise Refusal("solution hidden", message, 403)
        still_open = _("This daily is still open. Solve or reveal it to get its solution.")
        held = _("Only the maker of this puzzle can see its solution.")
        raise Refusal("solution hidden", still_open if puzzle.reveals_allowed else held, 403)


def _controls(word_list: WordList, user: Requester) -> bool:
    return is_uploader(user, word_list) or is_curator(user)


def may_close_list(slug: str, user: Requester) -> bool:
    """Whether this maker's puzzles with reveals off close the list.

    No passer-by may take a public list from everyone, and the starter lists ship with the code.
    """
    word_list = WordList.objects.get(slug=slug)
    return not word_list.is_starter and (not word_list.is_public or _controls(word_list, user))


def closings_of(slug: str, user: Requester, player_id: int | None) -> QuerySet[Puzzle]:
    """The puzzles that keep a list closed, as far as the visitor may undo that."""
    closing = puzzles_closing(slug)
    word_list = WordList.objects.filter(slug=slug).first()
    if word_list and _controls(word_list, user):
        return closing
    return closing.filter(key_holder=player_id) if player_id else closing.none()


def check_may_read_list(slug: str, user: Requester, player_id: int | None) -> None:
    """Before exporting a list, or making a puzzle from it, which comes with its key."""
    if puzzles_closing(slug).exists() and not closings_of(slug, user, player_id).exists():
        message = _(
            "This list is closed, because it holds the answers to a puzzle with reveals off. "
            "Whoever made that puzzle can open it again."
        )
        raise Refusal("solution hidden", message, 403)


def key_holder_after(last: Puzzle) -> int | None:
    """Who alone may see the key of the puzzle that follows, which could give another's away."""
    if last.key_holder is not None:
        return last.key_holder
    return puzzles_closing(last.lexicon).order_by("pk").values_list("key_holder", flat=True).first()


def may_look_up_words(puzzle: Puzzle) -> bool:
    """A teacher's list is so short that finding a guess in it confirms the guess."""
    if puzzle.lexicon in STARTER_SLUGS:
        return True
    return puzzle.reveals_allowed and not puzzles_closing(puzzle.lexicon).exists()


def is_known_word(puzzle: Puzzle, word: str) -> bool:
    if not may_look_up_words(puzzle):
        message = _("Words cannot be looked up for this puzzle: that would give answers away.")
        raise Refusal("solution hidden", message, 403)
    if any(has_answer(slug, word) for slug in {"english", puzzle.lexicon}):
        return True
    # Its list may be unreviewed or have changed since, and a right answer is never flagged.
    # While the key is hidden, though, that exception would confirm a guess.
    is_own = any(entry.answer == word for entry in puzzle.document.entries)
    return is_own and may_see(Visitor(), "key", puzzle)


def stays_private(puzzle: Puzzle) -> bool:
    """Whether its list has been approved without something that the puzzle shows."""
    settled = WordList.objects.exclude(approved=None).exclude(revisions__status__in=UNREVIEWED)
    settled = settled.filter(slug=puzzle.lexicon, is_withdrawn=False)
    return puzzle.owner_id is not None and settled.exists()


def find_puzzle(puzzle_id: str, visitor: Visitor) -> Puzzle:
    puzzles = Puzzle.objects.select_related("daily").defer("recipe")
    puzzle = puzzles.filter(pk=puzzle_id).first() if puzzle_id.isalnum() else None
    if puzzle and puzzle.owner_id is not None:
        publish_if_approved(puzzle)
    if puzzle is None or not may_see(visitor, "grid", puzzle):
        if puzzle:
            check_not_withheld(visitor.player, puzzle)
        message = _("There is no such puzzle, or it is private, or its word list awaits approval.")
        raise Refusal("not found", message, 404)
    puzzle.check_available()
    return puzzle


def find_or_make_daily(series: str, day: date) -> Daily:
    """A daily that has opened. A visit can cause only a current date's to be made."""
    if series not in Series.values:
        raise Refusal("not found", _("There is no such series of puzzles."), 404)
    if not calendar.has_opened(day):
        raise Refusal("not found", _("That day’s puzzle has not opened yet."), 404)
    dailies = Daily.objects.select_related("puzzle").defer("puzzle__recipe")
    daily = dailies.filter(series=series, date=day).first()
    if daily is None:
        if calendar.has_ended(day):
            raise Refusal("not found", _("There was no puzzle on that day."), 404)
        daily = _make_for_visitor(series, day)
    daily.puzzle.check_available()
    return daily


def _make_for_visitor(series: str, day: date) -> Daily:
    name = f"{series}:{day}"
    apology = _("This day’s puzzle could not be made. Please try again in a minute.")

    def make(spec: Spec, timeout: float) -> Made:
        if name in recent_failures:
            raise Refusal("failed lately", apology)
        return pool.make_daily(spec, timeout)

    try:
        return ensure_daily(series, day, make)
    except Refusal as refusal:
        if recent_failures.add(name, True):
            logger.error("The %s daily of %s could not be made: %s", series, day, refusal)
        raise Refusal("unavailable", apology, 503) from refusal
