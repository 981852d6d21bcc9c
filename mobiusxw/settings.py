"""Settings come from the environment, or from `.env` in the working directory."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from mobiusxw import environment, variables

# Lets annotations such as ModelAdmin[WordList] run.
django_stubs_ext.monkeypatch()

if os.access(".env", os.F_OK):
    if not os.access(".env", os.R_OK):
        raise ImproperlyConfigured("Cannot read .env. Run the site as a user who may read it.")
    environ.Env.read_env(".env")

PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = PACKAGE_DIR.parent
DATA_DIR = environment.data_directory(variables.text("MOBIUSXW_DATA_DIR"))

DEBUG = variables.flag("DEBUG")
SECRET_KEY = variables.text("SECRET_KEY") or environment.stored_secret_key(DATA_DIR)
# Where invitations point when the page's own address would not work for a friend.
PUBLIC_ORIGIN = variables.origin("MOBIUSXW_PUBLIC_ORIGIN")
_hosts = variables.hosts("ALLOWED_HOSTS")
ALLOWED_HOSTS = _hosts or ["localhost", "127.0.0.1", "[::1]"]

# The site is behind a proxy that ends TLS.
HTTPS = variables.flag("MOBIUSXW_HTTPS")
TRUSTED_PROXIES = variables.networks("MOBIUSXW_TRUSTED_PROXIES", "127.0.0.1,::1" if HTTPS else "")
if HTTPS:
    environment.check_fit_for_https(_hosts, SECRET_KEY, DEBUG, PUBLIC_ORIGIN)
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # Under a year, so that no browser's preload list takes the site until its operator means it.
    SECURE_HSTS_SECONDS = variables.whole("MOBIUSXW_HSTS_SECONDS", 30 * 24 * 60 * 60, least=0)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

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
    # First, because headers that are meant for pages would be 3 KB of the daily's fifty files.
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "mobiusxw.middleware.SecureCookieMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "mobiusxw.middleware.ContentSecurityPolicyMiddleware",
    "accounts.session_cookie.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "mobiusxw.api.ApiErrorMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.VisitorMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "mobiusxw.problems.BodyLimitMiddleware",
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
FORM_RENDERER = "mobiusxw.form_renderer.FormRenderer"

_database_url = variables.url(
    "DATABASE_URL", ["postgres", "postgresql", "sqlite"], "postgres://user:password@host:5432/name"
)
DATABASES = {"default": environment.database(_database_url, DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = variables.url("REDIS_URL", ["redis", "rediss", "unix"], "redis://host:6379/0")
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "/"
CSRF_FAILURE_VIEW = "accounts.views.signing.csrf_failure"
SESSION_COOKIE_NAME = f"sessionid_{environment.site_mark(SECRET_KEY, DATABASES['default'])}"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60

AUTHENTICATION_BACKENDS = [
    "accounts.backends.ThrottleBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# By the pair, so that neither a classmate nor a stranger elsewhere can lock anyone out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = variables.whole("MOBIUSXW_SIGN_IN_TRIES", 5)
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_ENABLE_RETRY_AFTER_HEADER = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

EMAIL_URL = variables.url(
    "EMAIL_URL", [*environ.Env.EMAIL_SCHEMES], "smtp+tls://user:password@host:587"
)
if EMAIL_URL:
    vars().update(environ.Env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = variables.text("DEFAULT_FROM_EMAIL", "mobiusxw@localhost")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = variables.time_zone("TIME_ZONE")

STATIC_VERSION = environment.static_version(BASE_DIR / app / "static" for app in OWN_APPS)
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "mobiusxw.server.static_files.Storage"},
}
SERVESTATIC_ALLOW_ALL_ORIGINS = False
SERVESTATIC_ADD_HEADERS_FUNCTION = environment.forbid_sniffing
SERVESTATIC_USE_STATIC_ROOT = not DEBUG
SERVESTATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60

# Rates are set far above what people do; a whole class may share one address.
NEW_GUESTS_PER_HOUR = variables.whole("MOBIUSXW_NEW_GUESTS_PER_HOUR", 600)
UNAPPROVED_LISTS_PER_USER = variables.whole("MOBIUSXW_UNAPPROVED_LISTS_PER_USER", 30, least=0)
NEW_GAMES_PER_HOUR = variables.whole("MOBIUSXW_NEW_GAMES_PER_HOUR", 300)
MOVES_PER_SECOND = variables.whole("MOBIUSXW_MOVES_PER_SECOND", 100)
WRITTEN_KB_PER_MINUTE = variables.whole("MOBIUSXW_WRITTEN_KB_PER_MINUTE", 120)
CHAT_PER_MINUTE = variables.whole("MOBIUSXW_CHAT_PER_MINUTE", 60)
PLAYERS_PER_ROOM = 200
GENERATOR_PROCESSES = variables.whole("MOBIUSXW_GENERATOR_PROCESSES", 2, least=0, most=60)
PUZZLES_PER_HOUR = variables.whole("MOBIUSXW_PUZZLES_PER_HOUR", 200)
PUZZLE_UPLOADS_PER_HOUR = variables.whole("MOBIUSXW_PUZZLE_UPLOADS_PER_HOUR", 60)
REPORTS_PER_HOUR = variables.whole("MOBIUSXW_REPORTS_PER_HOUR", 30)
API_SEARCHES_PER_HOUR = variables.whole("MOBIUSXW_API_SEARCHES_PER_HOUR", 600, least=0)
API_SECONDS = variables.seconds("MOBIUSXW_API_SECONDS", 10)
TOKEN_SEARCHES_PER_HOUR = variables.whole("MOBIUSXW_TOKEN_SEARCHES_PER_HOUR", 10_000)
TOKEN_SECONDS = variables.seconds("MOBIUSXW_TOKEN_SECONDS", 120)
BACKFILL_DAYS = variables.whole("MOBIUSXW_BACKFILL_DAYS", 30, least=0, most=3660)
NINJA_NUM_PROXIES = 0

LOG_LEVEL = variables.choice("LOG_LEVEL", "WARNING", ["DEBUG", "INFO", "WARNING", "ERROR"])
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
        "discreet": {"()": "mobiusxw.server.logs.DiscreetFormatter"},
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain" if DEBUG else "discreet"}
    },
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL},
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
