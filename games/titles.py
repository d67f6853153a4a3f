"""Names for tables that were given none. A host's own name would outlive their account.

They are stored in English, and each reader gets their own language.
"""

import re
import secrets
from functools import lru_cache

from games.rulesets.phrase import Phrase, Typed
from games.rulesets.phrase import phrase as _
from games.translating import spoken

TITLES = (
    _("The Leaky Roof Club"),
    _("The Turnip Street Gang"),
    _("The Late Rent Society"),
    _("The Housewarming"),
    _("The Lost Key League"),
    _("The Garden Party"),
    _("The Open House"),
    _("The Creaky Stair Circle"),
    _("The Night Tram"),
    _("The Chimney Pot Cup"),
    _("The Fixer-Uppers"),
    _("The Noisy Neighbors"),
    _("The Welcome Mat Derby"),
    _("The Harborside Hustle"),
    _("The Spare Room"),
    _("The Block Party"),
    _("The Attic Tycoons"),
    _("The Wishing Well Wager"),
    _("The Doorbell Society"),
    _("The Moving Day"),
)


def any_title() -> str:
    return secrets.choice(TITLES).template


_stock = list(TITLES)


def add_stock(title: Phrase) -> str:
    """For another app's, which may have numbers in it. Gives the template to store it by."""
    _stock.append(title)
    as_value.cache_clear()
    return title.template


@lru_cache(maxsize=4096)
def as_value(title: str) -> Phrase | Typed:
    for stock in _stock:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[1-9][0-9]{0,2})", re.escape(stock.template))
        if found := re.fullmatch(pattern, title):
            return Phrase(stock.template, {key: int(n) for key, n in found.groupdict().items()})
    return Typed(title)


def shown(title: str) -> str:
    return spoken(as_value(title))
