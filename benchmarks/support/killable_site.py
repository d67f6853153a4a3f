"""A whole site on loopback, and the killing of its parts."""

import shutil
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

import psycopg

from benchmarks.support import disk
from benchmarks.support.mailbox import Arrival, Devices, Mailbox
from benchmarks.support.proxy import Proxy
from benchmarks.support.services import Postgres, Redis
from benchmarks.support.site_clock import SiteClock
from tests.support.server import Server
from tests.support.waiting import until


class Fault(NamedTuple):
    """Its times are the machine's, whatever the site's clock says."""

    kind: str
    start: float
    end: float


class Killable(Protocol):
    def start(self) -> None: ...

    def kill(self) -> None: ...


class Process:
    """A `serve`, which is ready once it says so."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._starts_before = 0

    def start(self) -> None:
        self._starts_before = self._starts()
        self.server.launch()

    def kill(self) -> None:
        self.server.kill()

    def has_exited(self) -> bool:
        process: Any = self.server.process
        return process.poll() is not None

    def is_ready(self) -> bool:
        if self.has_exited():
            raise RuntimeError(f"A server stopped by itself:\n{self.server.log[-3000:]}")
        return self._starts() > self._starts_before

    def _starts(self) -> int:
        return str(self.server.log).count("Ctrl-C stops it") if self.server.process else 0


class Site:
    def __init__(self, running: ExitStack, folder: Path, *, shared: bool, speed: float) -> None:
        self.speed, self.clock = speed, SiteClock(folder / "clock")
        self.disk = running.enter_context(disk.mounted())
        self.mail = running.enter_context(Mailbox())
        self.push: Devices = running.enter_context(Devices(folder))
        self.proxy = running.enter_context(Proxy())
        self.services: dict[str, Killable] = {
            "mail": self.mail,
            "push": self.push,
            "proxy": self.proxy,
        }
        environment = self.push.environment | {
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "EMAIL_URL": self.mail.url,
            "RENTPARTY_URL": self.proxy.url,
            "RENTPARTY_CLOCK_SPEED": speed,
            "PYTHONPATH": Path(__file__).parents[2],
        }
        if shared:
            postgres, redis = running.enter_context(Postgres()), running.enter_context(Redis())
            self.services |= {"postgres": postgres, "redis": redis}
            environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        elif self.disk:
            environment["RENTPARTY_DATA"] = self.disk.folder / "data"
        self.web = Server(folder, *(["--only", "web"] if shared else []), **environment)
        running.enter_context(closing(self.web.prepare()))
        if shared and self.disk:
            _move_database(postgres, self.web.environment["DATABASE_URL"], self.disk.folder)
        self.proxy.site_port = self.web.port
        self.processes = {"web" if shared else "server": Process(self.web)}
        for part in ("worker", "beat") if shared else ():
            self.processes[part] = Process(self.web.beside(part, "--only", part))
        for process in self.processes.values():
            process.server.command = self.clock.command
        self.parts: dict[str, Killable] = {**self.services, **self.processes}
        self.faults: list[Fault] = []

    @property
    def arrivals(self) -> list[Arrival]:
        return self.mail.arrivals + self.push.arrivals

    def start(self) -> None:
        for process in self.processes.values():
            process.start()
        for process in self.processes.values():
            until(process.is_ready, 120, "the site to start")
        self.web.wait_until_well()

    def restart(
        self, victims: Collection[str], seconds: float, meanwhile: Callable[[], None]
    ) -> None:
        """Kills these parts at once, and brings them back."""
        parts, start = self.parts, time.time()
        for name in victims:
            parts[name].kill()
        all_down = time.time()
        meanwhile()
        time.sleep(seconds)
        # Services first: a server will not start without its database.
        for name in (name for name in parts if name in victims):
            parts[name].start()
            if name in self.services:
                self.faults.append(Fault(name, all_down, time.time()))
        waiting = {name: self.processes[name] for name in victims if name in self.processes}
        while waiting:
            ready = until(lambda: [name for name, one in waiting.items() if one.is_ready()], 120)
            self.faults += [Fault(name, start, time.time()) for name in ready]
            for name in ready:
                del waiting[name]

    def require_alive(self) -> None:
        for process in self.processes.values():
            process.is_ready()


def _move_database(postgres: Postgres, url: str, folder: Path) -> None:
    """Its log stays behind, so on a full disk a row can still be rewritten within its page."""
    tablespace = folder / "tablespace"
    tablespace.mkdir()
    if postgres.as_user:
        shutil.chown(tablespace, **postgres.as_user)
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"CREATE TABLESPACE small LOCATION '{tablespace}'")
        connection.execute(f"ALTER DATABASE {urlsplit(url).path[1:]} SET TABLESPACE small")
