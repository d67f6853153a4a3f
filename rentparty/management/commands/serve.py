import gc
import ipaddress
import logging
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

from games.actions import clock_steps
from rentparty import background, diagnosis, keys, metrics, open_files, preparation
from rentparty.celery import queues
from rentparty.claim import DatabaseClaim

logger = logging.getLogger(__name__)

PARTS = ("web", "worker", "beat")
SOCKET_MESSAGE_BYTES = 64 * 1024
# Caddy reuses an idle connection for 2 minutes. If we closed first, a post could get a 502.
KEEP_ALIVE_SECONDS = 130


class Command(BaseCommand):
    help = "Migrates, then runs web, sockets, worker and beat until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--only", nargs="+", choices=PARTS, default=PARTS, help="run just these, with REDIS_URL"
        )
        parser.add_argument(
            "--queues", nargs="+", choices=queues(), help="have the worker serve just these"
        )
        parser.add_argument(
            "--metrics", metavar="[HOST:]PORT", help="serve Prometheus metrics there (on loopback)"
        )
        parser.add_argument(
            "--accept-new-keys", action="store_true", help="start although a key has been lost"
        )

    def handle(self, *, host: str, port: int, only: list[str], **options: Any) -> None:
        if (set(only) != set(PARTS) or options["queues"]) and not settings.REDIS_URL:
            raise CommandError("--only and --queues need REDIS_URL, to reach the other processes.")
        if settings.CLOCK_SPEED != 1 and not _is_loopback(host):
            raise CommandError("RENTPARTY_CLOCK_SPEED works only on a server on loopback.")
        if settings.DEBUG and not _is_loopback(host):
            raise CommandError("RENTPARTY_DEBUG works only on a server on loopback.")
        open_files.raise_limit()
        diagnosis.database()
        diagnosis.broker()
        listener = _listen(host, port) if "web" in only else None
        claim = DatabaseClaim(
            shared=bool(settings.REDIS_URL),
            refusal="Another server is using this database: stop it, or give both one REDIS_URL.",
        )
        if listener and not settings.PUBLIC_URL_IS_GIVEN:
            preparation.adopt_address(listener)
        with preparation.alone():
            if not options["accept_new_keys"]:
                keys.require_unchanged()
            call_command("migrate", verbosity=0, interactive=False)
            keys.record()
            if listener:
                preparation.collect_static()
        clock_steps.start_watching()
        if options["metrics"]:
            _expose_metrics(options["metrics"])
        connections.close_all()

        threads = [background.start_worker(options["queues"])] if "worker" in only else []
        if "beat" in only:
            threads.append(background.start_beat())
        # Nothing lives only in memory, so there is nothing to wait for, not even hung mail.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: os._exit(0))
        watchdog = threading.Thread(target=_watch, args=[threads, claim], daemon=True)
        watchdog.start()
        if listener:
            server = _web_server()
            _tune_garbage_collection()
            self._announce(host, listener.getsockname()[1])
            server.run([listener])
        else:
            self._say(f"Running {' and '.join(only)}. Ctrl-C stops it.")
            watchdog.join()

    def _announce(self, host: str, port: int) -> None:
        self._say(f"Rent Party is open at {settings.PUBLIC_URL}  (Ctrl-C stops it)")
        if settings.PUBLIC_URL_IS_LOCAL and not _is_loopback(host):
            self._say(
                "Other devices will be turned away until you set RENTPARTY_URL to the address"
                f" that they type, such as RENTPARTY_URL=http://192.168.1.20:{port}"
            )
        self._say(f"The data folder, with the keys, is {settings.DATA_DIR}")
        if settings.EMAIL_IS_DROPPED:
            self._say(
                "Nobody gets mail or a sign-in code until you set EMAIL_URL."
                " EMAIL_URL=consolemail:// prints them into this log."
            )
        elif settings.EMAIL_IS_PRINTED:
            self._say("Mail, with its sign-in codes, is printed here. Set EMAIL_URL to send it.")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _watch(threads: list[threading.Thread], claim: DatabaseClaim) -> None:
    """A server that quietly enforces no deadline is worse than one that stops."""
    files = open_files.Watch()
    try:
        while not (dead := [thread.name for thread in threads if not thread.is_alive()]):
            files.check()
            claim.keep()
            time.sleep(1)
        logger.critical("Stopping, because %s has died.", dead[0])
    except Exception as error:
        logger.critical("Stopping: %s", error)
    os._exit(1)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError, TypeError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _expose_metrics(address: str) -> None:
    host, _colon, port = address.rpartition(":")
    try:
        if not 0 < int(port) < 2**16:
            raise ValueError("there is no such port")
        metrics.expose(host.strip("[]") or "127.0.0.1", int(port))
    except (OSError, ValueError) as error:
        raise CommandError(f"--metrics cannot listen on {address}: {error}") from error


def _web_server() -> uvicorn.Server:
    config = uvicorn.Config(
        "rentparty.asgi:application",
        lifespan="on",
        access_log=False,
        log_config=None,
        server_header=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ws_max_size=SOCKET_MESSAGE_BYTES,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=3,
    )
    config.load()
    return uvicorn.Server(config)


def _tune_garbage_collection() -> None:
    """What is loaded by now stays for good, and a move makes thousands of short-lived objects."""
    gc.freeze()
    gc.set_threshold(20_000)
