"""How each member did on each puzzle, for the results page and the spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from lexicon.text.exporting import as_csv
from lexicon.text.normalise import guard
from play import log
from play.groups.live import STATES, state_of
from play.groups.models import Assignment, Attempt, GroupMember
from play.groups.viewers import Viewer
from play.results.durations import clock_time
from play.rules.board import Board
from play.rules.state import State


class Outcome(NamedTuple):
    member: GroupMember
    state: str = "new"
    milliseconds: int | None = None
    percent_right: int | None = None  # None where it would give answers away
    checks: int = 0
    reveals: int = 0
    hints: int = 0  # and trays
    misses: int = 0  # wrong characters that a board refused as they were typed

    @property
    def label(self) -> str:
        return str(STATES[self.state])

    @property
    def time(self) -> str:
        return "" if self.milliseconds is None else clock_time(self.milliseconds)


def outcomes_of(viewer: Viewer, assignment: Assignment) -> list[Outcome]:
    board, is_marker = log.board_of(assignment.puzzle), viewer.is_marker(assignment)
    shown = viewer.members_shown(assignment)
    begun = assignment.attempts.filter(member__in=shown).select_related("game")
    attempts = {each.member_id: each for each in begun}
    games = log.open_games((each.game for each in begun), board)
    outcomes = []
    for member in shown:
        # The share right of one's own unfinished grid would be a check that nobody counts.
        with_share = viewer.sees_answers(assignment) if member == viewer.member else is_marker
        if attempt := attempts.get(member.pk):
            outcomes.append(_outcome(member, attempt, games[attempt.game_id], with_share))
        else:
            outcomes.append(Outcome(member, percent_right=0))
    return outcomes


def _outcome(
    member: GroupMember, attempt: Attempt, live: log.LiveGame, with_share: bool
) -> Outcome:
    game, board, state = attempt.game, live.board, live.state
    return Outcome(
        member,
        state_of(attempt.assignment, True, game.solved_at),
        state.elapsed_at(game.attended) if attempt.milliseconds is None else attempt.milliseconds,
        _percent_right(board, state) if with_share or state.solved else None,
        state.checks,
        state.reveals,
        state.hints + len(state.trays),
        state.misses,
    )


def _percent_right(board: Board, state: State) -> int:
    """Of the cells to fill. One that was revealed is not the member's own work."""
    right = sum(
        square.mark not in ("given", "revealed")
        and (state.solved or board.is_right(cell, square.value))
        for cell, square in state.squares.items()
    )
    return 100 * right // max(1, len(board.solution) - len(board.givens))


def results_csv(owner: Viewer) -> bytes:
    header = (
        *(_("Member"), _("Puzzle"), _("Puzzle ID"), _("State"), _("Seconds")),
        *(_("Percent right"), _("Checks"), _("Letters revealed"), _("Hints"), _("Wrong tries")),
    )
    return as_csv(header, _rows(owner))


def _rows(owner: Viewer) -> Iterator[tuple[object, ...]]:
    for assignment in owner.group.assignments.order_by("pk"):
        # The source's ID leads to its key.
        puzzle_id = assignment.source_id if owner.is_marker(assignment) else ""
        for each in outcomes_of(owner, assignment):
            seconds = None if each.milliseconds is None else each.milliseconds // 1000
            yield (
                *(guard(each.member.name), guard(assignment.title), puzzle_id, each.label),
                *(seconds, each.percent_right, each.checks, each.reveals, each.hints),
                each.misses,
            )
