from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete
from django.utils.translation import gettext_lazy as _


class LexiconConfig(AppConfig):
    name = "lexicon"
    verbose_name = _("Word lists")

    def ready(self) -> None:
        from lexicon.actions.uploading import forget_uploader

        pre_delete.connect(forget_uploader, sender=settings.AUTH_USER_MODEL)
