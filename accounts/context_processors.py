from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.preferences import preferences_of
from accounts.visitors import current_player


def visitor(request: HttpRequest) -> dict[str, object]:
    return {"preferences": SimpleLazyObject(lambda: preferences_of(current_player(request)))}
