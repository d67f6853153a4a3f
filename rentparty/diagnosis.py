"""Tries each service that the host has set up, and no other: how it is, or what to fix."""

import smtplib
import ssl
from datetime import timedelta

import psycopg
import redis
import requests
from allauth.socialaccount.providers.google.views import GoogleOAuth2Adapter
from django.conf import settings
from django.core import mail
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.actions import faults, uptime
from games.models import Table
from notifications import outbox
from notifications.channels.push import Push
from notifications.models import Delivery, Device, Status
from rentparty import keys
from rentparty.claim import direct_connection, is_pooled_by_transaction

TIMEOUT_SECONDS = 5
LONGEST_BACKLOG_SECONDS = 300
_NOT_STARTED = "This release has not been started yet. `serve` will migrate the database."


def database() -> str:
    if connection.vendor == "sqlite":
        name = connection.settings_dict["NAME"]
        try:
            connection.introspection.table_names()
        except DatabaseError as error:
            raise CommandError(
                f"The SQLite file {name} (see RENTPARTY_DATA and DATABASE_URL) cannot be read"
                f" ({error}): move it aside, and restore a backup."
            ) from None
        return f"SQLite, in {name}."
    try:
        if is_pooled_by_transaction():
            raise CommandError(
                "DATABASE_URL leads to a connection pooler in transaction mode, which loses the"
                " server's locks and prepared statements. Use PostgreSQL's own port, or session"
                " mode (in PgBouncer, pool_mode = session)."
            )
        with direct_connection() as probe:
            version = probe.info.server_version // 10_000
            may_create = probe.execute("SELECT has_schema_privilege(current_schema(), 'CREATE')")
            if may_create.fetchone() != (True,):
                raise CommandError(
                    "DATABASE_URL's user may not create tables: make it the database's owner."
                )
    except psycopg.Error as error:
        raise CommandError(
            f"DATABASE_URL leads to no database that answers: {_reason(error)}"
        ) from None
    return f"PostgreSQL {version} answers."


def kept_keys() -> str:
    keys.require_unchanged()
    return "No sign-in, link or push depends on a key that is missing."


def broker() -> str:
    if not settings.REDIS_URL:
        return "In the server's own process, since REDIS_URL is not set."
    timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, retry=None, **timeouts) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        raise CommandError(f"REDIS_URL leads to no Redis that answers: {_reason(error)}") from None
    return "Redis answers."


def background_work() -> str:
    if not _is_migrated():
        return _NOT_STARTED
    if failing := Table.objects.filter(failing_since__isnull=False).count():
        raise CommandError(
            f"{failing} tables cannot be woken. Read the log, and run `verify --repair`."
        )
    swept_at = uptime.last_sweep()
    if swept_at is None or timezone.now() - swept_at > uptime.LONGEST_SILENCE:
        return "Not running, so every clock stands still. It takes a worker and a beat."
    for queue, backlog in outbox.backlog().items():
        if backlog.late_seconds > LONGEST_BACKLOG_SECONDS:
            raise CommandError(f"{backlog.due} nudges are held up at “{queue}”. Add a worker.")
    return "Deadlines are being swept, and nudges sent."


def guards() -> str:
    """As the running server has recorded them."""
    if not _is_migrated():
        return _NOT_STARTED
    if found := faults.current():
        raise CommandError(
            " ".join(f"Since {one.since:%b %d, %H:%M} UTC: {one.message}" for one in found)
        )
    return (
        faults.why_address_is_unguarded()
        or f"Clocks stop if {settings.PUBLIC_URL} stops leading here."
    )


def address() -> str:
    if settings.PUBLIC_URL_IS_LOCAL:
        return "Only this machine can play. For others, set RENTPARTY_URL."
    return f"Links lead to {settings.PUBLIC_URL}."


