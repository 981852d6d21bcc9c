"""Storing, sharing, renaming and deleting a player's puzzles."""

import secrets
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from lexicon.blocking import current_block_list
from lexicon.limits import capped
from lexicon.text.normalise import tidy
from lexicon.text.problems import Unreadable
from mobiusxw.lib.rates import within_hourly_rate
from mobiusxw.lib.refusal import Refusal
from puzzles.formats.errors import MAX_BYTES, FormatError, check_bytes, refusal
from puzzles.formats.reading import read_puzzle
from puzzles.grid.document import Document
from puzzles.making import pool
from puzzles.making.storing import PAGE_PATIENCE
from puzzles.models import NAME_LENGTH, Draft, Listing, Puzzle, Visibility, random_id
from puzzles.signals import puzzle_deleting


def read_file(data: bytes) -> Document:
    """Raises FormatError. The caps on memory and time hold only in a process's main thread."""
    try:
        with capped(len(data)):
            return read_puzzle(data)
    except Unreadable:
        raise refusal("too costly") from None


def read_upload(file: "UploadedFile[bytes] | None", player: Player) -> Document:
    if file is None:
        raise Refusal("bad parameter", "file: " + _("Choose a crossword file."), 422)
    count_upload(player)
    try:
        check_bytes(data := file.read(MAX_BYTES + 1))
        with pool.places.take(PAGE_PATIENCE):
            return pool.run(read_file, data)
    except FormatError as error:
        status = 413 if error.reason == "too large" else 400
        raise Refusal(error.reason, error.message.render(_), status) from error


def count_upload(player: Player) -> None:
    if not within_hourly_rate("uploads", player.pk, settings.PUZZLE_UPLOADS_PER_HOUR):
        raise Refusal("too many uploads", _("You have sent many files. Try again later."), 429)


@transaction.atomic
def store_document(document: Document, maker: Player | None) -> Puzzle:
    """It is private to its maker, who gets the one that they have if they bring it again."""
    fields = {"maker": maker, "params": document.params(), "content": document.content()}
    same = Puzzle.objects.filter(draft=None, replaced_by=None, **fields)
    if maker and (known := same.order_by("pk").first()):
        known.check_available()
        return known
    puzzle = new_puzzle(document, maker, Visibility.PRIVATE if maker else Visibility.LINK)
    if maker:
        Listing.objects.create(player=maker, puzzle=puzzle)
    return puzzle


def new_puzzle(
    document: Document, maker: Player | None, visibility: Visibility, draft: Draft | None = None
) -> Puzzle:
    return Puzzle.objects.create(
        id=random_id(),
        recipe={},
        params=document.params(),
        content=document.content(),
        kind="words",
        maker=maker,
        visibility=visibility,
        draft=draft,
    )


def with_earlier_versions(puzzle: Puzzle) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(Q(pk=puzzle.pk) | Q(replaced_by=puzzle))


def check_not_blocked(document: Document) -> None:
    block_list = current_block_list()[0]
    texts = (document.title, document.author, document.copyright, document.notes)
    labels = (*document.labels().values(), *(entry.label for entry in document.entries))
    if any(map(block_list.blocks, (*texts, *document.about.values(), *labels))):
        message = _("It cannot be shared: its title, author or notes have a blocked word.")
        raise Refusal("blocked", message)
    unclued = (
        "".join(document.readings(cell)[0] for cell in run.cells) for run in document.unclued
    )
    if any(map(block_list.blocks_answer, unclued)):
        raise Refusal("blocked", _("It cannot be shared: an entry with no clue is a blocked word."))
    for entry in document.entries:
        if block_list.blocks_answer(entry.written) or block_list.blocks(entry.full_clue):
            name = f"{entry.number} {_('Across') if entry.direction == 'across' else _('Down')}"
            message = _("It cannot be shared: the answer or clue of %(entry)s has a blocked word.")
            raise Refusal("blocked", message % {"entry": name})


def set_visibility(puzzle: Puzzle, visibility: Visibility) -> None:
    if visibility is not Visibility.PRIVATE:
        check_not_blocked(puzzle.document)
    with_earlier_versions(puzzle).update(visibility=visibility)


@transaction.atomic
def rename(listing: Listing, name: str) -> None:
    if not 0 < len(name := tidy(name)) <= NAME_LENGTH:
        message = _("A title needs from 1 to %(limit)d characters.") % {"limit": NAME_LENGTH}
        raise Refusal("bad title", message)
    puzzle = Puzzle.objects.select_for_update().get(pk=listing.puzzle_id)
    if puzzle.maker_id != listing.player_id:
        listing.name = name
        listing.save(update_fields=["name"])
        return
    document = replace(puzzle.document, title=name)
    if not puzzle.is_private:
        check_not_blocked(document)
    puzzle.content = document.content()
    puzzle.save(update_fields=["content"])
    # Publishing again would bring the old title back. The new stamp tells an open studio.
    for draft in Draft.objects.select_for_update().filter(published=puzzle):
        draft.data, draft.stamp = draft.data | {"title": name}, secrets.token_hex(8)
        draft.save()


def delete(listing: Listing) -> None:
    """A generated puzzle is nobody's, so it only leaves the list."""
    if listing.puzzle.maker_id == listing.player_id:
        delete_puzzles(with_earlier_versions(listing.puzzle))
    else:
        listing.delete()


@transaction.atomic
def delete_puzzles(puzzles: QuerySet[Puzzle]) -> None:
    """Their games go too, but for those of a group."""
    for puzzle in puzzles.order_by("pk"):
        puzzle_deleting.send(Puzzle, puzzle=puzzle)
        puzzle.delete()


def delete_puzzles_of(instance: Player, **signal: Any) -> None:
    """After the player, whose own groups are then gone and keep no copies."""
    delete_puzzles(Puzzle.objects.filter(maker=instance))


def merge_puzzles(guest: Player, player: Player, **signal: Any) -> None:
    Puzzle.objects.filter(maker=guest).update(maker=player)
    guest.drafts.update(maker=player)
    guest.listings.exclude(puzzle__in=player.listings.values("puzzle")).update(player=player)


def export_puzzles(player: Player, **signal: Any) -> dict[str, Any]:
    listings = player.listings.select_related("puzzle").order_by("pk")
    return {
        "drafts": list(player.drafts.order_by("updated_at").values("id", "data", "updated_at")),
        "puzzles": [
            {"id": each.puzzle_id, "name": each.name, "created_at": each.created_at}
            | (each.puzzle.to_json() if each.puzzle.maker_id == player.pk else {})
            for each in listings
        ],
    }
