from typing import Any

from django import template
from django.conf import settings
from django.utils.crypto import salted_hmac

register = template.Library()


@register.inclusion_tag("play/offline/head.html", takes_context=True)
def app_head(context: template.Context) -> dict[str, Any]:
    """What makes a page part of the app. The script is told whose page it is, but not by name."""
    user = getattr(context.get("request"), "user", None)
    account = ""
    if user and user.is_authenticated:
        account = salted_hmac("offline", f"{user.pk} {user.date_joined}").hexdigest()[:16]
    return {
        "knows_visitor": user is not None,
        "account": account,
        "release": settings.STATIC_VERSION,
    }
