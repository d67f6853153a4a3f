"""Players move, retry, double-submit and race the deadline, while everything is killed in turn.

Both stacks run side by side, as real processes on loopback, with a PostgreSQL, a Redis and mail
servers of their own. It fails if anything is lost, doubled, stuck or unfairly struck.
"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

from benchmarks.support import api_players, report, server_database
from benchmarks.support.killable_site import Site

TURN_SECONDS = 5
MUST_BE_ZERO = (
    *("lost_moves", "doubled_moves", "outage_strikes", "lost_nudges"),
    *("stuck_tables", "verify_failures", "unexplained_repeats"),
)


def try_stack(shared: bool, faults: int, seed: int) -> dict[str, int]:
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        speed = api_players.TURN_HOURS * 3600 / TURN_SECONDS
        site = Site(running, folder, shared=shared, speed=speed)
        server_database.join(site.web.environment)
        from benchmarks.support.fault_run import FaultRun

        return FaultRun(site, faults, seed).run()


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument(
        "--faults", type=report.count, default=200, help="3 in 5 go to PostgreSQL's"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    few = max(1, options.faults * 2 // 5)
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as processes:
        runs = {
            "one_process": processes.submit(try_stack, False, few, options.seed),
            "shared": processes.submit(try_stack, True, max(1, options.faults - few), options.seed),
        }
    stacks = {name: run.result() for name, run in runs.items()}
    totals: Counter[str] = Counter()
    for figures in stacks.values():
        totals.update(figures)
    report.show({**totals, **stacks}, options)
    sys.exit(any(totals[name] for name in MUST_BE_ZERO))


if __name__ == "__main__":
    main()
