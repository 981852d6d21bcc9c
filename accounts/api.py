from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import StrictBool

from accounts import actions
from accounts.csrf import session_with_csrf
from accounts.preferences import preferences_of

router = Router(tags=["players"], auth=session_with_csrf)


class Profile(Schema):
    name: str
    preferences: dict[str, bool | str]


class ProfileChange(Schema):
    name: str | None = None
    preferences: dict[str, StrictBool | str] = {}


@router.patch("/me", response=Profile, summary="Change your name or settings")
def change_profile(request: HttpRequest, change: ProfileChange) -> dict[str, Any]:
    player = actions.ensure_player(request)
    if change.name is not None:
        actions.rename(player, change.name)
    if change.preferences:
        actions.set_preferences(player, change.preferences)
    return {"name": player.name, "preferences": preferences_of(player)}
