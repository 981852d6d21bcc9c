"""Setting puzzles for a group, and beginning them."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import one_line
from accounts.visitors import Visitor
from lexicon.blocking import mask
from lexicon.models import WordList
from mobiusxw.lib.refusal import Refusal
from play import log
from play.actions.games import new_game, own_games
from play.actions.moves import note_filled
from play.groups.copies import store_copy
from play.groups.members import checked_title, lock_row
from play.groups.models import TITLE_LENGTH, Assignment, Attempt, Group, GroupMember, Help
from play.models import Game, Member
from puzzles.access import check_may_begin, daily_of, may_close_list, may_see
from puzzles.models import Puzzle
from puzzles.own.actions import check_not_blocked
from puzzles.wording import title_of

PUZZLES_PER_GROUP = 500


@dataclass(frozen=True)
class Terms:
    title: str = ""
    help: str = Help.ALL
    opens_at: datetime | None = None
    due_at: datetime | None = None
    is_race: bool = False


@transaction.atomic
def set_puzzle(group: Group, owner: Visitor, source: Puzzle, terms: Terms) -> Assignment:
    """Setting the same puzzle again changes its title and times."""
    if daily_of(source) and (terms.help != Help.ALL or terms.opens_at or terms.is_race):
        message = _("A daily is open to everyone, so it cannot be hidden or set without help.")
        raise Refusal("public", message)
    help = Help.NONE if terms.help == Help.ALL and not source.reveals_allowed else terms.help
    assignment = lock_row(group).assignments.filter(source=source).first()
    if assignment is None:
        _check_may_set(owner, source)
        assignment = _new_assignment(group, owner, source, help, terms.is_race)
    elif (assignment.help, assignment.is_race) != (help, terms.is_race):
        message = _("This puzzle is already set with other rules. Remove it to set it anew.")
        raise Refusal("already set", message, 409)
    elif assignment.is_race:
        return assignment  # its times are counted from its start
    if terms.title:
        assignment.title = checked_title(terms.title)
    assignment.opens_at = terms.opens_at or min(assignment.opens_at, timezone.now())
    assignment.due_at = terms.due_at
    if terms.due_at and terms.due_at <= assignment.opens_at:
        raise Refusal("bad times", _("The due time must come after the opening time."))
    assignment.save()
    if daily_of(source):
        _count_own_games(assignment, group.members.all())
    return assignment


def is_exposed(assignment: Assignment) -> bool:
    """Whether a member who has the source's link gets more from it, signed out, than is allowed."""
    source = assignment.source
    gives_more = assignment.puzzle_id != source.pk or not assignment.is_open
    return gives_more and may_see(Visitor(), "grid", source)


def _check_may_set(owner: Visitor, source: Puzzle) -> None:
    assert owner.player
    if daily_of(source):
        return
    # Results tell the owner what is right, and a puzzle that was lent may not be passed on.
    check_may_begin(owner.player, source, with_others=False)
    if source.owner_id not in (None, owner.player.user_id) or not may_see(owner, "key", source):
        raise Refusal("not yours", _("Only the maker of this puzzle can set it for a group."), 403)
    if source.is_private or source.owner_id is not None:
        check_not_blocked(source.document)


def _new_assignment(
    group: Group, owner: Visitor, source: Puzzle, help: str, is_race: bool
) -> Assignment:
    if (count := group.assignments.count()) >= PUZZLES_PER_GROUP:
        message = _("A group holds %(limit)d puzzles. Remove an old one first.")
        raise Refusal("too many puzzles", message % {"limit": PUZZLES_PER_GROUP}, 403)
    numbered = (_("Race %(number)d") if is_race else _("Puzzle %(number)d")) % {"number": count + 1}
    title = mask(name_of(source, group.owner))[:TITLE_LENGTH]
    if group.assignments.filter(title=title).exists():
        title = f"{title[: TITLE_LENGTH - 6]} ({count + 1})"
    needs_copy = is_race or (help != Help.ALL and source.reveals_allowed)
    return Assignment(
        group=group,
        source=source,
        puzzle=_copy_without_reveals(source, owner, is_race) if needs_copy else source,
        title=title or numbered,
        help=help,
        is_race=is_race,
        opens_at=timezone.now(),
    )


