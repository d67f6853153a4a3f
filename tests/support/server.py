"""Servers on loopback.

`serve(**environment)` starts `manage.py serve` as a host would, with a worker, beat and a database
of its own: on PostgreSQL and Redis when the tests are. It has a `head_start`, unless it is told to
start `from_nothing`. `site` is the address of the web side alone, in this process and on the test
database, so that a test can set the scene through models.
"""

import itertools
import os
import shutil
import socket
import subprocess
import sys
import threading
import uuid
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import requests
import uvicorn
from django.core.files import locks

from tests.support import stack
from tests.support.waiting import free_port, until

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
_SETTINGS = ("RENTPARTY_", "DJANGO_", "EMAIL_", "GOOGLE_", "SECRET_KEY", "VAPID_")
_SIGN_IN = """
from django.test import Client
from accounts.models import Person
client = Client()
client.force_login(Person.objects.get(email=%r))
print(client.cookies["sessionid"].value)
"""
_FIRST_START = """
from django.core.management import call_command
from rentparty import preparation
call_command("migrate", verbosity=0)
preparation.collect_static()
"""
_redis_databases = itertools.count(1)


class Server:
    """A context manager, which benchmarks use too. `arguments` go to `serve`."""

    def __init__(self, folder, *arguments, **environment):
        self.folder = Path(folder)
        self.arguments = [str(argument) for argument in arguments]
        self.command = MANAGE
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {key: text for key, text in os.environ.items() if not key.startswith(_SETTINGS)}
        self.environment = inherited | stack.URLS | {"RENTPARTY_DATA": str(self.folder / "data")}
        self.environment |= {key: str(value) for key, value in environment.items()}
        # No test may have a server ask for an address that is not on this machine.
        if urlsplit(self.environment.get("RENTPARTY_URL", "")).hostname not in (None, "127.0.0.1"):
            self.environment["RENTPARTY_CHECK_ADDRESS"] = "off"
        self.process = None
        self._cleanup = ExitStack()

    def __enter__(self):
        self.prepare()
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self._cleanup.close()

    def prepare(self):
        """Gives it an empty database, without starting it. `close` clears that away."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if url := self.environment.get("DATABASE_URL"):
            name = f"rentparty_{uuid.uuid4().hex}"
            _administer(url, f"CREATE DATABASE {name}")
            self._cleanup.callback(_administer, url, f"DROP DATABASE {name} WITH (FORCE)")
            self.environment["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{name}").geturl()
        if url := self.environment.get("REDIS_URL"):
            unused = next(_redis_databases)
            self.environment["REDIS_URL"] = urlsplit(url)._replace(path=f"/{unused}").geturl()
        self._cleanup.callback(self.kill)
        return self

    def beside(self, name, *arguments):
        """Another process of the same site, not yet started, which ends when this one closes."""
        other = Server(self.folder / name, *arguments)
        other.folder.mkdir()
        other.environment = self.environment
        self._cleanup.callback(other.kill)
        return other

    def launch(self):
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def start(self):
        self.launch()
        self.wait_until_well()

    def wait_until_well(self):
        until(self._is_well, 90, "the server to start")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def run(self, *arguments):
        """A management command, which may fail."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )

    def manage(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def players(self, *emails):
        """An API client for each address. One process makes all of the tokens, to save time."""
        code = "from django.core.management import call_command\n"
        code += "".join(f"call_command('api_token', {email!r})\n" for email in emails)
        tokens = self.manage("shell", "--no-imports", "-c", code).split()
        return [Api(self.url, token, email) for token, email in zip(tokens, emails, strict=True)]

    def cookie(self, email):
        """The Cookie header of a browser that is signed in to this account."""
        return "sessionid=" + self.manage("shell", "--no-imports", "-c", _SIGN_IN % email)

    def _is_well(self):
        assert self.process.poll() is None, self.log
        try:
            return requests.get(f"{self.url}/healthz", timeout=5).ok
        except requests.RequestException:
            return False


class Api:
    def __init__(self, url, token, email=""):
        self.url, self.email = url, email
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Bearer {token}"

    def call(self, method, path, body=None, **options):
        return self.session.request(
            method, f"{self.url}/api/{path}", json=body, timeout=30, **options
        )

    def get(self, path):
        return _ok(self.call("GET", path))

    def post(self, path, body=None):
        return _ok(self.call("POST", path, body))


def start_game(players, **room):
    """The table's id, and the players in playing order."""
    table = players[0].post("tables", room)
    for player in players[1:]:
        player.post("join", {"code": table["code"]})
    players[0].post(f"tables/{table['id']}/start")
    return table["id"], sorted(
        players, key=lambda player: player.get(f"tables/{table['id']}")["seat"]
    )


def play_a_move(table, players):
    """Whoever is asked plays their first legal move. Gives the view, or None if nobody is asked."""
    for player in players:
        if (view := player.get(f"tables/{table}"))["decision"]:
            move = view["moves"][0] | {"decision": view["decision"]}
            return player.post(f"tables/{table}/moves", move)
    return None


def _ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def _administer(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


@pytest.fixture(scope="session")
def head_start(tmp_path_factory, worker_id):
    """Gives a server collected static files and, on SQLite, a migrated database with no rows.

    They are made once for all workers. The server still makes its own keys.
    """
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "head-start"
    folder.mkdir(exist_ok=True)

    def give(server):
        with (folder / "lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            if not (folder / "ready").exists():
                maker = Server(folder, DATABASE_URL="", REDIS_URL="")
                maker.manage("shell", "--no-imports", "-c", _FIRST_START)
                (folder / "data").rename(folder / "ready")
        unwanted = ["*_key", *(["*.sqlite3*"] if server.environment["DATABASE_URL"] else [])]
        shutil.copytree(
            folder / "ready", server.folder / "data", ignore=shutil.ignore_patterns(*unwanted)
        )
        return server

    return give


@pytest.fixture
def serve(tmp_path, head_start):
    servers = []
    with ExitStack() as running:

        def start(*arguments, from_nothing=False, **environment):
            server = Server(tmp_path / str(len(servers)), *arguments, **environment)
            servers.append(running.enter_context(server if from_nothing else head_start(server)))
            return server

        yield start
    for server in servers:
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def site(transactional_db, settings):
    listener = socket.create_server(("127.0.0.1", 0))
    settings.PUBLIC_URL = f"http://127.0.0.1:{listener.getsockname()[1]}"
    settings.CSRF_TRUSTED_ORIGINS = [settings.PUBLIC_URL]
    config = uvicorn.Config(
        "rentparty.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    until(lambda: server.started)
    yield settings.PUBLIC_URL
    server.should_exit = True
    thread.join(30)
