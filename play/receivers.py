"""What games do when a lower app has news."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_renamed
from play.actions import rooms


@receiver(player_renamed)
def tell_rooms_of_name(player: Player, **signal: Any) -> None:
    rooms.announce_name(player)
