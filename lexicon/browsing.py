"""A revision's entries a page at a time, for its uploader and for curators."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from lexicon.content import summary_of
from lexicon.models import Entry, Flag, Revision, Status
from lexicon.text.blocklist import squash

PAGE_SIZE = 100
# Keyed as the counts of a summary are.
_FILTERS = {
    "total": (_("All"), Q()),
    "flagged": (_("Flagged"), Q(flag__gt=Flag.NONE)),
    "new": (_("New"), Q(is_new=True)),
    "changed": (_("Changed"), Q(is_changed=True)),
    "rejected": (_("Rejected"), Q(is_rejected=True)),
}


def matching(revision: Revision, query: QueryDict) -> QuerySet[Entry]:
    """The entries that the parameters `show` and `q` select, flagged ones first."""
    entries = revision.entries.filter(_FILTERS[_shown(query)][1]).order_by("-flag", "answer")
    if search := query.get("q", "").strip():
        words = squash(search[:200])
        return entries.filter(search_text__contains=words) if words else entries.none()
    return entries


def browse(revision: Revision, query: QueryDict) -> dict[str, Any]:
    """Template context for a page of entries."""
    summary, shown, search = summary_of(revision), _shown(query), query.get("q", "").strip()
    paginator = Paginator(matching(revision, query), PAGE_SIZE)
    if not search:
        paginator.count = summary[shown]  # saves counting 600,000 rows again
    page = paginator.get_page(query.get("page"))
    is_unreviewed = revision.status != Status.APPROVED
    return {
        "is_unreviewed": is_unreviewed,
        "revision": revision,
        "summary": summary,
        "page": page,
        "search": search,
        "shown": shown,
        "filters": [
            {"key": key, "label": label, "count": summary[key]}
            for key, (label, _condition) in _FILTERS.items()
            if key == shown or (summary[key] and (is_unreviewed or key not in ("new", "changed")))
        ],
    }


def _shown(query: QueryDict) -> str:
    shown = query.get("show", "")
    return shown if shown in _FILTERS else "total"
