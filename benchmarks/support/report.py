import argparse
import json
import math
from collections.abc import Mapping, Sequence
from typing import Any


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--json", action="store_true", help="print the figures on one line")
    return made


def show(figures: Mapping[str, Any], options: argparse.Namespace) -> None:
    print(json.dumps(figures, indent=None if options.json else 2))


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[math.ceil(len(samples) * share) - 1]


def count(text: str) -> int:
    """An argument's type."""
    if int(text) < 1:
        raise ValueError
    return int(text)
