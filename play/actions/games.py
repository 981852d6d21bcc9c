"""Starting games."""

from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from mobiusxw.lib.rates import within_hourly_rate
from mobiusxw.lib.refusal import Refusal
from play import clock
from play.models import Game, Member
from puzzles.access import check_may_begin
from puzzles.models import Puzzle

LONGEST_WAIT_MS = 24 * 60 * 60 * 1000


def own_games(player_ids: Iterable[int], puzzle: Puzzle, mode: str | None = None) -> QuerySet[Game]:
    """The games of this puzzle that these players began and did not set aside, oldest first."""
    games = Game.objects.filter(
        puzzle=puzzle, members__player__in=player_ids, members__seat=1, members__set_aside=False
    )
    return (games.filter(mode=mode) if mode else games).order_by("pk")


def own_game(player: Player, puzzle: Puzzle, mode: str | None = None) -> Game | None:
    return own_games([player.pk], puzzle, mode).last()


def joined_room(player: Player, puzzle: Puzzle) -> Game | None:
    """Someone else's room in which the player is still solving this puzzle."""
    seats = player.memberships.filter(seat__gt=1, removed=False, joined_at__isnull=False)
    return Game.objects.filter(puzzle=puzzle, solved_at=None, members__in=seats).last()


@transaction.atomic
def start_game(
    player: Player, puzzle: Puzzle, mode: str, fresh: bool = False, waited: int = 0
) -> Game:
    """Begin a game. Unless `fresh`, a solo game that the player already has goes on instead.

    A game begun offline dates from `waited` ms ago, or it would rank as solved in an instant.
    """
    check_may_begin(player, puzzle, with_others=mode == Game.Mode.COOP)
    if mode == Game.Mode.SOLO and not fresh:
        # Two tabs that ask at once must get the same game.
        Player.objects.select_for_update().get(pk=player.pk)
        if existing := own_game(player, puzzle, mode):
            return existing
    game = new_game(player, puzzle, mode, waited)
    Member.objects.create(game=game, player=player, seat=1, is_host=True)
    return game


def new_game(
    player: Player, puzzle: Puzzle, mode: str, waited: int = 0, group_help: str = ""
) -> Game:
    if not within_hourly_rate("games", player.pk, settings.NEW_GAMES_PER_HOUR):
        raise Refusal("too many games", _("You have begun many games. Try again later."), 429)
    began = clock.now_ms() - min(waited, LONGEST_WAIT_MS)
    return Game.objects.create(
        puzzle=puzzle,
        mode=mode,
        created_at=clock.from_ms(began),
        attended=began,
        group_help=group_help,
    )
