import ipaddress
import os
import signal
import socket
import threading
import time
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections

from rentparty import background, preparation

PARTS = ("web", "worker", "beat")
SOCKET_MESSAGE_BYTES = 64 * 1024


class Command(BaseCommand):
    help = "Migrates, then runs web, sockets, worker and beat until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--only", nargs="+", choices=PARTS, default=PARTS, help="run just these, with REDIS_URL"
        )

    def handle(self, *, host: str, port: int, only: list[str], **options: Any) -> None:
        if set(only) != set(PARTS) and not settings.REDIS_URL:
            raise CommandError("--only needs REDIS_URL, for the parts to reach one another.")
        if settings.CLOCK_SPEED != 1 and not _is_loopback(host):
            raise CommandError("RENTPARTY_CLOCK_SPEED works only on a server on loopback.")
        listener = _listen(host, port) if "web" in only else None
        if listener and not settings.PUBLIC_URL_IS_GIVEN:
            preparation.adopt_address(listener)
        with preparation.alone():
            call_command("migrate", verbosity=0, interactive=False)
            if listener:
                preparation.collect_static()
        connections.close_all()

        threads = [background.start_worker()] if "worker" in only else []
        if "beat" in only:
            threads.append(background.start_beat())
        # Nothing lives only in memory, so there is nothing to wait for, not even a hung mail server.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: os._exit(0))
        watchdog = threading.Thread(target=self._watch, args=[threads], daemon=True)
        watchdog.start()
        if listener:
            self._announce()
            _web_server().run([listener])
        else:
            self._say(f"Running {' and '.join(only)}. Ctrl-C stops it.")
            watchdog.join()

    def _watch(self, threads: list[threading.Thread]) -> None:
        """A server that quietly enforces no deadline is worse than one that stops."""
        while not (dead := [thread.name for thread in threads if not thread.is_alive()]):
            time.sleep(1)
        self.stderr.write(f"Stopping, because {dead[0]} has died.")
        os._exit(1)

    def _announce(self) -> None:
        self._say(f"Rent Party is open at {settings.PUBLIC_URL}  (Ctrl-C stops it)")
        self._say(f"Games and keys are kept in {settings.DATA_DIR}")
        if settings.EMAIL_IS_PRINTED:
            self._say("Mail, with its sign-in codes, is printed here. Set EMAIL_URL to send it.")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _web_server() -> uvicorn.Server:
    config = uvicorn.Config(
        "rentparty.asgi:application",
        lifespan="on",
        # Paths hold invites and private links.
        access_log=False,
        log_config=None,
        server_header=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ws_max_size=SOCKET_MESSAGE_BYTES,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
