"""Throw-away PostgreSQL and Redis servers on loopback, from the programs on this machine."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from tests.support.waiting import free_port, until


class Service:
    """A context manager. `kill` and `start` bring it back on the same port."""

    url: str
    kill_with = signal.SIGKILL

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="rentparty-service-"))
        self.as_user: dict[str, Any] = {}
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("a") as file:
            process = self._process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=file, stderr=file, **self.as_user
            )
        until(lambda: process.poll() is not None or self.answers(), 90, "a service to start")
        if process.poll() is not None:
            raise RuntimeError(log.read_text())

    def kill(self) -> None:
        if self._process:
            self._process.send_signal(self.kill_with)
            self._process.wait()

    def command(self) -> list[str]:
        raise NotImplementedError

    def answers(self) -> bool:
        raise NotImplementedError


class Postgres(Service):
    """With its stock settings, so a commit reaches the disk, unless `durable` is false."""

    # No checkpoint, and none of its processes left behind: the next start recovers from the log.
    kill_with = signal.SIGQUIT

    def __init__(self, *, durable: bool = True) -> None:
        programs = _program("initdb", "PostgreSQL").parent
        super().__init__()
        self._server = programs / "postgres"
        self._options = ["-D", "data", "-k", "", *([] if durable else ["-c", "fsync=off"])]
        self.url = f"postgres://rentparty@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.as_user = {"user": "postgres"}
            shutil.chown(self.folder, "postgres")
        options = "-D data -U rentparty -A trust -E UTF8 --no-locale --no-sync".split()  # noqa: SIM905
        subprocess.run(
            [programs / "initdb", *options],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self.as_user,
        )

    def command(self) -> list[str]:
        return [str(self._server), "-h", "127.0.0.1", "-p", str(self.port), *self._options]

    def answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


class Redis(Service):
    """It saves nothing, so a restart loses everything."""

    def __init__(self) -> None:
        self._server = _program("redis-server", "Redis")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        # Every `Server` takes a database that has not been used.
        return [str(self._server), *address, "--save", "", "--databases", "256"]

    def client(self) -> redis.Redis:
        return redis.Redis.from_url(self.url, retry=None)

    def answers(self) -> bool:
        with suppress(redis.RedisError), self.client() as client:
            return bool(client.ping())
        return False


@contextmanager
def shared_stack(*, durable: bool = True) -> Iterator[dict[str, str]]:
    """The DATABASE_URL and REDIS_URL of new servers."""
    with Postgres(durable=durable) as postgres, Redis() as cache:
        yield {"DATABASE_URL": postgres.url, "REDIS_URL": cache.url}


def _program(name: str, package: str) -> Path:
    # Debian keeps PostgreSQL's off the PATH.
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    if not found:
        raise SystemExit(f"This needs {package} installed: {name} was not found.")
    return Path(found).absolute()
