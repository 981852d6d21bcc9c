"""The pages on which an owner runs a group."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from mobiusxw.lib.links import public_url
from mobiusxw.lib.refusal import Refusal
from play.groups import members, races
from play.groups.assignments import Terms, is_exposed, set_puzzle
from play.groups.forms import AssignmentForm
from play.groups.models import Group, Help
from play.groups.pages import group_page
from play.groups.viewers import Viewer, as_owner
from play.groups.views import form_page


@form_page
def manage(request: HttpRequest, code: str) -> HttpResponse:
    deletes = request.POST.get("do") == "delete"
    if deletes and not Group.objects.filter(code=code).exists():  # it may have been sent twice
        return redirect("groups:index")
    owner, problem, status = as_owner(request, code), "", 200
    if deletes:
        owner.group.delete()
        messages.success(request, _("The group is deleted."))
        return redirect("groups:index")
    if request.method == "POST":
        try:
            messages.success(request, _change(request, owner, code))
            return redirect("groups:manage", owner.group.code)
        except Refusal as refusal:
            problem, status = refusal.message, refusal.status
    context = {"members": owner.members_shown(None), "problem": problem, "sent": request.POST}
    return group_page(request, "manage", owner, context, status)


def _change(request: HttpRequest, owner: Viewer, code: str) -> str:
    sent = request.POST
    match sent.get("do"):
        case "settings":
            switches = ("locked" in sent, "shows_table" in sent)
            members.change_settings(owner.group, sent.get("name", ""), *switches)
            return _("The settings are saved.")
        case "link":
            members.change_link(owner.group, code)
            return _("The group has a new link. The old one lets nobody in.")
    raise Refusal("bad request", _("The request cannot be read."))


@form_page
def member(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    owner, deed, problem, status = as_owner(request, code), request.POST.get("do"), "", 200
    if deed == "remove":
        if leaving := owner.group.members.filter(pk=member_id).first():
            members.remove(leaving)
            messages.success(request, _("%(name)s is removed.") % {"name": leaving.name})
        return redirect("groups:manage", owner.group.code)
    found = owner.find_member(member_id)
    if deed == "return":
        members.issue_return_code(found)
        return redirect(request.path)
    if deed == "rename":
        try:
            members.rename(found, request.POST.get("name", ""))
            return redirect("groups:manage", owner.group.code)
        except Refusal as refusal:
            problem, status = refusal.message, refusal.status
    path = reverse("groups:group", args=[owner.group.code], query={"return": found.return_code})
    context = {"member": found, "problem": problem, "link": public_url(request, path)}
    return group_page(request, "member", owner, context | {"sent": request.POST}, status)


@form_page
def set_for_group(request: HttpRequest, code: str) -> HttpResponse:
    owner, status = as_owner(request, code), 200
    if request.method != "POST":
        form = AssignmentForm(owner.visitor, initial=_initial(request, owner))
    elif (form := AssignmentForm(owner.visitor, request.POST)).is_valid():
        try:
            terms = _terms(request, owner, form)
            if is_exposed(set_puzzle(owner.group, owner.visitor, form.source(), terms)):
                message = _(
                    "Keep the original’s link to yourself: "
                    "a member who has it can get round these rules by signing out."
                )
                messages.warning(request, message)
            return redirect(owner.group)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    return group_page(request, "set", owner, {"form": form}, status)


def _initial(request: HttpRequest, owner: Viewer) -> dict[str, object]:
    """A puzzle that is already set comes with its terms, to be changed."""
    puzzle_id = request.GET.get("puzzle", "")
    same = owner.group.assignments.filter(source=puzzle_id if puzzle_id.isalnum() else None)
    if known := same.first():
        terms = {"title": known.title, "help": known.help, "due_at": known.due_at}
        return {"puzzle": puzzle_id, "opens_at": None if known.is_open else known.opens_at, **terms}
    return {"puzzle": puzzle_id}


def _terms(request: HttpRequest, owner: Viewer, form: AssignmentForm) -> Terms:
    data = form.cleaned_data
    if "race" not in request.POST:
        return Terms(data["title"], data["help"], data["opens_at"], data["due_at"])
    start = data["opens_at"] or races.start_time(owner.group)
    return Terms(data["title"], Help.NONE, start, data["due_at"], is_race=True)


@require_POST
def race(request: HttpRequest, code: str) -> HttpResponse:
    owner, after = as_owner(request, code), request.POST.get("after", "")
    try:
        last_seen = int(after) if after.isdecimal() and len(after) < 20 else None
        races.start_race(owner, request.POST.get("course", ""), last_seen)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(owner.group)
