"""A revision's life: written while hidden, switched to, and swept away."""

import json
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from lexicon import storing
from lexicon.blocking import current_block_list
from lexicon.models import UNSENT, DroppedLine, Entry, Revision, Status, WordList
from lexicon.signals import content_withdrawn
from lexicon.storing import BATCH, Columns
from lexicon.text.entries import Poem, Word
from lexicon.text.reading import Reading

# A puzzle may still be being made from a revision that has just been replaced.
_KEEP_REPLACED = timedelta(hours=1)
_KEEP_UNSENT = timedelta(days=7)
_ENTRY_COLUMNS = (
    *Columns._fields,
    "revision_id",
    "is_rejected",
    "is_new",
    "is_changed",
    "curated_from",
)


def lock(word_list_id: int) -> WordList:
    """Changes to one list take turns. Call it first in a transaction."""
    return WordList.objects.select_for_update().get(pk=word_list_id)


def announce_withdrawal(slug: str | None) -> None:
    transaction.on_commit(partial(content_withdrawn.send, WordList, slug=slug))


def write_reading(
    revision: Revision, reading: Reading, on_progress: Callable[[int], None] | None = None
) -> None:
    """Fill a hidden revision."""
    block_list, serial = current_block_list()
    contents: Sequence[Word | Poem] = sorted(reading.words) or reading.poems
    total = len(contents) + len(reading.dropped)
    approved_id = revision.word_list.approved_id

    def advance(done: int) -> None:
        storing.report_progress(revision.pk, percent := 100 * done // total)
        if on_progress:
            on_progress(percent)

    size = BATCH // 10 if reading.poems else BATCH
    for start in range(0, len(contents), size):
        batch = [storing.columns_of(item, block_list) for item in contents[start : start + size]]
        answers = [columns.answer for columns in batch]
        known = set(approved_entries().filter(answer__in=answers).values_list("answer", flat=True))
        before = _earlier(approved_id, answers) if approved_id else {}
        rows = []
        for columns in batch:
            earlier, was_rejected = before.get(columns.answer, (None, False))
            is_changed = approved_id is not None and earlier != columns[:5]
            if columns.poem:
                columns = columns._replace(poem=json.dumps(columns.poem))
            rows.append(
                (*columns, revision.pk, was_rejected, columns.answer not in known, is_changed, "")
            )
        with storing.short_write():
            storing.insert_rows(Entry, _ENTRY_COLUMNS, rows)
            advance(start + len(batch))
    for start in range(0, len(reading.dropped), BATCH):
        lines = reading.dropped[start : start + BATCH]
        with storing.short_write():
            storing.insert_rows(
                DroppedLine,
                ("revision_id", "number", "text", "reason"),
                [(revision.pk, line.number, line.text, line.reason.name) for line in lines],
            )
            advance(len(contents) + start + len(lines))
    storing.mark_changed(revision.pk, screened_through=serial)
    revision.refresh_from_db()


def approved_entries() -> QuerySet[Entry]:
    lists = WordList.objects.filter(is_withdrawn=False, approved__isnull=False)
    return Entry.objects.filter(revision__in=list(lists.values_list("approved", flat=True)))


def _earlier(revision_id: int, answers: list[str]) -> dict[str, tuple[tuple[object, ...], bool]]:
    rows = Entry.objects.filter(revision_id=revision_id, answer__in=answers)
    return {r[0]: (r[:5], r[5]) for r in rows.values_list(*Columns._fields[:5], "is_rejected")}


def set_status(revisions: QuerySet[Revision], status: Status, **fields: object) -> int:
    return revisions.update(status=status, updated_at=timezone.now(), **fields)


def switch_to(word_list: WordList, revision: Revision) -> None:
    """Make it the revision that players get. The list must be locked."""
    if word_list.approved_id:
        set_status(word_list.revisions.filter(status=Status.APPROVED), Status.REPLACED)
        announce_withdrawal(word_list.slug)
    set_status(word_list.revisions.filter(pk=revision.pk), Status.APPROVED, reason="")
    word_list.approved = revision
    word_list.save(update_fields=["approved"])


def sweep() -> None:
    """Delete the revisions that nobody needs any more, and the lists that this leaves empty."""
    now = timezone.now()
    spent = Revision.objects.filter(
        Q(status=Status.DISCARDED)
        | Q(status=Status.REPLACED, updated_at__lt=now - _KEEP_REPLACED)
        | Q(status__in=UNSENT, updated_at__lt=now - _KEEP_UNSENT)
    )
    for revision in spent:
        storing.delete_content(revision)
        with transaction.atomic():
            Revision.objects.filter(pk=revision.pk).delete()
            WordList.objects.filter(pk=revision.word_list_id, revisions=None).delete()
