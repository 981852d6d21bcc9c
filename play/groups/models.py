from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import NAME_LENGTH, Player
from play.codes import CODE_LENGTH, new_code
from puzzles.models import Puzzle

TITLE_LENGTH = 60
RETURN_CODE_LENGTH = 8


class Help(models.TextChoices):
    ALL = "all", _("All help")
    CHECKS = "checks", _("Checks only")
    NONE = "none", _("No help")


class Group(models.Model):
    class Kind(models.TextChoices):
        CLASS = "class", pgettext_lazy("of a group", "Class")
        FRIENDS = "friends", pgettext_lazy("of a group", "Friends")
        RACE = "race", pgettext_lazy("of a group", "Race")

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    # It still works for members, whose pages are open when the link is changed.
    former_code = models.CharField(max_length=CODE_LENGTH, blank=True, db_index=True)
    name = models.CharField(max_length=TITLE_LENGTH)
    kind = models.CharField(max_length=8, choices=Kind)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="own_groups")
    locked = models.BooleanField(default=False)
    shows_table = models.BooleanField(default=False)  # members see each other's results
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("groups:group", args=[self.code])


class GroupMember(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="places", db_index=False)
    name = models.CharField(max_length=NAME_LENGTH)
    folded_name = models.TextField()  # the same for names that look the same
    # From the owner, for taking this place on another device.
    return_code = models.CharField(max_length=RETURN_CODE_LENGTH, blank=True)
    return_by = models.DateTimeField(null=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "group"], name="one_place_a_player"),
            models.UniqueConstraint(fields=["group", "folded_name"], name="one_place_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def may_return(self) -> bool:
        return self.return_by is not None and timezone.now() < self.return_by


class Assignment(models.Model):
    """A puzzle that the owner has set."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="assignments", db_index=False)
    # If its maker deletes it, a private copy takes its place.
    source = models.ForeignKey(Puzzle, models.RESTRICT, related_name="+")
    # What members play: the source, or a private copy whose ID leads nobody to the key.
    puzzle = models.ForeignKey(Puzzle, models.RESTRICT, related_name="+")
    title = models.CharField(max_length=TITLE_LENGTH)
    help = models.CharField(max_length=8, choices=Help)
    is_race = models.BooleanField(default=False)
    opens_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "source"], name="set_once")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("groups:results", args=[self.group.code, self.pk])

    @property
    def is_open(self) -> bool:
        return self.opens_at <= timezone.now()


class Attempt(models.Model):
    """A member's one game of an assignment."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="attempts", db_index=False
    )
    member = models.ForeignKey(GroupMember, models.CASCADE, related_name="attempts")
    # A daily's one game counts in every group that sets it.
    game = models.ForeignKey("play.Game", models.CASCADE, related_name="attempts")
    # Once solved: the timer's time, or in a race the time since the start.
    milliseconds = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "member"], name="one_attempt_a_member")
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"
