"""Every page, call and command at an ordinary size, and at ten times that.

Large is a game of 10,000 moves with 200 spectators and 10,000 messages, whose player has 500 other
games running, and 100 finished with 200 different people. A large club has 200 members and 5,000
games. Times are processor time, except those of the running server.
"""

import os
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.support import report, server_database
from tests.support.server import Server

SCALES = {"small": 1, "large": 10}


Figures = dict[str, dict[str, dict[str, float]]]


def measure_account(server: Server) -> Figures:
    from benchmarks.support import costs, feature_costs
    from benchmarks.support.large_account import LargeAccount

    world = LargeAccount()
    figures: Figures = defaultdict(dict)
    for size, scale in SCALES.items():
        world.grow(scale)
        found = costs.pages(world) | costs.chores(world) | feature_costs.features(world)
        found |= costs.commands(server)
        for name, cost in (found | costs.served(server, world)).items():
            figures[name][size] = cost
    return dict(sorted(figures.items(), key=lambda item: -item[1]["large"]["ms"]))


def measure_club() -> dict[str, object]:
    """The large club is built after the small one has been timed, so that one is truly small."""
    from benchmarks.support.large_club import LargeClub

    pages: Figures = defaultdict(dict)
    others: Figures = defaultdict(dict)
    for size, scale in SCALES.items():
        club = LargeClub(scale)
        for figures, found in (pages, club.pages()), (others, club.whole_lists()):
            for name, cost in found.items():
                figures[f"club: {name}"][size] = cost
    growth = max(page["large"]["ms"] / page["small"]["ms"] for page in pages.values())
    return {**pages, **others, "club_page_growth": round(growth, 2)}


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--only", choices=["account", "club"], help="time just that part")
    options = parser.parse_args()
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), 0)  # `referee` reads to the end of its input.
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder).prepare()) as server:
        server.start()  # It migrates, and gathers the static files.
        server.kill()
        server_database.join(server.environment | {"RENTPARTY_URL": "http://testserver"})
        # The club comes last, since its copied games have no log for `verify` to check.
        account = measure_account(server) if options.only != "club" else {}
        club = measure_club() if options.only != "account" else {}
        report.show({**account, **club}, options)


if __name__ == "__main__":
    main()
