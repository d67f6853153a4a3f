"""The site: its apps, pages and headers."""

from pathlib import Path

import django_stubs_ext
from babel import Locale
from django.utils.translation import to_language

from rentparty.settings.address import PUBLIC_URL, PUBLIC_URL_IS_LOCAL
from rentparty.settings.environment import flag, number, refuse, text
from rentparty.settings.folder import DATA_DIR, kept_key

django_stubs_ext.monkeypatch()

_package = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a clone has them beside it.
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent
# Each game keeps its own templates and static files beside its pages.
_game_templates = sorted((_package.parent / "games" / "pages").glob("*/templates"))
_game_static = [folder.with_name("static") for folder in _game_templates]

SECRET_KEY = kept_key("SECRET_KEY")
LOBBY_HOURS = number("RENTPARTY_LOBBY_HOURS", 24, 1, 24 * 30)

DEBUG = flag("RENTPARTY_DEBUG", False)
if DEBUG and not PUBLIC_URL_IS_LOCAL:
    refuse("RENTPARTY_DEBUG works only on a server on loopback.")
CLOCK_SPEED = number("RENTPARTY_CLOCK_SPEED", 1.0, 1, 1_000_000)
if CLOCK_SPEED != 1 and not PUBLIC_URL_IS_LOCAL:
    refuse("RENTPARTY_CLOCK_SPEED works only on a server on loopback.")

SILENCED_SYSTEM_CHECKS = [
    # Addresses are unique, but by a constraint that leaves out guests, who have none.
    "auth.W004",
    # Subdomains and the browsers' preload list are for the domain's owner to decide.
    "security.W005",
    "security.W021",
    # Whatever ends TLS redirects to it. From here, a redirect loops behind some tunnels.
    "security.W008",
]

INSTALLED_APPS = [
    "rentparty",
    "clubs",  # Before games, since a club is locked before its tables.
    "games",
    "notifications",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.google",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.PersonMiddleware",
    "rentparty.reachability.EvidenceMiddleware",
]

CSRF_FAILURE_VIEW = "rentparty.error_pages.csrf_failure"
ROOT_URLCONF = "rentparty.urls"
ASGI_APPLICATION = "rentparty.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Only what has been translated: Django's own few sentences in a language are no use alone.
_translated = [to_language(file.parts[-3]) for file in _package.glob("locale/*/*/django.mo")]
LANGUAGES = [
    (code, Locale.parse(code, sep="-").get_display_name() or code)
    for code in dict.fromkeys(["en", *sorted(_translated)])
]
# Whatever has no reader, such as a command or a worker, is in English.
LANGUAGE_CODE = "en"
DEFAULT_LANGUAGE = to_language(text("RENTPARTY_LANGUAGE", "en"))
if DEFAULT_LANGUAGE not in dict(LANGUAGES):
    refuse(f"RENTPARTY_LANGUAGE must be an installed language: {', '.join(dict(LANGUAGES))}.")
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 0

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates", *_game_templates],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["accounts.templatetags.formats"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
JINJA_DIRS = [ASSETS_DIR / "templates" / "regions", *_game_templates]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static", *_game_static]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "rentparty.storage.StaticStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # The hash is of ";", the one inline script, which is in templates/base.html.
        "script-src": ["'self'", "'sha256-QbgF6nrAFOI1VumLs3RwKgg0Qmj5JImgLwiAhJOUoeQ='"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "frame-ancestors": ["'none'"],
        # Browsers check the redirect that follows the "Continue with Google" form too.
        "form-action": ["'self'", "https://accounts.google.com"],
        "upgrade-insecure-requests": PUBLIC_URL.startswith("https:"),
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"structured": {"()": "rentparty.logs.formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "structured"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Refusals are ordinary.
        "django.request": {"level": "ERROR"},
        # It reports every try at a database that is down, and so does whatever needed it.
        "psycopg.pool": {"level": "ERROR"},
    },
}
