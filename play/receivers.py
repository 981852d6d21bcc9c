"""What games do when a lower app has news."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_renamed
from play.actions import rooms
from play.habit import results
from play.models import Game
from play.rules.board import Board
from play.rules.state import State
from play.signals import game_solved


@receiver(player_renamed)
def tell_rooms_of_name(player: Player, **signal: Any) -> None:
    rooms.announce_name(player)


@receiver(game_solved)
def record_solve(game: Game, board: Board, state: State, **signal: Any) -> None:
    results.record_solve(game, board, state)
