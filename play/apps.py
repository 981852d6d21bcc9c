from django.apps import AppConfig
from django.conf import settings


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from play import receivers  # noqa: F401

        if settings.REDIS_URL:
            from play.adapters.relay import relay

            relay.attach()
