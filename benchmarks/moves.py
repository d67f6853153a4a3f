"""Moves a second over the page's socket, against boardgame.io on the same PostgreSQL.

Both have 8 tables of 4 sockets on one web process, and a move is done when all four have it.
Our worker and beat run in a second process, as they do when deployed; `all_in_one` has them in the
first. `chat_over_move` is the web process's CPU for a chat line to 500 spectators over that for a
move, with their chats all open or all shut, whichever is worse. The peer needs Node.js and npm.
"""

import asyncio
import re
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, Protocol

import requests
import uvloop

from benchmarks.support import peer, report, services, socket_players, spectators
from tests.support.server import Api, Server

TABLES = 8
OPENING = 100
QUICK_GAME = 300
SPECTATORS = 500
SAMPLES = 100
LONG_GAME = 2000


class Playable(Protocol):
    async def connect(self) -> None: ...
    async def move(self) -> None: ...
    async def close(self) -> None: ...


class Run(NamedTuple):
    opening: float
    quick_game: float
    whole_game: float
    p50_ms: float
    p99_ms: float


async def timed_move(table: Playable) -> float:
    start = time.perf_counter()
    await table.move()
    return time.perf_counter() - start


async def race(tables: Sequence[Playable], moves: int) -> Run:
    times: list[float] = []

    async def play(table: Playable, count: int) -> None:
        times.extend([await timed_move(table) for _ in range(count)])

    for table in tables:
        await table.connect()
    start, rates = time.perf_counter(), []
    for done, goal in pairwise((0, min(OPENING, moves), min(QUICK_GAME, moves), moves)):
        await asyncio.gather(*(play(table, goal - done) for table in tables))
        rates.append(len(tables) * goal / (time.perf_counter() - start))
    opening, quick_game, whole_game = rates
    await asyncio.gather(*(table.close() for table in tables))
    return Run(
        opening,
        quick_game,
        whole_game,
        1000 * median(times),
        1000 * report.percentile(times, 0.99),
    )


async def one_at_a_time(server: Server) -> dict[str, float]:
    """An old and a young game take turns, so that the machine's moods hit both alike."""
    old, young = socket_players.start_tables(server, 2)
    for table, moves in ((old, LONG_GAME - 20), (young, 0)):
        await table.connect()
        for _ in range(moves):
            await table.move()
    pairs = [(await timed_move(old), await timed_move(young)) for _ in range(40)]
    browser, api = requests.Session(), Api(server.url, "")
    figures = {
        "growth": median(late for late, _ in pairs) / median(early for _, early in pairs),
        "socket_ms": 1000 * median([await timed_move(young) for _ in range(SAMPLES)]),
        "form_post_ms": 1000
        * median([await young.timed_form_post(browser) for _ in range(SAMPLES)]),
        "api_ms": 1000 * median([await young.timed_api_call(api) for _ in range(SAMPLES)]),
    }
    figures["api_over_socket"] = figures["api_ms"] / figures["socket_ms"]
    await asyncio.gather(old.close(), young.close())
    return figures


async def memory_mb(server: Server, sockets: int) -> float:
    tables = socket_players.start_tables(server, sockets // 4)
    for table in tables:
        await table.connect()
    assert server.process is not None
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    await asyncio.gather(*(table.close() for table in tables))
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


def summary(runs: list[Run]) -> dict[str, float]:
    return {name: round(median(getattr(run, name) for run in runs), 1) for name in Run._fields}


def ratios(ours: list[Run], theirs: list[Run]) -> dict[str, Any]:
    pairs = list(zip(ours, theirs, strict=True))
    return {
        "whole_game_ratio": round(median(a.whole_game / b.whole_game for a, b in pairs), 2),
        "opening_ratio": round(median(a.opening / b.opening for a, b in pairs), 2),
        "quick_game_ratio": round(median(a.quick_game / b.quick_game for a, b in pairs), 2),
        "each_whole_game_ratio": [round(a.whole_game / b.whole_game, 2) for a, b in pairs],
    }


@contextmanager
def deployed(folder: Path, stack: dict[str, str]) -> Iterator[Server]:
    with closing(Server(folder, "--only", "web", **stack).prepare()) as web:
        web.beside("background", "--only", "worker", "beat").launch()
        web.start()
        yield web


def rounded(figures: dict[str, float]) -> dict[str, float]:
    return {name: round(figure, 2) for name, figure in figures.items()}


def chat_costs(folder: Path, stack: dict[str, str]) -> dict[str, float]:
    with deployed(folder, stack) as server:
        return rounded(uvloop.run(spectators.chat_and_move(server, SPECTATORS)))


def measure(folder: Path, moves: int, runs: int, sockets: int) -> dict[str, Any]:
    def play(server: Server) -> Run:
        return uvloop.run(race(socket_players.start_tables(server, TABLES), moves))

    peer.install(folder / "peer")
    ours, theirs = [], []
    with services.shared_stack() as stack:
        for run in range(runs):
            with peer.running(folder / "peer", stack["DATABASE_URL"]) as port:
                theirs.append(uvloop.run(race([peer.Match(port) for _ in range(TABLES)], moves)))
            with deployed(folder / f"run-{run}", stack) as server:
                ours.append(play(server))
        with Server(folder / "one", **stack) as server:
            all_in_one = [play(server)]
        chat = chat_costs(folder / "chat", stack)
        with Server(folder / "alone", **stack) as server:
            alone = rounded(uvloop.run(one_at_a_time(server)))
            memory = uvloop.run(memory_mb(server, sockets))
    with Server(folder / "sqlite", DATABASE_URL="", REDIS_URL="") as server:
        sqlite = summary([play(server)]) | rounded(uvloop.run(one_at_a_time(server)))
    return {
        **ratios(ours, theirs),
        **alone,
        **chat,
        "ours": summary(ours),
        "peer": summary(theirs),
        "all_in_one": summary(all_in_one) | ratios(all_in_one, theirs[-1:]),
        "sqlite": sqlite,
        "sockets": sockets,
        "memory_mb": round(memory),
    }


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--moves", type=int, default=1000, help="at each table")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--sockets", type=int, default=2000, help="held open, to weigh the server")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report.show(measure(Path(folder), options.moves, options.runs, options.sockets), options)


if __name__ == "__main__":
    main()
