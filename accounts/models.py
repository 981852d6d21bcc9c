from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAME_LENGTH = 24


class User(AbstractUser):
    """Someone who can sign in. What they play belongs to their Player."""


class Player(models.Model):
    """Someone who plays. Without a user they are a guest, known by their session alone."""

    user = models.OneToOneField(
        User, on_delete=models.CASCADE, null=True, blank=True, verbose_name=_("user")
    )
    name = models.CharField(pgettext_lazy("of a player", "name"), max_length=NAME_LENGTH)
    preferences = models.JSONField(_("preferences"), default=dict, blank=True)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name
