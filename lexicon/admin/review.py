from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from lexicon.actions import moderating
from lexicon.admin.fixed_rows import FixedRows
from lexicon.browsing import browse, matching
from lexicon.forms import entry_form
from lexicon.models import IN_USE, Revision
from lexicon.refusal import Refusal
from lexicon.users import is_curator


@admin.register(Revision)
class RevisionAdmin(FixedRows, admin.ModelAdmin[Revision]):
    list_display = ["__str__", "status", "uploader", "updated_at"]
    list_filter = ["status"]
    list_select_related = ["word_list__owner"]
    search_fields = ["word_list__name"]
    ordering = ["-updated_at"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Revision]:
        return super().get_queryset(request).filter(status__in=IN_USE)

    @admin.display(description=gettext_lazy("uploader"), ordering="word_list__owner")
    def uploader(self, revision: Revision) -> object:
        return revision.word_list.owner

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.entry_view)
        entry = path("<int:object_id>/entries/<int:pk>/", view, name="lexicon_entry_change")
        return [entry, *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """The review screen."""
        revision = self.reviewed(request, object_id)
        if request.method == "POST":
            try:
                return _decide(request, revision)
            except Refusal as refusal:
                messages.error(request, refusal.message)
                return redirect(request.get_full_path())
        context = browse(revision, request.GET)
        lengths = dict(context["summary"]["lengths"])
        span = range(min(lengths, default=1), max(lengths, default=0) + 1)
        context |= {
            "histogram": [(length, lengths.get(length, 0)) for length in span],
            "tallest": max(lengths.values(), default=1),
            "removed": _removed(revision),
            "decisions": revision.word_list.decisions.select_related("by")[:10],
        }
        return self.page(request, "review", revision, str(revision), context)

    def entry_view(self, request: HttpRequest, object_id: int, pk: int) -> HttpResponse:
        revision = self.reviewed(request, str(object_id))
        entry = get_object_or_404(revision.entries, pk=pk)
        title = _("Edit %(entry)s") % {"entry": entry}
        form, content = entry_form(revision.word_list, entry, request.POST or None)
        if content:
            try:
                moderating.edit_entry(entry, content, request.user)
            except Refusal as refusal:
                form.add_error(None, refusal.message)
            else:
                messages.success(request, _("Saved %(entry)s.") % {"entry": entry})
                query = request.GET.dict()
                return redirect(
                    reverse("admin:lexicon_revision_change", args=[object_id], query=query)
                )
        return self.page(request, "entry", revision, title, {"form": form})

    def reviewed(self, request: HttpRequest, object_id: str) -> Revision:
        if not is_curator(request.user):
            raise PermissionDenied
        if revision := self.get_object(request, object_id):
            return revision
        raise Http404

    def page(
        self, request: HttpRequest, name: str, revision: Revision, title: str, more: dict[str, Any]
    ) -> HttpResponse:
        context = self.admin_site.each_context(request) | {
            "title": title,
            "revision": revision,
            "word_list": revision.word_list,
            "is_nav_sidebar_enabled": False,
        }
        return TemplateResponse(request, f"admin/lexicon/{name}.html", context | more)


def _decide(request: HttpRequest, revision: Revision) -> HttpResponse:
    action = request.POST.get("action", "")
    edition = next(iter(_numbers(request, "edition")), -1)
    if action == "approve":
        moderating.approve(revision, request.user, edition)
        messages.success(request, _("Approved “%(name)s”.") % {"name": revision})
        return redirect("admin:index")
    if action == "reject":
        moderating.reject(revision, request.user, request.POST.get("reason", ""), edition)
        messages.success(request, _("Rejected “%(name)s”.") % {"name": revision})
        return redirect("admin:index")
    if action == "withdraw":
        moderating.withdraw(revision.word_list, request.user, request.POST.get("reason", ""))
    elif action == "reinstate":
        moderating.reinstate(revision.word_list, request.user, as_curator=True)
    else:
        _decide_entries(request, revision, action)
    return redirect(request.get_full_path())


def _decide_entries(request: HttpRequest, revision: Revision, action: str) -> None:
    single = _numbers(request, "reject_one") + _numbers(request, "restore_one")
    if "all_matching" in request.POST and not single:
        entries = matching(revision, request.GET)
    elif ids := single or _numbers(request, "selected"):
        entries = revision.entries.filter(pk__in=ids)
    else:
        raise Refusal("none selected", _("Tick the entries first."))
    rejected = action != "restore_entries" and "restore_one" not in request.POST
    count = moderating.reject_entries(revision, entries, request.user, rejected)
    if rejected:
        message = ngettext("Rejected %(count)s entry.", "Rejected %(count)s entries.", count)
    else:
        message = ngettext("Restored %(count)s entry.", "Restored %(count)s entries.", count)
    messages.success(request, message % {"count": f"{count:,}"})


def _numbers(request: HttpRequest, name: str) -> list[int]:
    return [int(text) for text in request.POST.getlist(name) if text.isdecimal() and len(text) < 18]


def _removed(revision: Revision) -> int:
    """How many entries of the approved revision this one lacks."""
    approved = revision.word_list.approved
    if approved is None or approved == revision:
        return 0
    return approved.entries.exclude(answer__in=revision.entries.values("answer")).count()