def mail_server(test_to: str | None = None) -> str:
    if settings.EMAIL_IS_PRINTED:
        if test_to or not settings.PUBLIC_URL_IS_LOCAL:
            raise CommandError("No mail is sent, so players get no sign-in codes. Set EMAIL_URL.")
        return "Printed in the server's terminal. To send it, set EMAIL_URL."
    if not settings.EMAIL_HOST:
        return f"Written to files in {settings.EMAIL_FILE_PATH}, and not sent."
    where = f"{settings.EMAIL_HOST}, port {settings.EMAIL_PORT}"
    try:
        with mail.get_connection() as line:
            if test_to:
                mail.send_mail(
                    "A test from Rent Party", "Mail works.", None, [test_to], connection=line
                )
    except smtplib.SMTPAuthenticationError:
        raise CommandError(f"{where} refused the user or password in EMAIL_URL.") from None
    except smtplib.SMTPHeloError as error:
        raise CommandError(
            f"{where} refused the greeting {settings.EMAIL_GREETING}: {_reason(error)} Put a full"
            " domain name in RENTPARTY_URL or EMAIL_FROM."
        ) from None
    except (smtplib.SMTPNotSupportedError, ssl.SSLError) as error:
        raise CommandError(
            f"{where}: {_reason(error)} In EMAIL_URL, smtp+tls:// is for port 587, and"
            " smtp+ssl:// for 465."
        ) from None
    except (
        smtplib.SMTPSenderRefused,
        smtplib.SMTPRecipientsRefused,
        smtplib.SMTPDataError,
    ) as error:
        raise CommandError(
            f"{where} refused the test: {_reason(error)} Check EMAIL_FROM."
        ) from None
    except (OSError, ValueError) as error:
        raise CommandError(f"{where} does not answer: {_reason(error)} Check EMAIL_URL.") from None
    return f"{where} took a test for {test_to}." if test_to else f"{where} answers."


def push() -> str:
    """Push services take only real messages, so this goes by how the last day's have fared."""
    if not (settings.PUBLIC_URL_IS_LOCAL or settings.PUBLIC_URL.startswith("https:")):
        raise CommandError("Browsers offer push only over HTTPS. Set an https RENTPARTY_URL.")
    if Delivery._meta.db_table not in connection.introspection.table_names():
        return "The key is ready."
    lately = Delivery.objects.filter(
        channel=Push.key, notice__created_at__gt=timezone.now() - timedelta(days=1)
    )
    went_wrong = Q(failures__gt=0) | Q(status=Status.REFUSED)
    failed = lately.filter(went_wrong).exclude(status=Status.SENT).count()
    if failed and not lately.filter(status=Status.SENT).exists():
        raise CommandError(
            f"All {failed} pushes of the last day failed, and the log says why. Check this"
            " machine's clock, and that it can reach the internet on port 443."
        )
    devices = Device.objects.working().count()
    return f"The key is ready. Devices subscribed with it: {devices}."


def google() -> str:
    """Offers a made-up code. Google's refusal says whether it was the client or just the code."""
    app = settings.SOCIALACCOUNT_PROVIDERS["google"].get("APP")
    if not app:
        return "Off. To offer it, set GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET."
    if not (settings.PUBLIC_URL_IS_LOCAL or settings.PUBLIC_URL.startswith("https:")):
        raise CommandError("Google returns players only to HTTPS. Set an https RENTPARTY_URL.")
    callback = settings.PUBLIC_URL + reverse("google_callback")
    asking = {"grant_type": "authorization_code", "code": "doctor", "redirect_uri": callback}
    asking |= {"client_id": app["client_id"], "client_secret": app["secret"]}
    try:
        answer = requests.post(
            GoogleOAuth2Adapter.access_token_url, asking, timeout=TIMEOUT_SECONDS
        )
        error = answer.json().get("error")
    except requests.RequestException as failure:
        raise CommandError(f"Google does not answer ({type(failure).__name__}).") from None
    if error != "invalid_grant":
        raise CommandError(f"Google says {error}. Check GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET.")
    return f"Google knows this client. Its redirect URI must be {callback}"


def _is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def _reason(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".") + "."
