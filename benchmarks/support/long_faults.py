"""The faults that outlast a deadline, or move it. Each is named as in `fault_plan`."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from benchmarks.support.api_players import TURN_SECONDS, Acknowledged
from benchmarks.support.audit import Owed
from benchmarks.support.killable_site import Fault, Site
from benchmarks.support.nudge_scenes import Cast
from benchmarks.support.site_clock import DAY, HOUR
from tests.support.waiting import until

PROXY_SECONDS = 3.2 * TURN_SECONDS
DISK_SECONDS = 2 * TURN_SECONDS
FORWARD_SECONDS = 6
# The mock push service keeps the real time, and a site's token for it may last only six hours.
FURTHEST_BACK = -3 * HOUR
# Longer than at the other tables, so that sending a mail on a busy machine is a small part of it.
WAITING_TURN_HOURS = 24


class LongFaults:
    def __init__(
        self,
        site: Site,
        cast: Cast,
        tally: Counter[str],
        mail_outages: int,
        meanwhile: Callable[[], None],
    ) -> None:
        self._site, self._tally, self._meanwhile = site, tally, meanwhile
        parties = [[cast.person() for _ in range(3)] for _ in range(mail_outages)]
        self._parties = [{one.email: cast.caller(one) for one in party} for party in parties]
        self.waiting: list[Owed] = []
        self.acknowledged: list[Acknowledged] = []

    def proxy_stopped(self) -> None:
        self._site.proxy.kill()
        with self._recorded("proxy_stopped"):
            time.sleep(PROXY_SECONDS)
        self._site.proxy.start()

    def proxy_wrong(self) -> None:
        self._site.proxy.start(as_other_site=True)
        with self._recorded("proxy_wrong"):
            time.sleep(PROXY_SECONDS)
        self._site.proxy.start()

    def mail_outage(self) -> None:
        """A game starts, and its host leaves the turn to a guest who has only mail to go by."""
        party = self._parties.pop()
        host, *guests = party.values()
        room = host.call("tables", {"turn_hours": WAITING_TURN_HOURS})
        if not (room and all(guest.call("join", {"code": room["code"]}) for guest in guests)):
            raise RuntimeError("A table could not be filled.")
        path = f"tables/{room['id']}"
        with self._recorded("mail_outage"):
            self._site.mail.kill()
            host.call(f"{path}/start", {})
            if not (view := host.call(f"{path}/moves", {"move": "forfeit"})):
                raise RuntimeError("A game could not be started.")
            self.acknowledged.append(Acknowledged(view["id"], view["seat"], 0, view["version"]))
            # Reading a table through the API is not a visit.
            seats = {address: caller.call(path) or {} for address, caller in party.items()}
            (asked,) = (address for address, seen in seats.items() if seen.get("decision"))
            nudge = Owed("turn", "mail", asked, "Your move")
            self.waiting.append(nudge)
            time.sleep(WAITING_TURN_HOURS * HOUR / self._site.speed + 2)
        self._site.mail.start()  # type: ignore[no-untyped-call]
        with suppress(AssertionError):
            until(lambda: nudge.arrived_at(self._site.mail.arrivals), 15)

    def disk_full(self) -> None:
        """It counts from the first call that fails, since a few moves still fit in their pages."""
        assert self._site.disk
        with self._site.disk.full():
            errors = self._tally["server_errors"]
            until(lambda: self._tally["server_errors"] > errors, 90, "the disk to refuse a move")
            with self._recorded("disk_full"):
                time.sleep(DISK_SECONDS)

    def clock_forward(self) -> None:
        with self._recorded("clock_forward"):
            self._site.clock.step(30 * DAY)
            time.sleep(FORWARD_SECONDS)
            self._site.clock.step(-30 * DAY)

    def clock_back(self) -> None:
        clock = self._site.clock
        with self._recorded("clock_back"):
            if clock.offset <= FURTHEST_BACK:
                clock.step(-clock.offset)
                time.sleep(TURN_SECONDS)
            clock.step(-HOUR)
            time.sleep(TURN_SECONDS)

    @contextmanager
    def _recorded(self, kind: str) -> Iterator[None]:
        start = time.time()
        self._meanwhile()
        yield
        self._site.faults.append(Fault(kind, start, time.time()))
