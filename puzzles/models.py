import hashlib
import string
from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from lexicon.models import STARTER_SLUGS
from lexicon.text.normalise import tidy
from mobiusxw.lib.refusal import Refusal
from puzzles.engine.subjects.subject import Subject
from puzzles.grid.document import Document, Entry
from puzzles.player_view import without_answers, without_clues

ID_LENGTH = 12
COMMENT_LENGTH = 500
NAME_LENGTH = 200


def random_id() -> str:
    """For a puzzle with no recipe. It looks like a recipe's hash, which is in base 32."""
    return get_random_string(ID_LENGTH, string.ascii_lowercase + "234567")


class Visibility(models.TextChoices):
    PRIVATE = "private", _("Private")  # its maker, and the members of their rooms
    LINK = "link", _("Shared by link")


class Puzzle(models.Model):
    """A stored document, and its recipe if it has one. Later edits to a list never change it."""

    id = models.CharField(_("ID"), primary_key=True, max_length=ID_LENGTH)
    recipe = models.JSONField(_("recipe"))  # empty if it has none
    params = models.JSONField(_("parameters"))  # the part of the recipe that puzzle JSON shows
    content = models.JSONField(_("content"))  # grid, slots, givens, difficulty
    lexicon = models.CharField(_("word list"), max_length=100)  # empty if a person set it
    # Who brought it or set it. A generated puzzle is nobody's, since anyone can ask for it.
    # `delete_puzzles_of` deletes it with them: a cascade would take groups' results too.
    maker = models.ForeignKey(
        Player, models.DO_NOTHING, null=True, editable=False, related_name="+"
    )
    visibility = models.CharField(
        _("visibility"),
        max_length=8,
        choices=Visibility,
        db_default=Visibility.LINK,
        default=Visibility.LINK,
    )
    kind = models.CharField(_("kind"), max_length=8)  # words, poems or idioms
    # Set while its list is unreviewed: then only this user and curators may see it.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("private to"),
    )
    # The draft that it is a version of.
    draft = models.ForeignKey(
        "Draft", models.SET_NULL, null=True, editable=False, related_name="versions"
    )
    # The latest version that was published in its place. Its own link leads there.
    replaced_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    reveals_allowed = models.BooleanField(_("reveals allowed"), default=True)
    # With reveals off, the ID of the one player who may see the key.
    key_holder = models.PositiveBigIntegerField(null=True, blank=True, editable=False)
    # Whether its list is closed on its account: a pupil who could read the list would have the key.
    closes_list = models.BooleanField(default=False, db_default=False, editable=False)
    # The clues that the recipe gave where a curator has since corrected them, by slot index.
    original_clues = models.JSONField(default=dict, blank=True, editable=False)
    taken_down = models.BooleanField(_("taken down"), default=False)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        # Every streak asks which puzzles have been taken down.
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(taken_down=True), name="puzzles_taken_down"
            ),
            models.Index(
                fields=["lexicon"], condition=models.Q(closes_list=True), name="puzzles_closing"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("play:puzzle", args=[self.id])

    def to_json(self) -> dict[str, Any]:
        """The whole puzzle, with its answers and its seed."""
        return {"id": self.id, "params": self.params, **self.content}

    @property
    def document(self) -> Document:
        return Document.from_json(self.to_json())

    @property
    def is_generated(self) -> bool:
        return bool(self.lexicon)

    @property
    def picked(self) -> Subject | None:
        """The poems that its maker chose for it, if they did."""
        subject = self.recipe.get("recipe", {}).get("subject", {})
        return Subject(**subject) if subject.get("kind") == "picked" else None

    @property
    def is_private(self) -> bool:
        return self.visibility == Visibility.PRIVATE

    def player_view(self, hidden: Collection[str] = ()) -> dict[str, Any]:
        """The clues of the `hidden` directions are empty."""
        view = without_answers(without_clues(self.document, hidden))
        if hidden:
            view["hidden_clues"] = sorted(hidden)
        if not self.reveals_allowed and self.lexicon not in STARTER_SLUGS:
            # A teacher's list is as good as the key, and its name leads to it.
            view["params"].pop("lexicon", None)
        return {**view, "kind": self.kind, "reveals_allowed": self.reveals_allowed}

    def slot_index(self, number: int, direction: str) -> int:
        for index, entry in enumerate(self.document.entries):
            if (entry.number, entry.direction) == (number, direction):
                return index
        message = gettext("This puzzle has no entry with that number and direction.")
        raise Refusal("bad parameter", f"number: {message}", 422)

    def original(self) -> Document:
        """The document as it was before any curator's correction."""
        return self.document.with_clues({int(at): c for at, c in self.original_clues.items()})

    def set_clue(self, index: int, clue: str) -> None:
        """The caller saves `content` and `original_clues`."""
        self.original_clues.setdefault(str(index), self.document.entries[index].clue)
        self.content = self.document.with_clues({index: clue}).content()

    def check_available(self) -> None:
        if self.taken_down:
            raise Refusal("taken down", gettext("A curator has taken this puzzle down."), 410)


def puzzles_closing(slug: str) -> models.QuerySet[Puzzle]:
    """The puzzles on whose account a list is closed. It is open if there are none."""
    return Puzzle.objects.filter(lexicon=slug, closes_list=True, taken_down=False)


class Draft(models.Model):
    """Work in the studio. Publishing it makes a puzzle, which later edits leave alone."""

    id = models.SlugField(primary_key=True, max_length=32, db_index=False)  # made by the browser
    maker = models.ForeignKey(Player, models.CASCADE, related_name="drafts")
    data = models.JSONField()  # a `Sketch`
    # Names the last save. The next must know it, or it would overwrite another tab's work.
    stamp = models.CharField(max_length=32)
    published = models.ForeignKey(Puzzle, models.SET_NULL, null=True, related_name="+")
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return str(self.data["title"]) or self.id

    def get_absolute_url(self) -> str:
        return reverse("puzzles:studio", query={"draft": self.id})


class Offer(models.Model):
    """A draft as it was when its setter offered it for the daily."""

    draft = models.OneToOneField(Draft, models.CASCADE, related_name="offer")
    puzzle = models.OneToOneField(Puzzle, models.CASCADE, related_name="+")
    date = models.DateField(_("date"), null=True)
    is_declined = models.BooleanField(_("declined"), default=False)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    class Meta:
        verbose_name = _("offer for the daily")
        verbose_name_plural = _("offers for the daily")

    def __str__(self) -> str:
        return self.puzzle.document.title or self.puzzle_id


class Listing(models.Model):
    """A line of a player's My puzzles."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="listings", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # for a puzzle that is nobody's
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="listed_once")]

    def __str__(self) -> str:
        return self.name or self.puzzle_id


class Correction(models.Model):
    """A curator's clue, which later puzzles get in place of the one that their recipe gives."""

    answer = models.CharField(max_length=50, db_index=True)
    original = models.TextField()
    clue = models.TextField()

    def __str__(self) -> str:
        return f"{self.answer}: {self.clue}"


class Series(models.TextChoices):
    WORDS = "words", _("Crossword")
    MINI = "mini", _("Mini")
    POEMS = "poems", _("Poems")


class Daily(models.Model):
    series = models.CharField(_("series"), max_length=8, choices=Series)
    date = models.DateField(_("date"))
    puzzle = models.OneToOneField(
        Puzzle, on_delete=models.PROTECT, related_name="daily", verbose_name=_("puzzle")
    )
    reroll = models.PositiveIntegerField(_("reroll"), default=0)
    featured_list = models.SlugField(_("themed list"), blank=True, db_index=False)
    # The ID of its written theme.
    theme = models.SlugField(pgettext_lazy("of a puzzle", "theme"), blank=True, db_index=False)

    class Meta:
        verbose_name = _("daily")
        verbose_name_plural = _("dailies")
        constraints = [models.UniqueConstraint(fields=["series", "date"], name="one_daily_a_day")]

    def __str__(self) -> str:
        return f"{self.get_series_display()} {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("play:dated_daily", args=[self.series, self.date])

    @property
    def log_name(self) -> str:
        """As in its address, because curators of either language read the log."""
        return f"{self.series}/{self.date}"


class OwnTheme(models.Model):
    """A theme that a curator has written. The shipped ones are files."""

    title = models.CharField(pgettext_lazy("of a puzzle", "title"), max_length=60, unique=True)
    kind = models.CharField(_("kind"), max_length=16)
    days = models.JSONField(_("weekdays"))
    entries = models.TextField(pgettext_lazy("of a theme", "entries"), max_length=4000)
    revealer = models.CharField(_("revealer"), max_length=200, blank=True)
    explanation = models.TextField(_("explanation"), max_length=400)

    class Meta:
        verbose_name = pgettext_lazy("of a puzzle", "theme")
        verbose_name_plural = pgettext_lazy("of a puzzle", "themes")

    def __str__(self) -> str:
        return self.title

    def to_json(self) -> dict[str, Any]:
        """As `Theme.read` takes it."""
        fields = ("title", "kind", "days", "revealer", "explanation")
        entries = [line for line in map(tidy, self.entries.splitlines()) if line]
        return {"id": f"own-{self.pk}", "entries": entries} | {f: getattr(self, f) for f in fields}


class Report(models.Model):
    """A player's complaint about one entry. It waits in the curators' queue until closed."""

    class About(models.TextChoices):
        CLUE = "clue", _("The clue")
        ANSWER = "answer", _("The answer")
        PUZZLE = "puzzle", _("The whole puzzle")

    puzzle = models.ForeignKey(
        Puzzle, models.CASCADE, related_name="reports", verbose_name=_("puzzle")
    )
    slot_index = models.PositiveSmallIntegerField()
    about = models.CharField(_("about"), max_length=6, choices=About)
    comment = models.CharField(_("comment"), max_length=COMMENT_LENGTH, blank=True)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)
    is_open = models.BooleanField(_("open"), default=True, db_index=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        direction = _("Across") if self.slot.direction == "across" else _("Down")
        return f"{self.puzzle_id} {self.slot.number} {direction}"

    @property
    def slot(self) -> Entry:
        return self.puzzle.document.entries[self.slot_index]


class ApiToken(models.Model):
    """Gives a program a higher rate and more time. Only its digest is kept."""

    # Known only to the request that issues it.
    secret = ""
    is_new = False

    name = models.CharField(_("issued to"), max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    is_active = models.BooleanField(_("active"), default=True, help_text=_("Untick to revoke it."))
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        # A token is 256 random bits, so a slow password hash would add nothing.
        return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
