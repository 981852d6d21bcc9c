"""The player at this machine's terminal, who has no cookie to be known by."""

from django.conf import settings
from filelock import FileLock

from accounts.models import Player
from accounts.names import guest_name


def local_player() -> Player:
    """The same guest on every run with this data directory, so that games resume."""
    memory = settings.DATA_DIR / "terminal-player"
    with FileLock(memory.with_suffix(".lock")):
        remembered = memory.read_text("ascii", errors="replace").strip() if memory.exists() else ""
        number = remembered.partition(" ")[0]
        known = Player.objects.filter(pk=number).first() if number.isdecimal() else None
        if known and _identity(known) == remembered:
            return known
        player = Player.objects.create(name=guest_name())
        memory.write_text(_identity(player), "ascii")
        return player


def _identity(player: Player) -> str:
    # In another database, the number alone would be some other player's.
    return f"{player.pk} {player.created_at.isoformat()}"
