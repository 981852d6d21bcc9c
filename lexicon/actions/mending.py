"""An uploader's changes to their own list. Each goes to the curators before anyone else sees it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from lexicon import storing
from lexicon.actions.moderating import save_entry
from lexicon.actions.revising import known_answers, lock, set_status
from lexicon.models import Entry, Revision, Status, WordList
from lexicon.refusal import Refusal
from lexicon.text.entries import Poem, Word


def mend_entry(word_list: WordList, answer: str, content: Word | Poem) -> None:
    """Replace the entry with this answer, or add one if `answer` is blank."""
    new_answer = content.playable[0] if isinstance(content, Poem) else content.answer
    is_new = not known_answers([new_answer])
    with _changing(word_list) as revision:
        entry = revision.entries.filter(answer=answer).first() or Entry(revision=revision)
        save_entry(entry, content, is_rejected=False, is_changed=True, is_new=is_new)


def remove_entry(word_list: WordList, answer: str) -> None:
    with _changing(word_list) as revision:
        revision.entries.filter(answer=answer).delete()
        storing.mark_changed(revision.pk)


@transaction.atomic
def mend_details(word_list: WordList, fields: list[str]) -> None:
    """Only until the list is approved: its name and credit are reviewed with it."""
    if lock(word_list.pk).approved_id:
        raise Refusal(
            "approved", _("Only a curator can change the details of an approved list."), 409
        )
    word_list.save(update_fields=fields)
    if revision := word_list.unreviewed():
        _resubmit(revision)


@contextmanager
def _changing(word_list: WordList) -> Iterator[Revision]:
    """The revision to change: the unreviewed one, or else a copy of the approved one."""
    original = None
    revision = word_list.unreviewed()
    if revision is None:
        original = Revision.objects.get(word_list=word_list, status=Status.APPROVED)
        revision = word_list.revisions.create(screened_through=original.screened_through)
    try:
        if original:
            storing.copy_entries(original, revision)
        with transaction.atomic():
            current = lock(word_list.pk)
            if original:
                same = current.approved == original and current.approved.version == original.version
                is_in_step = same and current.unreviewed() is None
            else:
                is_in_step = current.unreviewed() == revision
            if not is_in_step:
                raise Refusal("changed", _("The list has just changed. Please save again."), 409)
            yield revision
            _resubmit(revision)
    finally:
        set_status(Revision.objects.filter(pk=revision.pk, status=Status.READING), Status.DISCARDED)


def _resubmit(revision: Revision) -> None:
    set_status(
        Revision.objects.filter(pk=revision.pk), Status.PENDING, reason="", edition=F("edition") + 1
    )
