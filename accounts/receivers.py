"""What follows a sign-in or a change to a user, through the admin's pages as through ours."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import actions
from accounts.models import Player, User
from accounts.signals import access_changed


@receiver(user_logged_in)
def keep_guests_play(request: HttpRequest, user: User, **signal: Any) -> None:
    actions.adopt_guest(request, user)


@receiver(post_save, sender=User)
def recheck_sessions(instance: User, update_fields: frozenset[str] | None, **signal: Any) -> None:
    """Being disabled ends every session, and a new password ends all but one."""
    if update_fields is None or update_fields & {"is_active", "password"}:
        for player_id in Player.objects.filter(user=instance).values_list("pk", flat=True):
            access_changed.send(Player, player_id=player_id)
