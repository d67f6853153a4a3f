"""Which faults a run has, and in what order."""

import math
import random
from collections.abc import Collection, Sequence
from itertools import cycle, islice

RESTARTS = ("server", "web", "worker", "beat", "postgres", "redis", "mail", "push", "proxy")
LONG_FAULTS = (
    *("proxy_stopped", "proxy_wrong", "mail_outage"),
    *("disk_full", "clock_forward", "clock_back"),
)
ONE_OF_EACH_LONG_FAULT_IN = 50


def plan(count: int, kinds: Collection[str], dice: random.Random) -> list[Sequence[str]]:
    """Each step is a long fault, or one or two parts to kill at once."""
    restarts = [kind for kind in RESTARTS if kind in kinds]
    long = [kind for kind in LONG_FAULTS if kind in kinds]
    long_count = math.ceil(count * len(long) / ONE_OF_EACH_LONG_FAULT_IN) if restarts else count
    dice.shuffle(long)
    steps: list[Sequence[str]] = [[kind] for kind in islice(cycle(long), long_count)]
    left = count - len(steps) if restarts else 0
    while left:
        steps.append(dice.sample(restarts, min(left, len(restarts), dice.choice([1, 1, 2]))))
        left -= len(steps[-1])
    dice.shuffle(steps)
    return steps
