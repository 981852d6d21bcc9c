"""Settings of the server that tests share. A real password hash costs as much as a short test."""

from mobiusxw.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
