"""What each act of a large account costs: in this process, in a command, or over sockets."""

import asyncio
import resource
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from statistics import median
from threading import Event
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.db.models import Sum
from django.utils import timezone

from accounts import lifecycle, throttle, tokens
from accounts.models import Person
from benchmarks.moves import timed_move
from benchmarks.support import report, socket_players
from benchmarks.support.large_account import RICH, LargeAccount
from games.actions import local, rooms
from games.models import Table, Watcher
from games.models.sql import seats_at
from games.sockets.frames import ClientState, FrameBuilder
from notifications.models import Notice
from tests.guards.world import Caller, undone
from tests.support.people import client_for, make_person
from tests.support.server import Api, Server
from tests.support.tables import Game, keep_alive
from tests.support.waiting import until

Cost = dict[str, float]
LONG_SECONDS = 0.3
REPEATS, MOVES, BUSY_TABLES = 3, 100, 4


def cost(act: Callable[[], object], tries: int = REPEATS) -> Cost:
    """The least processor time of a few tries, or of one long one, and the queries of the last."""
    times, queries = [], []

    def count(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        queries.append(sql)
        return execute(sql, *more)

    for _ in range(tries):
        throttle.reset_all()
        keep_alive()
        queries.clear()
        with connection.execute_wrapper(count):
            start = time.process_time()
            act()
            times.append(time.process_time() - start)
        if times[-1] > LONG_SECONDS:
            break
    return {"ms": round(1000 * min(times), 1), "queries": len(queries)}


def pages(world: LargeAccount) -> dict[str, Cost]:
    """Every GET that gives the player, or a moderator, a page or a next game."""
    costs = {}
    for name, address in world.pages().items():
        caller = world.callers["moderator" if address.startswith("/admin/") else "player"]
        get = partial(_read, caller, address)
        keep_alive()
        if get() == 200 or name.endswith("/next/"):
            costs[name] = cost(get)
    return costs


def _read(caller: Caller, address: str) -> int:
    """To its end, since a streamed answer does its work as it is read."""
    answer = caller.ask("GET", address)
    answer.getvalue()
    return int(answer.status_code)


def chores(world: LargeAccount) -> dict[str, Cost]:
    def show() -> None:
        builder.update(clients)

    def from_nothing(address: str) -> None:
        cache.clear()
        assert world.callers["player"].ask("GET", address).status_code == 200

    def last_frame() -> None:
        cache.clear()
        FrameBuilder(world.over.table, []).update([ClientState(world.over.people[0], "en")])

    def call(method: str, path: str, body: dict[str, Any]) -> None:
        with undone():
            answer = world.callers["player"].ask(method, f"/api/tables{path}", body)
            assert answer.status_code == 200, answer.content

    def erase() -> None:
        with undone():
            lifecycle.erase(world.person)

    def merge() -> None:
        with undone():
            Person.objects.filter(pk=world.person.pk).update(email="")
            lifecycle.merge(Person.objects.get(pk=world.person.pk), make_person())

    table = world.long.table
    builder = FrameBuilder(table, seats_at(table))
    clients = [ClientState(person, "en") for person in (*world.long.people, *world.fans) if person]
    replay = f"{world.over.url}replay/{world.over.table.version}/"
    return {
        "a frame for every spectator": cost(show),
        "the last move's frame": cost(last_frame),
        "the first look at a finished game": cost(partial(from_nothing, world.over.url)),
        "the first look at its recap": cost(partial(from_nothing, f"{world.over.url}?sheet=recap")),
        "the first jump to a replay's end": cost(partial(from_nothing, replay)),
        "POST /api/tables": cost(partial(call, "POST", "", {})),
        "POST /api/tables/<id>/moves": cost(
            partial(call, "POST", f"/{table.pk}/moves", {"move": "call_it_a_day"})
        ),
        "POST /api/tables/<id>/chat": cost(
            partial(call, "POST", f"/{table.pk}/chat", {"text": "Deal."})
        ),
        "deleting the account": cost(erase),
        "merging a guest": cost(merge),
    }


def commands(server: Server) -> dict[str, Cost]:
    """The processor time of a whole process. Its queries are not counted."""

    def run(*arguments: str) -> Cost:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        server.manage(*arguments)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return {"ms": round(1000 * (sum(after[:2]) - sum(before[:2])))}

    an_hour_ago = timezone.now() - timedelta(hours=1)
    return {
        "referee": run("referee"),
        "api_token": run("api_token", "bot@example.org"),
        "outage --dry-run": run("outage", an_hour_ago.isoformat(), "now", "--dry-run"),
        "verify": run("verify"),
        "backup": run("backup", f"{time.time_ns()}.backup"),
    }


def served(server: Server, world: LargeAccount) -> dict[str, Cost]:
    """By the wall clock. A move is done when every socket has it."""
    Notice.objects.update(plan_at=None)  # Setting the scene left thousands to send.
    keep_alive()
    start = time.perf_counter()
    server.start()
    costs = {"serve, until it answers": {"ms": round(1000 * (time.perf_counter() - start), 0)}}
    costs["a move to every spectator's socket"] = _moves(server, world.fans)
    costs["a move, with no CPU thinking"] = _moves(server)
    costs[f"a move, with CPUs thinking at {BUSY_TABLES} other tables"] = _beside_cpus(server)
    server.kill()
    return costs


def _moves(server: Server, fans: Sequence[Person] = ()) -> Cost:
    async def play() -> list[float]:
        await table.connect()
        times = [await timed_move(table) for _ in range(MOVES)]
        await table.close()
        return times

    game, name = Game(4, rules=RICH), settings.SESSION_COOKIE_NAME
    Watcher.objects.bulk_create(Watcher(table_id=game.id, person=fan) for fan in fans)
    cookies = [client_for(person).cookies[name].value for person in (*game.people, *fans)]
    seats = [{"cookie": f"{name}={cookie}"} for cookie in cookies]
    table = socket_players.Table(server.url, {"id": game.id, "seats": seats})
    times = asyncio.run(play())
    return {
        "ms": round(1000 * median(times), 1),
        "p95_ms": round(1000 * report.percentile(times, 0.95), 1),
    }


def _beside_cpus(server: Server) -> Cost:
    """Five Experts on Fast at each table, and one person who answers at once."""
    owner, done = make_person(), Event()
    token, lineup = tokens.issue(owner, "benchmark"), [("", "expert")] * 5
    room = rooms.Room(rules=RICH)
    busy = [
        local.start(owner, room, local.Lineup(cpus=lineup, fast=True)).pk
        for _ in range(BUSY_TABLES)
    ]

    def keep_going() -> None:
        """It watches the database, since polling would be most of the server's work."""
        api = Api(server.url, token)
        while not done.wait(0.1):
            for table in Table.objects.filter(pk__in=busy, cpu_at=None).values_list(
                "pk", flat=True
            ):
                if (view := api.get(f"tables/{table}"))["decision"]:
                    move = view["moves"][0] | {"decision": view["decision"]}
                    api.post(f"tables/{table}/moves", move)
        connection.close()

    def moves_made() -> int:
        return int(Table.objects.filter(pk__in=busy).aggregate(all=Sum("version"))["all"])

    with ThreadPoolExecutor(1) as thread:
        player = thread.submit(keep_going)
        try:
            until(lambda: moves_made() > 25 * BUSY_TABLES, 30, "the CPUs to get going")
            before = moves_made()
            figures = _moves(server) | {"their_moves": moves_made() - before}
        finally:
            done.set()
    player.result()
    for table in busy:
        local.abandon(table, owner)
    return figures
