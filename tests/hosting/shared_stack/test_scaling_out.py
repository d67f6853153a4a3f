"""Two web processes, two workers and, by accident, two beats, on a PostgreSQL and a Redis."""

import json
from collections import Counter
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from benchmarks.support.services import Postgres, Redis
from tests.support.server import Server, play_a_move, start_game
from tests.support.smtp import MailServer
from tests.support.waiting import until

TURN_HOURS, TURN_SECONDS = 8, 3


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with ExitStack() as running:
        postgres, redis = running.enter_context(Postgres()), running.enter_context(Redis())
        mail = MailServer()
        mail.start()
        running.callback(mail.stop)
        web = Server(
            tmp_path_factory.mktemp("scaled"),
            *("--only", "web"),
            DATABASE_URL=postgres.url,
            REDIS_URL=redis.url,
            EMAIL_URL=mail.url,
            RENTPARTY_CLOCK_SPEED=TURN_HOURS * 3600 // TURN_SECONDS,
        )
        running.enter_context(closing(web.prepare()))
        other_web = web.beside("other", "--only", "web")
        workers = [web.beside(name, "--only", "worker", "beat") for name in ("one", "two")]
        for process in (web, other_web, *workers):
            process.launch()
        web.wait_until_well()
        other_web.wait_until_well()
        until(lambda: all("Running worker and beat" in worker.log for worker in workers), 90)
        players = web.players("ada@example.org", "ben@example.org")
        cookie = web.cookie("ada@example.org")
        yield SimpleNamespace(**locals())


def socket_on(server, table, cookie):
    address = f"ws://127.0.0.1:{server.port}/t/{table}/socket"
    return connect(address, origin=server.url, additional_headers={"Cookie": cookie}, proxy=None)


def hear(socket, version):
    while json.loads(socket.recv(timeout=30)).get("version", 0) < version:
        pass


def test_a_second_beat_does_no_harm(stack):
    """Both workers are woken by both beats, and still each strike and each mail comes once."""
    table, (first, second) = start_game(stack.players, turn_hours=TURN_HOURS)
    until(lambda: first.get(f"tables/{table}")["status"] == "finished", 90)
    stack.mail.wait_for(second.email, "You won!")
    assert first.get(f"tables/{table}")["strikes"] == [2, 1]
    assert set(Counter(mail["Message-ID"] for mail in stack.mail.messages).values()) == {1}


def test_a_move_reaches_a_socket_on_the_other_process_even_after_restarts(stack):
    table, players = start_game(stack.players, turn_hours=24)
    with socket_on(stack.other_web, table, stack.cookie) as socket:
        hear(socket, 1)
        hear(socket, play_a_move(table, players)["version"])

        for service in (stack.redis, stack.postgres):
            service.kill()
            service.start()
        with closing(stack.redis.client()) as redis:
            until(lambda: redis.pubsub_channels("*table*"), what="the socket to listen again")
        stack.web.wait_until_well()
        hear(socket, play_a_move(table, players)["version"])
        # With nobody moving, the next change can only come from beat and a worker.
        hear(socket, players[0].get(f"tables/{table}")["version"] + 1)
    assert "tables match" in stack.web.manage("verify")


def test_a_process_with_other_keys_is_refused(stack):
    stranger = stack.web.beside("stranger")
    stranger.environment = stranger.environment | {"RENTPARTY_DATA": str(stranger.folder)}
    assert "SECRET_KEY" in stranger.run("serve", "--only", "worker").stderr
