from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from play.codes import CODE_LENGTH
from play.codes import new_code as new_code  # the first migration looks for it here
from play.groups import models as group_models  # noqa: F401 (Django looks for models here)
from play.notebook import models as notebook_models  # noqa: F401 (Django looks for models here)
from play.results import models as result_models  # noqa: F401 (Django looks for models here)
from puzzles.models import Puzzle

CHAT_LENGTH = 500


class Game(models.Model):
    """One attempt at a puzzle. A solo game is a room of one."""

    class Mode(models.TextChoices):
        SOLO = "solo", _("solo")
        COOP = "coop", _("together")

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    puzzle = models.ForeignKey(Puzzle, on_delete=models.CASCADE, related_name="games")
    mode = models.CharField(max_length=4, choices=Mode)
    locked = models.BooleanField(default=False)
    next_game = models.OneToOneField(
        "self", on_delete=models.SET_NULL, null=True, related_name="previous_game"
    )
    created_at = models.DateTimeField(default=timezone.now)
    # Counts changes to the room, so that a process can tell that it has missed one.
    revision = models.PositiveIntegerField(default=0)
    # When someone last had the game open, in ms. A clock left running is stopped there.
    attended = models.BigIntegerField()
    # In a game for a group, the help that its owner allows. Empty in any other.
    group_help = models.CharField(max_length=8, blank=True, db_default="", default="")

    # The rest follows from the event log, and is kept here to be found quickly.
    seq = models.PositiveIntegerField(default=0)
    solved_at = models.DateTimeField(null=True)
    # In a game for a group: 1 or 0 for each cell that is not given, in reading order.
    filled = models.TextField(blank=True, db_default="", default="")

    def __str__(self) -> str:
        return f"game {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("play:game", args=[self.code])


class Member(models.Model):
    """A player's place in a game. It outlives their account, without their name."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(
        Player, on_delete=models.SET_NULL, null=True, related_name="memberships", db_index=False
    )
    seat = models.PositiveIntegerField()
    is_host = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    # The puzzle's own page does not resume this game: signing in brought one that was further on,
    # or someone else moved the room here.
    set_aside = models.BooleanField(default=False, db_default=False)
    # While the room's clues are split, the direction whose clues are theirs.
    side = models.CharField(max_length=6, blank=True, db_default="", default="")
    time_zone = models.CharField(max_length=64, default=timezone.get_current_timezone_name)
    # None while the seat is only kept for them: their room has moved on, and they have not looked.
    joined_at = models.DateTimeField(default=timezone.now, null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_member_a_seat"),
            models.UniqueConstraint(fields=["player", "game"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return f"{self.handle} of game {self.game_id}"

    @property
    def handle(self) -> str:
        """How events name this member. It says nothing of who they are."""
        return f"p{self.seat}"


class Event(models.Model):
    """One numbered entry of a game's log, as it is sent to players."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    # On the first event of each move, so that the move is known when it is sent again.
    move_key = models.CharField(max_length=96, null=True)  # noqa: DJ001 (NULLs never collide)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["move_key"], name="a_move_applies_once")]

    def __str__(self) -> str:
        return f"event {self.seq} of game {self.game_id}"


class Checkpoint(models.Model):
    """A game's state at some event. Kept in the game's row, it would be rewritten by every move."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="+")
    data = models.JSONField()

    def __str__(self) -> str:
        return f"checkpoint of game {self.game_id}"


class IdleMove(models.Model):
    """A move that changed nothing. Sent again later, it must not change anything then."""

    move_key = models.CharField(max_length=96, primary_key=True)
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField()
    rejected_as = models.CharField(max_length=24, blank=True, default="")

    def __str__(self) -> str:
        return self.move_key


class ChatLine(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="chat")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+", db_index=False)
    message_id = models.CharField(max_length=64)
    text = models.CharField(max_length=CHAT_LENGTH)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "message_id"], name="a_line_is_said_once")
        ]

    def __str__(self) -> str:
        return f"chat line {self.pk}"
