"""A whole site on loopback, and the killing of its parts."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.support.mailbox import Mailbox
from benchmarks.support.services import Postgres, Redis, Service
from tests.support.server import Server
from tests.support.waiting import until

# Mostly brief, and now and then past the ten seconds after which silence alone is an outage.
DOWN_SECONDS = {0.0: 8, 0.5: 4, 1.5: 4, 3.5: 4, 11.0: 1}


class Fault(NamedTuple):
    part: str
    start: float
    end: float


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
        self.mail = running.enter_context(Mailbox())
        self.services: dict[str, Service | Mailbox] = {"mail": self.mail}
        urls = {"DATABASE_URL": "", "REDIS_URL": "", "EMAIL_URL": self.mail.url}
        if shared:
            postgres, redis = running.enter_context(Postgres()), running.enter_context(Redis())
            self.services |= {"postgres": postgres, "redis": redis}
            urls |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        only = ["--only", "web"] if shared else []
        self.web = Server(folder, *only, RENTPARTY_CLOCK_SPEED=speed, **urls)
        running.enter_context(closing(self.web.prepare()))
        self.processes = {"web" if shared else "server": Process(self.web)}
        for part in ("worker", "beat") if shared else ():
            self.processes[part] = Process(self.web.beside(part, "--only", part))
        self.faults: list[Fault] = []

    def start(self) -> None:
        for process in self.processes.values():
            process.start()
        for process in self.processes.values():
            until(process.is_ready, 120, "the site to start")
        self.web.wait_until_well()

    def strike(self, dice: random.Random, most: int, meanwhile: Callable[[], None]) -> int:
        """Kills a part, or two at once, and brings them back. Says how many."""
        parts: dict[str, Service | Mailbox | Process] = {**self.services, **self.processes}
        victims = dice.sample(sorted(parts), min(most, dice.choice([1, 1, 2])))
        start = time.time()
        for name in victims:
            parts[name].kill()
        all_down = time.time()
        meanwhile()
        time.sleep(dice.choices(list(DOWN_SECONDS), list(DOWN_SECONDS.values()))[0])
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
        for process in self.processes.values():
            process.is_ready()  # The others must have lived through it.
        return len(victims)
