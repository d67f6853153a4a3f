"""Numbers, lists and times as a language writes them. Babel and browsers share their data."""

from collections.abc import Sequence
from datetime import date, datetime, time
from functools import cache

from babel import Locale, dates, lists, numbers
from django.utils.translation import get_language

# Each is a skeleton: the parts to show, which a language puts in its own order.
_DAYS = {"day": "MMMd", "weekday": "MMMEd", "date": "yMMMd", "month": "yMMM"}


@cache
def _locale(language: str | None) -> Locale:
    return Locale.parse(language or "en", sep="-")


@cache
def thousands_mark(language: str | None) -> str:
    return numbers.get_group_symbol(_locale(language))


def decimal_mark() -> str:
    return numbers.get_decimal_symbol(_locale(get_language()))


def number(amount: int, language: str | None = None) -> str:
    """A table draws dozens for each move, so this is quicker than Babel's own."""
    if -1000 < amount < 1000:
        return str(amount)
    return f"{amount:,}".replace(",", thousands_mark(language or get_language()))


def listed(items: Sequence[str], language: str | None = None) -> str:
    """As in "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    language = language or get_language()
    # Our English has no comma before the "and", which is Britain's way.
    return lists.format_list(items, locale=_locale("en-gb" if language == "en" else language))


def without_soft_hyphens(text: str) -> str:
    """A catalog has them for our own pages. Anywhere else they can show, and spoil a search."""
    return text.replace("\N{SOFT HYPHEN}", "")


def written(moment: date | time, parts: str) -> str:
    """In the moment's own zone. `parts` is one of `_DAYS` or "dayname", then "time" and "zone"."""
    locale, wanted, texts = _locale(get_language()), parts.split(), []
    if isinstance(moment, date):
        day = moment.date() if isinstance(moment, datetime) else moment
        if wanted[0] in _DAYS:
            texts.append(dates.format_skeleton(_DAYS[wanted[0]], day, locale=locale))
        elif wanted[0] == "dayname":
            texts.append(dates.format_date(day, "E", locale))
    if isinstance(moment, datetime | time) and "time" in wanted:
        clock = dates.format_time(time(moment.hour, moment.minute), "short", locale=locale)
        texts.append(f"{clock} {moment.tzname()}" if "zone" in wanted else clock)
    # Browsers too put a plain space before "PM".
    text = (" " if wanted[0] == "dayname" else ", ").join(texts)
    return text.replace("\N{NARROW NO-BREAK SPACE}", " ")
