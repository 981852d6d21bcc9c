"""Every change to players."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names, preferences
from accounts.models import NAME_LENGTH, Player
from accounts.signals import player_renamed
from accounts.visitors import GUEST_SESSION_KEY, current_player, remember_player
from lexicon.blocking import is_blocked
from lexicon.rates import within_hourly_rate
from lexicon.refusal import Refusal


def ensure_player(request: HttpRequest) -> Player:
    """The visitor's player, made now if this is the first thing that they do."""
    player = current_player(request)
    if player:
        return player
    if request.user.is_authenticated:
        defaults = {"name": request.user.get_username()[:NAME_LENGTH]}
        player = Player.objects.get_or_create(user=request.user, defaults=defaults)[0]
    else:
        address = request.META.get("REMOTE_ADDR")
        if not within_hourly_rate("guests", address, settings.NEW_GUESTS_PER_HOUR):
            message = _("Too many new guests have come from your network. Try again later.")
            raise Refusal("too many guests", message, 429)
        player = Player.objects.create(name=names.guest_name())
        request.session[GUEST_SESSION_KEY] = player.pk
    remember_player(request, player)
    return player


def rename(player: Player, name: str) -> None:
    name = names.one_line(name)
    if len(name) > NAME_LENGTH or not any(character.isalnum() for character in name):
        message = _("A name needs a letter or digit, and at most %(limit)d characters.")
        raise Refusal("bad name", message % {"limit": NAME_LENGTH})
    if is_blocked(name):
        raise Refusal("bad name", _("That name has a word that is not allowed here."))
    player.name = name
    player.save(update_fields=["name"])
    player_renamed.send(Player, player=player)


def set_preferences(player: Player, changes: Mapping[str, object]) -> None:
    for name, value in changes.items():
        if value not in preferences.CHOICES.get(name, ()):
            message = _("%(name)s is not a setting, or cannot have that value.")
            raise Refusal("bad parameter", message % {"name": names.one_line(name)}, 422)
    player.preferences = {**player.preferences, **changes}
    player.save(update_fields=["preferences"])
