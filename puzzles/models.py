from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lexicon.refusal import Refusal
from puzzles.player_view import without_answers

ID_LENGTH = 12


class Puzzle(models.Model):
    """A recipe and the grid that it gave. Later edits to a list never change it."""

    id = models.CharField(_("ID"), primary_key=True, max_length=ID_LENGTH)
    recipe = models.JSONField(_("recipe"))
    params = models.JSONField(_("parameters"))  # the part of the recipe that puzzle JSON shows
    content = models.JSONField(_("content"))  # grid, slots, givens, difficulty
    lexicon = models.CharField(_("word list"), max_length=100)
    kind = models.CharField(_("kind"), max_length=8)  # words, poems or idioms
    # Set while its list is unreviewed: then only this user may see it.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("private to"),
    )
    reveals_allowed = models.BooleanField(_("reveals allowed"), default=True)
    taken_down = models.BooleanField(_("taken down"), default=False)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("play:puzzle", args=[self.id])

    def to_json(self) -> dict[str, Any]:
        """The whole puzzle, with its answers and its seed."""
        return {"id": self.id, "params": self.params, **self.content}

    def player_view(self) -> dict[str, Any]:
        view = without_answers(self.to_json())
        return {**view, "kind": self.kind, "reveals_allowed": self.reveals_allowed}

    def check_available(self) -> None:
        if self.taken_down:
            raise Refusal("taken down", gettext("A curator has taken this puzzle down."), 410)


class Series(models.TextChoices):
    WORDS = "words", _("Crossword")
    POEMS = "poems", _("Poems")


class Daily(models.Model):
    series = models.CharField(_("series"), max_length=8, choices=Series)
    date = models.DateField(_("date"))
    puzzle = models.OneToOneField(
        Puzzle, on_delete=models.PROTECT, related_name="daily", verbose_name=_("puzzle")
    )
    reroll = models.PositiveIntegerField(_("reroll"), default=0)

    class Meta:
        verbose_name = _("daily")
        verbose_name_plural = _("dailies")
        constraints = [models.UniqueConstraint(fields=["series", "date"], name="one_daily_a_day")]

    def __str__(self) -> str:
        return f"{self.series} {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("play:dated_daily", args=[self.series, self.date])
