from typing import Any

from django import template

from lexicon.content import summary_of
from lexicon.models import Revision, Status

register = template.Library()
_SHOWN = 50


@register.simple_tag
def waiting_lists() -> list[tuple[Revision, dict[str, Any]]]:
    """The pending revisions that have waited longest, with their summaries."""
    pending = Revision.objects.filter(status=Status.PENDING, word_list__is_withdrawn=False)
    oldest = pending.select_related("word_list__owner").order_by("updated_at")[:_SHOWN]
    return [(revision, summary_of(revision)) for revision in oldest]
