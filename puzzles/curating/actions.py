"""Players' reports, and what a curator may do to a puzzle that is out. Decisions are logged."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from lexicon.actions.decisions import Act, log_decision
from lexicon.blocking import is_blocked
from lexicon.text.normalise import tidy
from lexicon.users import Requester
from mobiusxw.lib.refusal import Refusal
from puzzles.curating.corrections import record_correction
from puzzles.models import COMMENT_LENGTH, Puzzle, Report
from puzzles.signals import puzzle_put_back, puzzle_taken_down

CLUE_LENGTH = 500


def report(puzzle: Puzzle, number: int, direction: str, about: str, comment: str) -> Report:
    """File a report. One that repeats an open report adds nothing to the queue."""
    fields = {
        "slot_index": puzzle.slot_index(number, direction),
        "about": about,
        "comment": tidy(comment)[:COMMENT_LENGTH],
        "is_open": True,
    }
    return puzzle.reports.filter(**fields).first() or puzzle.reports.create(**fields)


@transaction.atomic
def close_reports(reports: QuerySet[Report], by: Requester) -> None:
    for open_report in reports.filter(is_open=True).select_related("puzzle"):
        if Report.objects.filter(pk=open_report.pk, is_open=True).update(is_open=False):
            entry = _entry_name(open_report.puzzle, open_report.slot_index)
            log_decision(by, Act.CLOSE_REPORT, f"{entry}: {open_report.comment}")


@transaction.atomic
def correct_clue(puzzle_id: str, slot_index: int, clue: str, by: Requester) -> None:
    puzzle = Puzzle.objects.select_for_update().get(pk=puzzle_id)
    slot, clue = puzzle.document.entries[slot_index], tidy(clue)
    if not 0 < len(clue) <= CLUE_LENGTH:
        message = _("A clue needs from 1 to %(limit)d characters.") % {"limit": CLUE_LENGTH}
        raise Refusal("bad clue", message)
    if is_blocked(clue):
        raise Refusal("bad clue", _("That clue has a word that is on the block list."))
    if clue == slot.clue:
        return
    change = f"{_entry_name(puzzle, slot_index)}: {slot.clue} → {clue}"
    puzzle.set_clue(slot_index, clue)
    puzzle.save(update_fields=["content", "original_clues"])
    if puzzle.is_generated:
        record_correction(slot.answer, puzzle.original().entries[slot_index].clue, clue)
    log_decision(by, Act.CORRECT_CLUE, change)
    close_reports(puzzle.reports.filter(slot_index=slot_index, about=Report.About.CLUE), by)


@transaction.atomic
def take_down(puzzle: Puzzle, by: Requester, reason: str) -> None:
    """Nobody can open it any more. Its games and its date stay, and with them every streak."""
    if not (reason := tidy(reason)[:COMMENT_LENGTH]):
        raise Refusal("no reason", _("Give a reason for the log."))
    if not Puzzle.objects.filter(pk=puzzle.pk, taken_down=False).update(taken_down=True):
        return
    log_decision(by, Act.TAKE_DOWN, f"{puzzle}: {reason}")
    close_reports(puzzle.reports.all(), by)
    transaction.on_commit(lambda: puzzle_taken_down.send(Puzzle, puzzle=puzzle))


@transaction.atomic
def put_back(puzzle: Puzzle, by: Requester) -> None:
    if Puzzle.objects.filter(pk=puzzle.pk, taken_down=True).update(taken_down=False):
        log_decision(by, Act.PUT_BACK, puzzle.pk)
        puzzle_put_back.send(Puzzle, puzzle=puzzle)


def _entry_name(puzzle: Puzzle, slot_index: int) -> str:
    """In no language, because curators of either one read the log."""
    return f"{puzzle} {puzzle.document.entries[slot_index].answer}"
