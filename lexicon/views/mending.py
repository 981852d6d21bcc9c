from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lexicon.actions import mending, moderating, uploading
from lexicon.forms import DetailsForm, entry_form
from lexicon.models import UNREVIEWED, UNSENT
from lexicon.refusal import Refusal
from lexicon.views.uploads import own_list


@login_required
def entry(request: HttpRequest, slug: str, answer: str = "") -> HttpResponse:
    """Mend or remove an entry, or add one."""
    word_list = own_list(request, slug)
    revision = word_list.unreviewed() or word_list.approved
    if revision is None or (answer and not answer.isalpha()):
        raise Http404
    current = get_object_or_404(revision.entries, answer=answer) if answer else None
    form, content = entry_form(word_list, current, request.POST or None)
    if content or (current and "remove" in request.POST):
        try:
            if content and "remove" not in request.POST:
                mending.mend_entry(word_list, answer, content)
            else:
                mending.remove_entry(word_list, answer)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _("Saved. A curator will review the change."))
            return redirect(word_list)
    context = {"word_list": word_list, "entry": current, "form": form}
    return render(request, "lexicon/entry.html", context)


@login_required
def details(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = own_list(request, slug)
    form = DetailsForm(request.POST or None, instance=own_list(request, slug))
    if form.is_valid():
        try:
            mending.mend_details(form.instance, list(form.fields))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            return redirect(word_list)
    return render(request, "lexicon/details.html", {"word_list": word_list, "form": form})


@require_POST
@login_required
def manage(request: HttpRequest, slug: str) -> HttpResponse:
    word_list = own_list(request, slug)
    try:
        match request.POST.get("action"):
            case "withdraw":
                moderating.withdraw(word_list, request.user)
            case "reinstate":
                moderating.reinstate(word_list, request.user, as_curator=False)
            case "discard":
                uploading.discard(word_list, (*UNSENT, *UNREVIEWED))
                return redirect("lexicon:mine")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(word_list)
