"""What a revision holds once rejections and the block list are applied."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.db.models.functions import Length

from lexicon.blocking import current_block_list
from lexicon.models import USABLE, BlockedWord, Entry, Flag, ListKind, Revision
from lexicon.storing import BATCH, flag_of, mark_changed
from lexicon.text.blocklist import squash
from lexicon.text.entries import Poem, Word

# Past this many new terms, reading every entry is quicker than searching for each term.
_TERMS_SEARCHED = 40


def screen(revision: Revision) -> None:
    """Bring the entries' flags up to date with the block list, if it has changed since."""
    while True:
        block_list, serial = current_block_list()
        if revision.screened_through >= serial:
            return
        newer = BlockedWord.objects.filter(serial__gt=revision.screened_through)
        terms = [squash(text) for text in newer.values_list("text", flat=True)]
        suspects = revision.entries.all()
        if len(terms) <= _TERMS_SEARCHED:
            searches = (("search_text__contains", term) for term in terms)
            suspects = suspects.filter(Q(*searches, _connector=Q.OR))
        flags = {
            entry.pk: flag
            for entry in suspects.iterator()
            if (flag := flag_of(entry.content, block_list)) or entry.flag
        }
        with transaction.atomic():
            unchanged = Revision.objects.filter(
                pk=revision.pk, version=revision.version, screened_through=revision.screened_through
            )
            if unchanged.update(screened_through=serial) and flags:
                _set_flags(flags)
                mark_changed(revision.pk)
        revision.refresh_from_db(fields=["version", "fingerprint", "summary", "screened_through"])


def _set_flags(flags: dict[int, int]) -> None:
    for value in Flag.values:
        ids = [pk for pk, flag in flags.items() if flag == value]
        for start in range(0, len(ids), BATCH):
            Entry.objects.filter(pk__in=ids[start : start + BATCH]).update(flag=value)


def words_in(revision_id: int, wanted: Q = USABLE) -> list[Word]:
    """Sorted here, because databases differ in how they sort text."""
    blocks = current_block_list()[0].blocks
    rows = Entry.objects.filter(wanted, revision_id=revision_id).values_list(
        "answer", "score", "clues", "written", "flag"
    )
    words = []
    for answer, score, text, written, flag in rows.iterator(BATCH):
        clues = text.splitlines()
        if flag:
            clues = [clue for clue in clues if not blocks(clue)]
        words.append(Word(answer, score, tuple(clues), answer if written == answer else written))
    return sorted(words)


def poems_in(revision_id: int) -> list[Poem]:
    entries = Entry.objects.filter(USABLE, revision_id=revision_id).only("poem")
    poems = (entry.content for entry in entries.exclude(poem=None).iterator())
    return sorted((p for p in poems if isinstance(p, Poem)), key=lambda poem: poem.playable)


def fingerprint_of(revision: Revision) -> str:
    screen(revision)
    if not revision.fingerprint:
        if revision.word_list.kind == ListKind.POEMS:
            lines = (json.dumps(asdict(poem), sort_keys=True) for poem in poems_in(revision.pk))
        else:
            lines = (
                "\t".join((word.answer, str(word.score), word.written, *word.clues))
                for word in words_in(revision.pk)
            )
        revision.fingerprint = _digest(lines)
        _remember(revision, fingerprint=revision.fingerprint)
    return revision.fingerprint


def _digest(lines: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for line in lines:
        digest.update(f"{line}\n".encode())
    return digest.hexdigest()


def summary_of(revision: Revision) -> dict[str, Any]:
    """Counts of its entries, and under "lengths" the [length, count] pairs of the usable ones."""
    screen(revision)
    if not revision.summary:
        groups = (
            revision.entries.values_list(
                Length("answer"), "flag", "is_rejected", "is_new", "is_changed"
            )
            .annotate(
                total=Count("*"),
                scored=Count("pk", filter=Q(score__gt=0)),
                clued=Count("pk", filter=Q(score__gt=0) & ~Q(clues="")),
            )
            .order_by()
        )
        counts = dict.fromkeys(
            ("total", "usable", "clued", "flagged", "rejected", "new", "changed"), 0
        )
        lengths: Counter[int] = Counter()
        for length, flag, rejected, new, changed, total, scored, clued in groups:
            marks = {
                "total": True,
                "flagged": flag,
                "rejected": rejected,
                "new": new,
                "changed": changed,
            }
            for name in filter(marks.get, marks):
                counts[name] += total
            if scored and not rejected and flag != Flag.ANSWER:
                counts["usable"] += scored
                counts["clued"] += clued
                lengths[length] += scored
        if revision.word_list.kind == ListKind.POEMS:
            counts["clued"] = counts["usable"]
            lengths = Counter(len(line) for p in poems_in(revision.pk) for line in p.playable)
        revision.summary = counts | {"lengths": sorted(map(list, lengths.items()))}
        _remember(revision, summary=revision.summary)
    return dict(revision.summary)


def _remember(revision: Revision, **worked_out: object) -> None:
    Revision.objects.filter(pk=revision.pk, version=revision.version).update(**worked_out)
