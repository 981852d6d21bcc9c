"""Saving a draft, and the puzzles that are made from it."""

from collections.abc import Collection
from datetime import date

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from lexicon.actions.decisions import Act, log_decision
from lexicon.users import Requester
from mobiusxw.lib.rates import within_hourly_rate
from mobiusxw.lib.refusal import Refusal
from puzzles.dailies.actions import schedule_puzzle
from puzzles.grid.document import Document
from puzzles.making.actions import count_puzzle
from puzzles.models import Daily, Draft, Listing, Offer, Puzzle, Visibility
from puzzles.own.actions import (
    check_not_blocked,
    delete_puzzles,
    new_puzzle,
    set_visibility,
    with_earlier_versions,
)
from puzzles.studio.sketch import Sketch

# What fits a phone.
LARGEST_DAILY = 15


def find_draft(draft_id: str, player: Player | None, lock: bool = False) -> Draft:
    drafts = Draft.objects.select_for_update() if lock else Draft.objects.all()
    if draft := drafts.filter(pk=draft_id, maker=player).first():
        return draft
    raise Refusal("not found", _("There is no such draft, or it is not yours."), 404)


@transaction.atomic
def save_draft(
    draft_id: str, player: Player, sketch: Sketch, stamp: str, known: Collection[str]
) -> Draft:
    """`known` are the stamps of the saves that this one follows from."""
    fields = {"maker": player, "data": sketch.model_dump(), "stamp": stamp}
    if Draft.objects.get_or_create(fields, pk=draft_id)[1] and not within_hourly_rate(
        "drafts", player.pk, settings.PUZZLES_PER_HOUR
    ):
        raise Refusal("too many puzzles", _("You have made many puzzles. Try again later."), 429)
    draft = find_draft(draft_id, player, lock=True)
    if draft.stamp not in (stamp, *known) and draft.data != fields["data"]:
        raise Refusal("changed elsewhere", _("This draft was changed somewhere else."), 409)
    draft.data, draft.stamp = fields["data"], stamp
    draft.save()
    return draft


@transaction.atomic
def make_trial(draft: Draft) -> Puzzle:
    """A private puzzle to test-solve, print or export. It may lack clues."""
    document = Sketch.model_validate(draft.data).document()
    trials = _unpublished(draft).exclude(pk__in=Offer.objects.filter(draft=draft).values("puzzle"))
    if same := trials.filter(
        params=document.params(), content=document.content(), taken_down=False
    ).first():
        return same
    delete_puzzles(trials.filter(games=None))
    return _new_version(draft, document, Visibility.PRIVATE)


@transaction.atomic
def publish(draft: Draft) -> Puzzle:
    """A changed grid is a new puzzle, so that games of the old one go on. Old links lead to it."""
    document, earlier = _finished(draft), draft.published
    if earlier:
        earlier.check_available()
    if earlier and _grid_of(earlier.document) == _grid_of(document):
        earlier.content = document.content()
        earlier.save(update_fields=["content"])
        set_visibility(earlier, Visibility.LINK)
        return earlier
    draft.published = _new_version(draft, document, Visibility.LINK)
    draft.save(update_fields=["published"])
    if earlier:
        with_earlier_versions(earlier).update(
            replaced_by=draft.published, visibility=Visibility.LINK
        )
        Listing.objects.filter(puzzle=earlier).delete()
    Listing.objects.create(player=draft.maker, puzzle=draft.published)
    return draft.published


@transaction.atomic
def offer(draft: Draft) -> None:
    document = _finished(draft)
    white, surface = document.letters(), document.surface
    if not document.author:
        raise Refusal("unfinished", _("Give the setter’s name, so that the page can credit you."))
    if max(document.width, document.height) > LARGEST_DAILY or not surface.goes_round(
        white, "across"
    ):
        message = _("A daily goes round, and has at most %(most)d cells a side.")
        raise Refusal("unsuitable", message % {"most": LARGEST_DAILY})
    if Offer.objects.filter(draft=draft).exclude(date=None).exists():
        raise Refusal("scheduled", _("A curator has already given this puzzle a date."), 409)
    Offer.objects.filter(draft=draft).delete()
    Offer.objects.create(draft=draft, puzzle=_new_version(draft, document, Visibility.PRIVATE))


@transaction.atomic
def accept_offer(offer_id: int, day: date, by: Requester) -> Daily:
    """The daily is a copy that belongs to nobody, so that it outlasts its setter's account."""
    accepted = Offer.objects.select_for_update().get(pk=offer_id)
    if accepted.date:
        raise Refusal("scheduled", _("A curator has already given this puzzle a date."), 409)
    accepted.puzzle.check_available()
    check_not_blocked(document := accepted.puzzle.document)
    daily = schedule_puzzle(new_puzzle(document, None, Visibility.LINK), day)
    accepted.date, accepted.is_declined = day, False
    accepted.save()
    log_decision(by, Act.REMAKE_DAILY, f"{daily.log_name} {accepted}")
    return daily


def decline_offer(offer_id: int) -> None:
    Offer.objects.filter(pk=offer_id, date=None).update(is_declined=True)


@transaction.atomic
def delete_draft(draft: Draft) -> None:
    """What it has published stays."""
    delete_puzzles(_unpublished(draft))
    draft.delete()


def _unpublished(draft: Draft) -> QuerySet[Puzzle]:
    return draft.versions.filter(replaced_by=None).exclude(pk=draft.published_id)


def _grid_of(document: Document) -> tuple[object, ...]:
    return document.topology, document.grid, document.rebus


def _finished(draft: Draft) -> Document:
    sketch = Sketch.model_validate(draft.data)
    document = sketch.document()
    if not all(entry.clue for entry in document.entries):
        raise Refusal("unfinished", _("Give every entry a clue first."))
    if stale := next(filter(sketch.has_stale_clue, document.entries), None):
        message = _("The clue for %(answer)s was written for another answer. Change it or keep it.")
        raise Refusal("unfinished", message % {"answer": stale.answer})
    check_not_blocked(document)
    return document


def _new_version(draft: Draft, document: Document, visibility: Visibility) -> Puzzle:
    count_puzzle(f"player:{draft.maker_id}")
    return new_puzzle(document, draft.maker, visibility, draft)
