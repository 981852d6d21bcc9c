"""Words for what has just happened in a game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from play.adapters.terminal.commands import name_of
from play.rules.board import Board
from play.rules.state import Event

GOOD, BAD, HELPFUL = "green", "red", "yellow"


class Remark(NamedTuple):
    text: str
    style: str = ""


def narrate(events: Sequence[Event], board: Board) -> Iterator[Remark]:
    """Tell of one command's events. A whole entry takes one remark, and not one a cell."""
    if filled := [event for event in events if event["type"] == "cell_filled"]:
        yield _filled(filled, board)
    if missed := [event for event in events if event["type"] == "cell_missed"]:
        guesses = ", ".join(f"{event['value']} {_place(event)}" for event in missed)
        yield Remark(_("Not right: %(guesses)s") % {"guesses": guesses} + _points(missed), BAD)
    if undone := sum(len(event["cells"]) for event in events if event["type"] == "move_undone"):
        yield Remark(_("Cells put back as they were: %(count)d.") % {"count": undone})
    for event in events:
        yield from _one_by_one(event, board)


def source_of(line: Mapping[str, Any]) -> str:
    title = f"《{line['title']}》" if line.get("title") else ""
    return title + " ".join(line[part] for part in ("dynasty", "author") if line.get(part))


def _filled(events: Sequence[Event], board: Board) -> Remark:
    if board.rules == "classic":
        # Letters that were there already have no event, so the rest would spell nonsense.
        wrote = ngettext(
            "Wrote %(count)d new letter, at %(place)s.",
            "Wrote %(count)d new letters, from %(place)s.",
            len(events),
        )
        return Remark(wrote % {"count": len(events), "place": _place(events[0])})
    words = _("Right: %(text)s") % {"text": "".join(event["value"] for event in events)}
    words += _points(events)
    if streaks := [event["streak"] for event in events if event.get("combo")]:
        words += " " + _("Combo! %(count)d in a row.") % {"count": streaks[-1]}
    return Remark(words, GOOD)


def _one_by_one(event: Event, board: Board) -> Iterator[Remark]:
    cells = event.get("cells", ())
    match event["type"]:
        case "lines_completed":
            lines = pgettext("between facts", "; ").join(
                "".join(board.solution[cell] for cell in board.slots[line["slot"]].cells)
                + f" {source_of(line)}".rstrip()
                for line in event["lines"]
            )
            yield Remark(_("Finished: %(lines)s") % {"lines": lines} + _points([event]), GOOD)
        case "hint_given" if event["hint"]["step"] != "character":
            yield Remark(_hint(event["hint"], board), HELPFUL)
        case "cells_revealed":
            values = {"text": "".join(cell["value"] for cell in cells), "place": _place(cells[0])}
            shown = _("Revealed %(text)s at %(place)s.") % values
            yield Remark(shown + _points([event]), HELPFUL)
        case "cells_checked":
            if wrong := " ".join(_place(cell) for cell in cells if cell["mark"] == "wrong"):
                yield Remark(_("Wrong, and marked with !: %(places)s") % {"places": wrong}, BAD)
            else:
                yield Remark(_("Checked: those letters are right."), GOOD)
        case "cells_cleared":
            yield Remark(_("Cleared cells: %(count)d.") % {"count": len(cells)})


def _hint(hint: Mapping[str, Any], board: Board) -> str:
    values = {"place": _place(hint), "entry": name_of(board.slots[hint["slot"]])}
    if hint["step"] == "where":
        return _("Hint: look at %(place)s, in entry %(entry)s.") % values
    context = hint["context"]
    facts = [
        source_of(context),
        context.get("neighbour") and _("next to %(neighbour)s") % context,
        context.get("pinyin") and _("it is read %(pinyin)s") % context,
    ]
    values["facts"] = pgettext("between facts", "; ").join(filter(None, facts))
    return _("Hint for %(place)s: %(facts)s") % values


def _place(cell: Mapping[str, Any]) -> str:
    return f"({cell['row'] + 1},{cell['col'] + 1})"


def _points(events: Sequence[Event]) -> str:
    points = sum(event.get("points", 0) for event in events)
    return f" {points:+}" if points else ""
