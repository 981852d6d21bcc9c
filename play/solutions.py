"""Who may see a puzzle's solution outside a game. Exports and printed keys all ask here."""

from django.utils.translation import gettext as _

from accounts.models import Player
from lexicon.refusal import Refusal
from play.models import Member
from puzzles.access import is_open_daily
from puzzles.models import Puzzle


def may_see_solution(player: Player | None, puzzle: Puzzle) -> bool:
    """For a puzzle that `find_puzzle` has let the visitor see."""
    if not puzzle.reveals_allowed:
        return player is not None and player.pk == puzzle.key_holder
    if not is_open_daily(puzzle):
        return True
    # Revealing the whole grid solves the game too.
    solves = Member.objects.filter(
        game__puzzle=puzzle, game__solved_at__isnull=False, joined_at__isnull=False
    )
    return player is not None and solves.filter(player=player, removed=False).exists()


def check_may_see_solution(player: Player | None, puzzle: Puzzle) -> None:
    if may_see_solution(player, puzzle):
        return
    if puzzle.reveals_allowed:
        message = _("This daily is still open. Solve or reveal it to get its solution.")
    else:
        message = _("Only the maker of this puzzle can see its solution.")
    raise Refusal("solution hidden", message, 403)
