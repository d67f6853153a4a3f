"""One site's run of faults, from the first move to the audit."""

import asyncio
import queue
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.models import Q
from django.test import override_settings
from django.utils import timezone

from accounts import tokens
from accounts.models import Person
from benchmarks.support import audit, socket_load, table_setup
from benchmarks.support.api_players import ApiTable, Caller
from benchmarks.support.killable_site import Site
from games.actions import lobby, rooms
from notifications import sender
from notifications.channels.mail import Mail
from notifications.models import Delivery
from tests.support.waiting import until

PARTIES = 4
SOCKET_TABLES = 4
SETTLE_SECONDS = 60


class FaultRun:
    def __init__(self, site: Site, faults: int, seed: int) -> None:
        self.site, self.faults, self.dice = site, faults, random.Random(seed)
        self.tally: Counter[str] = Counter()
        call_command("migrate", verbosity=0)
        self.api_tables = [
            ApiTable([self._caller(f"{side}{n}")[1] for side in "ab"], seed + n, self.tally)
            for n in range(PARTIES)
        ]
        with override_settings(CLOCK_SPEED=1):
            self.socket_load = [
                socket_load.SocketLoad(
                    site.web.url, table_setup.start_table(), seed + n, self.tally
                )
                for n in range(SOCKET_TABLES)
            ]
        self.lobbies = [self._slow_lobby(number) for number in range(2 * faults)]
        self.cues: queue.Queue[bool] = queue.Queue()
        self.owed: list[str] = []
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]

    def run(self) -> dict[str, int]:
        self.site.start()
        closing_time = threading.Event()
        with ThreadPoolExecutor(PARTIES + 2) as threads:
            busy = [threads.submit(api_table.play) for api_table in self.api_tables]
            busy.append(threads.submit(self._start_games_on_cue))
            busy.append(
                threads.submit(asyncio.run, socket_load.play(self.socket_load, closing_time))
            )
            try:
                self._wreak_havoc()
            finally:
                self.cues.put(False)
                closing_time.set()
                for api_table in self.api_tables:
                    api_table.stop.set()
            for thread in busy:
                thread.result()
        stuck = audit.stuck_tables(SETTLE_SECONDS)
        self._let_the_mail_arrive()
        acknowledged = [move for api_table in self.api_tables for move in api_table.acknowledged]
        acknowledged += [move for table in self.socket_load for move in table.acknowledged]
        return {
            "faults": len(self.site.faults),
            **audit.moves(acknowledged),
            **audit.strikes(self.site.faults),
            **audit.nudges(self.owed, self.site.mail.arrivals, self.site.faults),
            "stuck_tables": stuck,
            "verify_failures": audit.verify_failures(),
            "moves": len(acknowledged),
            "socket_moves": self.tally["socket_moves"],
            "socket_retries": self.tally["socket_retries"],
            "offers": self.tally["offer_moves"],
            "double_submits": self.tally["twice"],
            "races": self.tally["race"],
            "retries": self.tally["retries"],
            **Counter(f"{fault.part}_faults" for fault in self.site.faults),
        }

    def _wreak_havoc(self) -> None:
        left = self.faults
        while left:
            time.sleep(self.dice.uniform(0.5, 2.5))
            # So that one nudge is on its way as the blow falls, and one is posted just after.
            self.cues.put(True)
            time.sleep(self.dice.uniform(0, 0.6))
            left -= self.site.strike(self.dice, left, meanwhile=lambda: self.cues.put(True))

    def _caller(self, name: str) -> tuple[Person, Caller]:
        person = Person.objects.create(name=name, email=f"{name}@example.org", quiet_until="22:00")
        return person, Caller(self.site.web.url, tokens.issue(person, "faults"), self.tally)

    def _slow_lobby(self, number: int) -> tuple[Caller, str, str]:
        """On the real clock, so that its guest is owed word of the start until the run ends."""
        (host, caller), (guest, _) = self._caller(f"host{number}"), self._caller(f"guest{number}")
        with override_settings(CLOCK_SPEED=1):
            table = rooms.open_room(host, rooms.Room())
        lobby.join(table.pk, guest)
        return caller, f"tables/{table.pk}/start", guest.email

    def _start_games_on_cue(self) -> None:
        while self.cues.get():
            host, path, guest = self.lobbies.pop()
            if not host.call(path, {}):
                raise RuntimeError("A game could not be started.")
            self.owed.append(guest)

    def _let_the_mail_arrive(self) -> None:
        """Skips the minutes until a dead sender's lease ends, or a failed mail is tried again."""
        calm_since = max(fault.end for fault in self.site.faults)
        lease_left = Mail.lease - timedelta(seconds=time.time() - calm_since)
        before_the_calm = Q(due_at__lt=timezone.now() + lease_left) | Q(status="retrying")
        Delivery.objects.filter(before_the_calm, due_at__isnull=False).update(due_at=timezone.now())

        def all_sent() -> bool:
            arrived = {arrival.to for arrival in self.site.mail.arrivals}
            return arrived.issuperset(self.owed) and not sender.due(Mail()).exists()

        with suppress(AssertionError):
            until(all_sent, SETTLE_SECONDS)
