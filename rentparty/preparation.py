"""What `serve` does before it opens its doors."""

import hashlib
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

_MIGRATION_LOCK = 0x52454E54


def adopt_address(listener: socket.socket) -> None:
    """With no RENTPARTY_URL, links lead to where the server listens."""
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if address.is_unspecified:
        address = ipaddress.ip_address("127.0.0.1")
    name = f"[{address}]" if address.version == 6 else str(address)
    settings.PUBLIC_URL = f"http://{name}:{port}"
    settings.PUBLIC_URL_IS_LOCAL = address.is_loopback
    settings.ALLOWED_HOSTS = [name, *settings.ALLOWED_HOSTS]
    settings.CSRF_TRUSTED_ORIGINS = [settings.PUBLIC_URL]


@contextmanager
def alone() -> Iterator[None]:
    """Processes that start together take turns, on this machine and across a shared database."""
    with (settings.DATA_DIR / "start.lock").open("w") as file, connection.cursor() as cursor:
        locks.lock(file, locks.LOCK_EX)
        shared = connection.vendor == "postgresql"
        if shared:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
        if shared:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def collect_static() -> None:
    """Hash and compress the static files, unless these very files have been done."""
    digest = hashlib.sha256(django.__version__.encode())
    found = (path for folder in settings.STATICFILES_DIRS for path in Path(folder).rglob("*"))
    for file in sorted(path for path in found if path.is_file()):
        digest.update(file.name.encode() + file.read_bytes())
    stamp = Path(settings.STATIC_ROOT) / f".{digest.hexdigest()}"
    if not stamp.exists():
        call_command("collectstatic", verbosity=0, interactive=False, clear=stamp.parent.exists())
        stamp.touch()
