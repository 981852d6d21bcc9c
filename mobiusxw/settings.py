"""Settings come from the environment, or from `.env` in the working directory."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ

from mobiusxw import environment

# Lets annotations such as ModelAdmin[WordList] run.
django_stubs_ext.monkeypatch()

env = environ.Env()
if Path(".env").is_file():
    env.read_env(".env")

PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = PACKAGE_DIR.parent
DATA_DIR = environment.data_directory(env.str("MOBIUSXW_DATA_DIR", default=""))

DEBUG = env.bool("DEBUG", default=False)
SECRET_KEY = env.str("SECRET_KEY", default="") or environment.stored_secret_key(DATA_DIR)
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
# Where invitations point when the page's own address would not work for a friend.
PUBLIC_ORIGIN = env.str("MOBIUSXW_PUBLIC_ORIGIN", default="").rstrip("/")

OWN_APPS = ["mobiusxw", "play", "puzzles", "accounts", "lexicon"]
INSTALLED_APPS = [
    *OWN_APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "ninja",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "mobiusxw.middleware.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "mobiusxw.api.ApiErrorMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.VisitorMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "mobiusxw.middleware.RefusalPageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "mobiusxw.urls"
ASGI_APPLICATION = "mobiusxw.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else BASE_DIR / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.visitor",
            ],
        },
    },
]

DATABASES = {"default": environment.database(env.str("DATABASE_URL", default=""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", default="")
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
    # The other Redis layer silently drops messages past its capacity, and expires live members.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60

AUTHENTICATION_BACKENDS = [
    "accounts.backends.ThrottleBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# By the pair, so that neither a classmate nor a stranger elsewhere can lock anyone out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = env.int("MOBIUSXW_SIGN_IN_TRIES", default=5)
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_ENABLE_RETRY_AFTER_HEADER = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

EMAIL_URL = env.str("EMAIL_URL", default="")
if EMAIL_URL:
    vars().update(env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", default="mobiusxw@localhost")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = env.str("TIME_ZONE", default="UTC")

STATIC_VERSION = environment.static_version(BASE_DIR / app / "static" for app in OWN_APPS)
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}
SERVESTATIC_USE_STATIC_ROOT = not DEBUG
SERVESTATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60

# Rates are set far above what people do; a whole class may share one address.
NEW_GUESTS_PER_HOUR = env.int("MOBIUSXW_NEW_GUESTS_PER_HOUR", default=600)
UNAPPROVED_LISTS_PER_USER = env.int("MOBIUSXW_UNAPPROVED_LISTS_PER_USER", default=30)
NEW_GAMES_PER_HOUR = env.int("MOBIUSXW_NEW_GAMES_PER_HOUR", default=300)
MOVES_PER_SECOND = env.int("MOBIUSXW_MOVES_PER_SECOND", default=100)
CHAT_PER_MINUTE = env.int("MOBIUSXW_CHAT_PER_MINUTE", default=60)
PLAYERS_PER_ROOM = 200
GENERATOR_PROCESSES = env.int("MOBIUSXW_GENERATOR_PROCESSES", default=2)
PUZZLES_PER_HOUR = env.int("MOBIUSXW_PUZZLES_PER_HOUR", default=200)
REPORTS_PER_HOUR = env.int("MOBIUSXW_REPORTS_PER_HOUR", default=30)
API_SEARCHES_PER_HOUR = env.int("MOBIUSXW_API_SEARCHES_PER_HOUR", default=600)
API_SECONDS = env.float("MOBIUSXW_API_SECONDS", default=10)
TOKEN_SEARCHES_PER_HOUR = env.int("MOBIUSXW_TOKEN_SEARCHES_PER_HOUR", default=10_000)
TOKEN_SECONDS = env.float("MOBIUSXW_TOKEN_SECONDS", default=120)
BACKFILL_DAYS = env.int("MOBIUSXW_BACKFILL_DAYS", default=30)
NINJA_NUM_PROXIES = 0

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env.str("LOG_LEVEL", default="WARNING")},
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
