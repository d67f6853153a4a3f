"""How many workers `-n auto` starts, and the order in which they take the files."""

import os
from collections import Counter
from pathlib import Path

import pytest

MOST_WORKERS = 8
# Roughly the seconds that a test with each of these takes.
_SECONDS = {"serve": 30, "phone": 3, "world": 5}


def pytest_xdist_auto_num_workers(config):
    """No workers for one file, for a search by name, or to show output as it comes."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    is_one_file = len(paths) == 1 and paths.pop().is_file()
    if is_one_file or config.option.keyword or config.option.capture == "no":
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # The extra one uses the time that the others spend waiting for clocks and servers.
    return min(cores + 1, MOST_WORKERS)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Slow files come first, so that no worker is left with one at the end.

    Those with phones are together, so that they share a browser.
    """
    seconds = Counter()
    for item in items:
        seconds[item.path] += sum(_SECONDS.get(name, 0) for name in item.fixturenames)
    with_phones = {item.path for item in items if "phone" in item.fixturenames}
    items.sort(key=lambda item: (item.path not in with_phones, -seconds[item.path], item.path))
