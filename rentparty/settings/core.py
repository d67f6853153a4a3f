"""The site: its address, apps, pages and headers."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from rentparty.settings.environment import DATA_DIR, env, kept_secret

django_stubs_ext.monkeypatch()

_package = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a clone has them beside it.
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent

DEBUG = env.bool("RENTPARTY_DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or kept_secret("secret_key", lambda: secrets.token_hex(32))

LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
_given_url = env.str("RENTPARTY_URL", "").strip().rstrip("/")
_url = urlsplit(_given_url or "http://127.0.0.1:8000")
if _url.scheme not in ("http", "https") or not _url.hostname or _url.path or _url.query:
    raise ImproperlyConfigured("RENTPARTY_URL must look like https://games.example.org")
_host = f"[{_url.hostname}]" if ":" in _url.hostname else _url.hostname

PUBLIC_URL = f"{_url.scheme}://{_url.netloc.lower()}"
PUBLIC_URL_IS_GIVEN = bool(_given_url)
PUBLIC_URL_IS_LOCAL = _host in LOOPBACK_HOSTS
ALLOWED_HOSTS = [_host, *LOOPBACK_HOSTS]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _url.scheme == "https"
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _url.scheme == "https" else 0
TRUSTED_PROXIES = env.list("RENTPARTY_TRUSTED_PROXIES", default=["127.0.0.1", "::1"])

CLOCK_SPEED = env.float("RENTPARTY_CLOCK_SPEED", 1.0)
if not 1 <= CLOCK_SPEED <= 1_000_000:
    raise ImproperlyConfigured("RENTPARTY_CLOCK_SPEED must be from 1 to 1000000.")
if CLOCK_SPEED != 1 and not PUBLIC_URL_IS_LOCAL:
    raise ImproperlyConfigured("RENTPARTY_CLOCK_SPEED works only on a server on loopback.")

LOBBY_HOURS = env.int("RENTPARTY_LOBBY_HOURS", 24)
if not 1 <= LOBBY_HOURS <= 24 * 30:
    raise ImproperlyConfigured("RENTPARTY_LOBBY_HOURS must be from 1 to 720.")

INSTALLED_APPS = [
    "rentparty",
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
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.PersonMiddleware",
]

ROOT_URLCONF = "rentparty.urls"
ASGI_APPLICATION = "rentparty.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 0

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "rentparty.storage.StaticStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "frame-ancestors": ["'none'"],
        # Browsers check the redirect that follows the "Continue with Google" form too.
        "form-action": ["'self'", "https://accounts.google.com"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Refusals are ordinary, and their paths can hold invites and private links.
        "django.request": {"level": "ERROR"},
    },
}
