"""What curators decide. Each decision is logged."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Least
from django.utils.translation import gettext as _

from lexicon import storing
from lexicon.actions.decisions import Act, log_decision
from lexicon.actions.revising import announce_withdrawal, lock, set_status, switch_to
from lexicon.blocking import current_block_list
from lexicon.content import adjusted_summary, tally
from lexicon.models import UNREVIEWED, Entry, Revision, Status, WordList
from lexicon.refusal import Refusal
from lexicon.text.entries import Poem, Word
from lexicon.text.normalise import tidy
from lexicon.users import Someone

_ENTRIES_NAMED = 50


@transaction.atomic
def approve(revision: Revision, by: Someone, edition: int | None = None) -> None:
    """`edition` is the one that the curator was shown."""
    word_list = _lock_pending(revision, edition)
    switch_to(word_list, revision)
    log_decision(by, Act.APPROVE, word_list=word_list)


@transaction.atomic
def reject(revision: Revision, by: Someone, reason: str, edition: int | None = None) -> None:
    word_list = _lock_pending(revision, edition)
    reason = _required(reason)
    set_status(word_list.revisions.filter(pk=revision.pk), Status.REJECTED, reason=reason)
    log_decision(by, Act.REJECT, reason, word_list)


def _lock_pending(revision: Revision, edition: int | None) -> WordList:
    word_list = lock(revision.word_list_id)
    current = word_list.revisions.filter(pk=revision.pk, status=Status.PENDING).first()
    if current is None or word_list.is_withdrawn:
        raise Refusal("not pending", _("This list is no longer waiting for review."), 409)
    if current.edition != (revision.edition if edition is None else edition):
        message = _("The uploader has changed this list since you opened it. Look at it again.")
        raise Refusal("changed", message, 409)
    return word_list


def _required(reason: str) -> str:
    if not (reason := tidy(reason)[:500]):
        raise Refusal("no reason", _("Give a reason. The uploader will see it."))
    return reason


@transaction.atomic
def withdraw(word_list: WordList, by: Someone, reason: str = "") -> None:
    """A curator gives a reason. An uploader needs none, and may reinstate the list."""
    word_list = lock(word_list.pk)
    if word_list.is_starter:
        raise Refusal("starter list", _("The dailies need this list, so it cannot be withdrawn."))
    if by is None or by.pk != word_list.owner_id:
        reason = _required(reason)
    word_list.is_withdrawn = True
    word_list.withdrawal_reason = tidy(reason)[:500] or word_list.withdrawal_reason
    word_list.save(update_fields=["is_withdrawn", "withdrawal_reason"])
    log_decision(by, Act.WITHDRAW, word_list.withdrawal_reason, word_list)
    announce_withdrawal(word_list.slug)


@transaction.atomic
def reinstate(word_list: WordList, by: Someone, as_curator: bool) -> None:
    word_list = lock(word_list.pk)
    if word_list.withdrawal_reason and not as_curator:
        raise Refusal(
            "withdrawn", _("A curator withdrew this list, so only a curator can reinstate it."), 403
        )
    WordList.objects.filter(pk=word_list.pk).update(is_withdrawn=False, withdrawal_reason="")
    log_decision(by, Act.REINSTATE, word_list=word_list)


@transaction.atomic
def describe(word_list: WordList, by: Someone, fields: list[str]) -> None:
    word_list.save(update_fields=fields)
    changes = (f"{name}: {getattr(word_list, name)}" for name in fields)
    log_decision(by, Act.DESCRIBE, "; ".join(changes), word_list)


def reject_entries(
    revision: Revision, entries: QuerySet[Entry], by: Someone, rejected: bool = True
) -> int:
    """Reject those of `entries` that are in the revision, or restore them. Returns how many."""
    entries = entries.filter(revision=revision).exclude(is_rejected=rejected)
    names = [str(entry) for entry in entries.order_by("pk")[:_ENTRIES_NAMED]]
    count = 0
    for ids in storing.batches_of_ids(entries, storing.BATCH // 4):
        with storing.short_write():
            word_list = lock(revision.word_list_id)
            batch = Entry.objects.filter(pk__in=ids)
            before = tally(batch)
            count += batch.update(is_rejected=rejected)
            summary = adjusted_summary(revision.pk, before, tally(batch))
            storing.mark_changed(revision.pk, summary=summary)
            for later in _later_revisions(word_list, revision):
                same = later.entries.filter(answer__in=batch.values("answer"), is_changed=False)
                same.update(is_rejected=rejected)
                storing.mark_changed(later.pk)
    if count:
        more = f" … ({count:,})" if count > len(names) else ""
        act = Act.REJECT_ENTRIES if rejected else Act.RESTORE_ENTRIES
        log_decision(by, act, ", ".join(names) + more, word_list)
        if rejected and word_list.approved_id == revision.pk:
            announce_withdrawal(word_list.slug)
    return count


@transaction.atomic
def edit_entry(entry: Entry, content: Word | Poem, by: Someone) -> None:
    word_list = lock(entry.revision.word_list_id)
    before = _in_brief(entry)
    origin = entry.curated_from or entry.answer
    for later in _later_revisions(word_list, entry.revision):
        if twin := later.entries.filter(answer=entry.answer, is_changed=False).first():
            save_entry(twin, content, curated_from=origin)
    save_entry(entry, content, curated_from=origin)
    log_decision(by, Act.EDIT_ENTRY, f"{before} → {_in_brief(entry)}", word_list)
    if word_list.approved_id == entry.revision_id:
        announce_withdrawal(word_list.slug)


def save_entry(entry: Entry, content: Word | Poem, **fields: object) -> None:
    """Store new content in an entry. The list must be locked."""
    block_list, serial = current_block_list()
    columns = storing.columns_of(content, block_list)
    if entry.revision.entries.filter(answer=columns.answer).exclude(pk=entry.pk).exists():
        message = _("%(answer)s is in the list already.") % {"answer": columns.answer}
        raise Refusal("duplicate", message, 409)
    changes = columns._asdict() | fields
    for name, value in changes.items():
        setattr(entry, name, value)
    entry.save(update_fields=list(changes) if entry.pk else None)
    # A word that is being blocked at this moment has yet to be looked for in this entry.
    storing.mark_changed(entry.revision_id, screened_through=Least(F("screened_through"), serial))


def _later_revisions(word_list: WordList, revision: Revision) -> list[Revision]:
    """A decision on the approved revision must not be undone by approving the next one."""
    if word_list.approved_id != revision.pk:
        return []
    return list(word_list.revisions.filter(status__in=[Status.PREVIEW, *UNREVIEWED]))


def _in_brief(entry: Entry) -> str:
    text = entry.poem["paragraphs"] if entry.poem else [entry.score, *entry.clues.splitlines()]
    return "; ".join(map(str, [entry, *text]))[:1000]
