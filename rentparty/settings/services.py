"""The database, broker, cache and channel layer: in this process unless a URL says otherwise."""

import re
import ssl
from pathlib import Path
from typing import Any

import environ

from rentparty.settings.environment import number, refuse, text, url
from rentparty.settings.folder import DATA_DIR, private_database

_DATABASE_EXAMPLE = "postgres://user:password@host:5432/name or sqlite:////path/to/file"
_database_url = url("DATABASE_URL", (), _DATABASE_EXAMPLE, "postgres", "postgresql", "sqlite")
_pool_size = number("RENTPARTY_DATABASE_POOL", 24, 4, 500)

_database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "rentparty.sqlite3",
}
if _database_url:
    _database = environ.Env.db_url_config(text("DATABASE_URL"))
    _is_sqlite = _database_url.scheme == "sqlite"
    if _database["NAME"] in ("", ":memory:") or (_is_sqlite and _database_url.netloc):
        refuse(f"DATABASE_URL must name a database, as in {_DATABASE_EXAMPLE}.")
_options = _database.setdefault("OPTIONS", {})
if _database["ENGINE"].endswith("sqlite3"):
    _database["NAME"] = private_database(
        Path(_database["NAME"]).resolve(), "DATABASE_URL" if _database_url else "RENTPARTY_DATA"
    )
    # IMMEDIATE makes a transaction the table's lock; FULL keeps a move through a power cut.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "timeout": 20,
    }
else:
    # The pool's own retries back off for five minutes. Giving up lets the next request try anew.
    _options["pool"] = {
        "min_size": 2,
        "max_size": _pool_size,
        "timeout": 10,
        "reconnect_timeout": 1,
    }
    _options.setdefault("connect_timeout", 5)
    # A move runs the same few statements, which PostgreSQL then plans once for each connection.
    _options |= {"server_side_binding": True, "prepare_threshold": 2}
    _database |= {"CONN_HEALTH_CHECKS": True, "CONN_MAX_AGE": 0}
DATABASES: dict[str, dict[str, Any]] = {"default": _database}

_REDIS_EXAMPLE = "redis://:password@host:6379/0"
_redis_url = url("REDIS_URL", ("redis", "rediss"), _REDIS_EXAMPLE)
if _redis_url and not re.fullmatch(r"/?[0-9]*", _redis_url.path):
    refuse(f"REDIS_URL must end in a database's number, as in {_REDIS_EXAMPLE}.")
REDIS_URL = _redis_url.geturl() if _redis_url else ""
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "rentparty.cache.FailSafeRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "rentparty.layer.InProcessLayer"}}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = {} if REDIS_URL else {"polling_interval": 0.05}
if REDIS_URL.startswith("rediss:"):
    # Celery alone would take any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
