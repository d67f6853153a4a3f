"""Players move, retry, double-submit and race the deadline, while everything fails in turn.

Both stacks run side by side, as real processes on loopback, with a proxy, a PostgreSQL, a Redis,
mail servers, push services and clocks of their own. It fails if anything is lost, doubled, stuck
or unfairly struck. Filling a disk needs root, to mount one.

Processes are killed with SIGKILL, and PostgreSQL is stopped with no checkpoint, but no power is
cut. The full disk holds SQLite's files or PostgreSQL's tables, and not PostgreSQL's log.
"""

import math
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

from benchmarks.support import api_players, disk, fault_plan, report, server_database
from benchmarks.support.killable_site import Site

KINDS = (*fault_plan.RESTARTS, *fault_plan.LONG_FAULTS)
NOT_IN_STACK = {
    "one_process": {"web", "worker", "beat", "postgres", "redis"},
    "shared": {"server"},
}
MUST_BE_ZERO = (
    *("lost_moves", "doubled_moves", "outage_strikes", "lost_nudges"),
    *("stuck_tables", "verify_failures", "unexplained_repeats"),
)


def try_stack(stack: str, faults: int, kinds: Collection[str], seed: int) -> dict[str, int]:
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        speed = api_players.TURN_HOURS * 3600 / api_players.TURN_SECONDS
        site = Site(running, folder, shared=stack == "shared", speed=speed)
        server_database.join(site.web.environment)
        from benchmarks.support.fault_run import FaultRun

        dice = random.Random(f"{seed} {stack}")
        return FaultRun(site, fault_plan.plan(faults, kinds, dice), dice).run()


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--faults", type=report.count, default=200, help="half go to each stack")
    parser.add_argument(
        "--only", nargs="+", choices=KINDS, metavar="KIND", help=f"of {', '.join(KINDS)}"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    kinds = set(options.only or KINDS)
    left_out = [] if "disk_full" not in kinds or disk.can_be_mounted() else ["disk_full"]
    if left_out:
        why = "disk_full needs the right to mount a tmpfs, which root has."
        if options.only:
            parser.error(why)
        print(f"Left out: {why}", file=sys.stderr)
        kinds.remove("disk_full")
    chosen = {stack: kinds - absent for stack, absent in NOT_IN_STACK.items() if kinds - absent}
    share = math.ceil(options.faults / len(chosen))
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as processes:
        runs = {
            stack: processes.submit(try_stack, stack, share, its_kinds, options.seed)
            for stack, its_kinds in chosen.items()
        }
    stacks = {name: run.result() for name, run in runs.items()}
    totals: Counter[str] = Counter()
    for figures in stacks.values():
        totals.update(figures)
    totals.update({f"{kind}_faults": 0 for kind in KINDS})
    report.show({**totals, "left_out": left_out, **stacks}, options)
    sys.exit(any(totals[name] for name in MUST_BE_ZERO))


if __name__ == "__main__":
    main()
