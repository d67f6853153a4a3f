"""Every page, call and command at an ordinary size, and at ten times that.

Large is a game of 10,000 moves with 200 spectators and 10,000 messages, whose player has 500 other
games running and 100 finished. Times are processor time, except those of the running server.
"""

import os
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.support import report, server_database
from tests.support.server import Server

SCALES = {"small": 1, "large": 10}


def measure(server: Server) -> dict[str, dict[str, dict[str, float]]]:
    from benchmarks.support import costs
    from benchmarks.support.large_account import LargeAccount

    world = LargeAccount()
    figures: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for size, scale in SCALES.items():
        world.grow(scale)
        found = costs.pages(world) | costs.chores(world) | costs.commands(server)
        for name, cost in (found | costs.served(server, world)).items():
            figures[name][size] = cost
    return dict(sorted(figures.items(), key=lambda item: -item[1]["large"]["ms"]))


def main() -> None:
    options = report.parser(__doc__).parse_args()
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), 0)  # `referee` reads to the end of its input.
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder).prepare()) as server:
        server.start()  # It migrates, and gathers the static files.
        server.kill()
        server_database.join(server.environment | {"RENTPARTY_URL": "http://testserver"})
        report.show(measure(server), options)


if __name__ == "__main__":
    main()
