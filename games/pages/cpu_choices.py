"""The CPUs that a form offers, in the reader's language."""

from collections.abc import Iterable

from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.levels import TITLES
from games.translating import spoken


def characters(keys: Iterable[str] = tuple(CAST)) -> list[tuple[str, str, str]]:
    """Each one's key, name and personality."""
    return [(key, CAST[key].name, spoken(CAST[key].personality)) for key in keys]


def levels() -> list[tuple[str, str]]:
    return [(level.value, spoken(title)) for level, title in TITLES.items()]
