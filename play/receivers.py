"""What games do when a lower app has news."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_renamed
from play.actions import rooms
from play.announcements import AccessChanged
from play.bus import bus
from play.habit import results
from play.models import Game, Member
from play.rules.board import Board
from play.rules.state import State
from play.signals import game_solved
from puzzles.models import Puzzle
from puzzles.signals import puzzle_taken_down


@receiver(player_renamed)
def tell_rooms_of_name(player: Player, **signal: Any) -> None:
    rooms.announce_name(player)


@receiver(game_solved)
def record_solve(game: Game, board: Board, state: State, **signal: Any) -> None:
    results.record_solve(game, board, state)


@receiver(puzzle_taken_down)
def close_its_sockets(puzzle: Puzzle, **signal: Any) -> None:
    members = Member.objects.filter(game__puzzle=puzzle, game__solved_at=None).exclude(player=None)
    for player_id, game_id in members.values_list("player_id", "game_id"):
        bus.emit(AccessChanged(player_id, game_id))
