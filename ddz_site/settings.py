"""Django settings. Everything that an operator may set comes from the environment."""

import gettext
import os
import secrets
from pathlib import Path

import django_stubs_ext
import environ

from ddz_site.config import data_dir, environment, logs, terminal, translations
from ddz_site.config.databases import PAGES_AT_ONCE as PAGES_AT_ONCE
from ddz_site.config.databases import database_settings

django_stubs_ext.monkeypatch()  # lets ModelAdmin[Room] and the like be written as types

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_dir.ensure_writable(data_dir.named(os.getenv("DDZ_DATA_DIR", "")))

LOCALE_PATHS = [translations.compile_catalogues(DATA_DIR / "locale")]
# What `ddz` prints follows the terminal's language, and is needed before Django can translate.
terminal.adopt_windows_language()
gettext.bindtextdomain(gettext.textdomain("django"), LOCALE_PATHS[0])

DEBUG = environ.Env().bool("DDZ_DEBUG", False)
GIVEN_SECRET_KEY = os.getenv("DDZ_SECRET_KEY", "")
# Before a process serves, ddz_site.identity replaces these two, and the cookies' names, with what
# the database holds.
SECRET_KEY = GIVEN_SECRET_KEY or secrets.token_urlsafe(50)
COOKIE_TAG = ""
METRICS_TOKEN = os.getenv("DDZ_METRICS_TOKEN", "")
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

PUBLIC_URL = environment.public_origin(os.getenv("DDZ_PUBLIC_URL", ""))
ALLOWED_HOSTS = environment.allowed_hosts(PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "ddz_site.advice.views.csrf_failure"
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^static/"]  # for the page that explains a loop of redirects
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # These two would bind every other site under the operator's domain to HTTPS, for good.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # over plain HTTP, browsers log it as an error

DATABASES = {"default": database_settings(os.getenv("DATABASE_URL", ""), DATA_DIR)}
MIGRATION_MODULES = {"game": "game.migrations"}  # of hands and rooms, which share that label
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = os.getenv("REDIS_URL", "")
CHANNEL_LAYERS = environment.channel_layers(REDIS_URL)

INSTALLED_APPS = [
    "daphne",
    "ddz_site",
    "accounts",
    "accounts.club",
    "game.hands",
    "game.realtime",
    "game.ranked",
    "game.programs",
    "game.daily",
    "game.friends",
    "game.tables",
    "game.tournaments",
    "game.study",
    "game.study.puzzles",
    "game.reports",
    "game.private",
    "game.rooms",
    "game.pages",
    "leaderboard",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "ddz_site.config.static_app.StaticFiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "ddz_site.monitoring.ProbeMiddleware",
    "ddz_site.advice.middleware.AdviceMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "ddz_site.serving.middleware.CompressionMiddleware",
    "ddz_site.serving.middleware.ContentPolicyMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "accounts.admin.once.OnceMiddleware",
    "accounts.auth.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.auth.known_browsers.MarkingMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "ddz_site.serving.sharing.SharingMiddleware",
    "accounts.club.middleware.GateMiddleware",
    "accounts.middleware.AccessMiddleware",
    "accounts.middleware.RefusalsMiddleware",
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "connect-src": ["'self'"],
        "img-src": ["'self'", "data:"],  # the only kind of drawn picture that WeChat can save
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["accounts.backends.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "accounts.auth.passwords.Validator"}]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "lobby"
SESSION_ENGINE = "accounts.auth.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # each visit renews it; a guest's is longer
MESSAGE_STORAGE = "accounts.cookies.MessageStorage"

ROOT_URLCONF = "ddz_site.urls"
ASGI_APPLICATION = "ddz_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["ddz_site.templatetags.parts", "ddz_site.templatetags.club"],
            "libraries": {"front_page": "ddz_site.front_page.panels"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

FORM_RENDERER = "ddz_site.config.form_renderer.FormRenderer"

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "ddz_site.formats"
TIME_ZONE = environment.time_zone(os.getenv("DDZ_TIME_ZONE", "") or "Asia/Shanghai")
USE_TZ = True

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static-files"
STATICFILES_DIRS = [ASSET_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "ddz_site.serving.static_files.Storage"}}
WHITENOISE_MAX_AGE = 0  # for files asked for by their plain names; hashed ones are kept for ever

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "ddz_site.config.logs."
            + ("MaskingFormatter" if DEBUG else "DiscreetFormatter"),
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "game": {"level": "INFO"},
        "django": {"handlers": []},  # its own would write each line again, with nothing masked
        "daphne.server": {"filters": [logs.is_worth_logging]},
        "channels_redis": {"level": "CRITICAL"},  # it would log a traceback a second
        "psycopg.pool": {"level": "ERROR"},  # likewise; an outage is logged once, by us
        "django.request": {"level": "ERROR"},  # a 404's path may be a near miss of a table's code
    },
}