def name_of(puzzle: Puzzle, player: Player) -> str:
    """Empty if it has none. The name of its list would lead pupils to the answers."""
    listed = player.listings.filter(puzzle=puzzle).values_list("name", flat=True).first()
    return one_line(listed or title_of(puzzle.document) or str(daily_of(puzzle) or ""))


def _copy_without_reveals(source: Puzzle, owner: Visitor, is_race: bool) -> Puzzle:
    """The source's ID would give its key to a member who signs out."""
    assert owner.player
    has_list = WordList.objects.filter(slug=source.lexicon).exists()
    return store_copy(
        source,
        reveals_allowed=False,
        key_holder=None if is_race else owner.player.pk,
        closes_list=has_list and not is_race and may_close_list(source.lexicon, owner.user),
    )


@transaction.atomic
def begin(assignment: Assignment, member: GroupMember, waited: int = 0) -> Game:
    """The member's game, which is made on their first asking."""
    if not assignment.is_open:
        raise Refusal("not open", _("This puzzle has not opened yet."), 403)
    assignment.puzzle.check_available()
    # Two tabs that ask at once must get the same game.
    GroupMember.objects.select_for_update(no_key=True).get(pk=member.pk)
    if daily_of(assignment.puzzle):
        _count_own_games(assignment, GroupMember.objects.filter(pk=member.pk))
    if attempt := member.attempts.filter(assignment=assignment).first():
        return attempt.game
    game = new_game(member.player, assignment.puzzle, Game.Mode.SOLO, waited, assignment.help)
    Member.objects.create(game=game, player=member.player, seat=1, is_host=True)
    Attempt.objects.create(assignment=assignment, member=member, game=game)
    return game


def _count_own_games(assignment: Assignment, members: QuerySet[GroupMember]) -> None:
    """A second game of a daily would hide the first, and would not be ranked."""
    uncounted = dict(members.exclude(attempts__assignment=assignment).values_list("player", "pk"))
    own = own_games(uncounted, assignment.puzzle, Game.Mode.SOLO)
    latest = dict(own.values_list("members__player", "pk"))
    if not latest:
        return
    games = Game.objects.filter(pk__in=latest.values()).order_by("pk")
    # The lock waits for a move that is being stored.
    opened = log.open_games(games.select_for_update(no_key=True), log.board_of(assignment.puzzle))
    games.update(group_help=assignment.help)
    note_filled(list(opened.values()))
    times = {pk: live.state.elapsed for pk, live in opened.items() if live.state.solved}
    attempts = (
        Attempt(
            assignment=assignment,
            member_id=uncounted[player],
            game_id=game,
            milliseconds=times.get(game),
        )
        for player, game in latest.items()
    )
    Attempt.objects.bulk_create(attempts, ignore_conflicts=True)


def begin_if_set(player: Player, puzzle: Puzzle, waited: int) -> Game | None:
    """A member who comes to a set puzzle by its own link is still playing for the group."""
    found = open_to(player.pk, puzzle).order_by("pk")
    assignments = found if daily_of(puzzle) else found.reverse()[:1]
    games = [begin(each, player.places.get(group=each.group_id), waited) for each in assignments]
    return games[-1] if games else None


def open_to(player_id: int, puzzle: Puzzle) -> QuerySet[Assignment]:
    now = timezone.now()
    return Assignment.objects.filter(
        puzzle=puzzle, group__members__player=player_id, opens_at__lte=now
    )


def withholding_from(player_id: int, source: Puzzle) -> QuerySet[Assignment]:
    """Those that have not opened, or whose copy the player has yet to solve."""
    solved = Attempt.objects.filter(
        assignment=OuterRef("pk"), member__player=player_id, milliseconds__isnull=False
    )
    theirs = Assignment.objects.filter(source=source, group__members__player=player_id)
    is_copied = ~Q(puzzle=F("source"))
    return theirs.exclude(group__owner=player_id).filter(
        Q(opens_at__gt=timezone.now()) | (is_copied & ~Exists(solved))
    )
