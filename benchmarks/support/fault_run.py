"""One site's run of faults, from the first move to the audit."""

import asyncio
import math
import queue
import random
import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.models import Q
from django.test import override_settings
from django.utils import timezone

from benchmarks.support import audit, socket_load, table_setup
from benchmarks.support.api_players import ApiTable
from benchmarks.support.fault_plan import LONG_FAULTS
from benchmarks.support.killable_site import Site
from benchmarks.support.long_faults import LongFaults
from benchmarks.support.nudge_scenes import Cast, NudgeScenes
from notifications import sender
from notifications.channels.mail import Mail
from notifications.channels.push import Push
from notifications.models import Delivery, Status
from tests.support.waiting import until

PARTIES = 4
SOCKET_TABLES = 4
SETTLE_SECONDS = 60
SENDING_SECONDS = 8
"""A lease that is this old belongs to a sender that is gone."""
# Mostly brief, and now and then past the ten seconds after which silence alone is an outage.
DOWN_SECONDS = {0.0: 8, 0.5: 4, 1.5: 4, 3.5: 4, 11.0: 1}


class FaultRun:
    def __init__(self, site: Site, steps: Sequence[Sequence[str]], dice: random.Random) -> None:
        self.site, self.steps, self.dice = site, steps, dice
        self.tally: Counter[str] = Counter()
        self.cues: queue.Queue[bool] = queue.Queue()
        call_command("migrate", verbosity=0)
        url = site.proxy.url
        cast = Cast(url, self.tally)
        self.api_tables = [
            ApiTable(
                [cast.caller(cast.person()) for _ in range(2)],
                site.clock,
                dice.getrandbits(32),
                self.tally,
            )
            for _ in range(PARTIES)
        ]
        with override_settings(CLOCK_SPEED=1):
            self.socket_load = [
                socket_load.SocketLoad(
                    url, table_setup.start_table(), dice.getrandbits(32), self.tally
                )
                for _ in range(SOCKET_TABLES)
            ]
        mail_outages = sum("mail_outage" in step for step in steps)
        self.long_faults = LongFaults(site, cast, self.tally, mail_outages, self._cue)
        self.scenes = NudgeScenes(site, cast, len(steps))
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]

    def run(self) -> dict[str, int]:
        site, long_faults = self.site, self.long_faults
        site.start()
        self._play_through_the_faults()
        self._end_the_waits()
        stuck = audit.stuck_tables(site.speed, SETTLE_SECONDS)
        owed = [*self.scenes.owed, *self.scenes.owed_for_strikes(), *long_faults.waiting]
        self._let_the_nudges_arrive(owed)
        acknowledged = [*self.scenes.acknowledged, *long_faults.acknowledged]
        acknowledged += [move for table in self.api_tables for move in table.acknowledged]
        acknowledged += [move for table in self.socket_load for move in table.acknowledged]
        return {
            "faults": len(site.faults),
            **audit.moves(acknowledged),
            **audit.strikes(site.faults, site.arrivals, long_faults.waiting, site.clock.real),
            **audit.nudges(owed, site.arrivals, site.faults),
            "stuck_tables": stuck,
            "verify_failures": audit.verify_failures(),
            "moves": len(acknowledged),
            "socket_moves": self.tally["socket_moves"],
            "socket_retries": self.tally["socket_retries"],
            "offers": self.tally["offer_moves"],
            "double_submits": self.tally["twice"],
            "races": self.tally["race"],
            "retries": self.tally["retries"],
            **Counter(sorted(f"{fault.kind}_faults" for fault in site.faults)),
        }

    def _play_through_the_faults(self) -> None:
        closing_time = threading.Event()
        with ThreadPoolExecutor(PARTIES + 2) as threads:
            busy = [threads.submit(api_table.play) for api_table in self.api_tables]
            busy.append(threads.submit(self._play_scenes_on_cue))
            busy.append(
                threads.submit(asyncio.run, socket_load.play(self.socket_load, closing_time))
            )
            try:
                until(lambda: self.tally["plain"] > PARTIES, 120, "play to begin")
                for step in self.steps:
                    self._inflict(step)
            finally:
                self.cues.put(False)
                closing_time.set()
                for api_table in self.api_tables:
                    api_table.stop.set()
            for thread in busy:
                thread.result()

    def _inflict(self, step: Sequence[str]) -> None:
        time.sleep(self.dice.uniform(0.5, 2))
        # So that one nudge is on its way as the blow falls, and one is posted just after.
        self._cue()
        time.sleep(self.dice.uniform(0, 0.6))
        if step[0] in LONG_FAULTS:
            getattr(self.long_faults, step[0])()
        else:
            (seconds,) = self.dice.choices(list(DOWN_SECONDS), list(DOWN_SECONDS.values()))
            self.site.restart(step, seconds, self._cue)
        self.site.require_alive()

    def _cue(self) -> None:
        self.cues.put(True)

    def _play_scenes_on_cue(self) -> None:
        to_come = self.scenes.to_come
        at_a_time = math.ceil(len(to_come) / (2 * len(self.steps)))
        while self.cues.get():
            for _ in range(min(at_a_time, len(to_come))):
                self.scenes.play_next()

    def _end_the_waits(self) -> None:
        """Skips the minutes until a dead sender's lease ends, for which its table waits too."""
        time.sleep(SENDING_SECONDS)
        now = timezone.now() + timedelta(seconds=self.site.clock.offset)
        calm = timedelta(seconds=time.time() - max(fault.end for fault in self.site.faults))
        for channel in Mail, Push:
            leased = Q(status=Status.QUEUED, due_at__lt=now + channel.lease - calm)
            failed = Q(status=Status.RETRYING, due_at__lt=now + sender.LONGEST_RETRY)
            Delivery.objects.filter(leased | failed, channel=channel.key).update(due_at=now)

    def _let_the_nudges_arrive(self, owed: Sequence[audit.Owed]) -> None:
        give_up_at = time.monotonic() + SETTLE_SECONDS
        while owed and time.monotonic() < give_up_at:
            time.sleep(1)
            arrivals = self.site.arrivals
            owed = [nudge for nudge in owed if nudge.arrived_at(arrivals) is None]
