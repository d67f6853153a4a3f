"""Whom a message names with an @, however it spells them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from accounts.lookalikes import bare_letters
from accounts.names import NAME_LIMIT, run_on
from games.models import Seat

MOST_SIGNS = 12
"""Any further @ in a message is plain text."""
_LONGEST_NAME = 2 * NAME_LIMIT
"""With room for a namesake's token."""
_SIGN = re.compile("[@\uff20]")
_PHRASE_ENDS = set(",.:;!?\u3001\u3002\uff0c\uff01\uff1f")


class _Spelling(NamedTuple):
    seat: Seat
    name: str
    folded: str
    closeness: int


def named_in(text: str, seats: Sequence[Seat]) -> list[Seat]:
    # In the middle of a word, an @ is part of an email address.
    starts = [
        sign.end()
        for sign in islice(_SIGN.finditer(text), MOST_SIGNS)
        if not run_on(text[max(sign.start() - 1, 0) : sign.start()])
    ]
    if not starts:
        return []
    spellings = [
        _Spelling(seat, name, _folded(name), closeness)
        for seat in seats
        for closeness, name in enumerate(_names(seat))
    ]
    named = {seat for start in starts for seat in _named_at_start(text[start:], spellings)}
    return [seat for seat in seats if seat in named]


def _named_at_start(text: str, spellings: Sequence[_Spelling]) -> list[Seat]:
    """The longest name wins, and then the closest spelling. Any who are still level all count."""
    matches = []
    for typed in _beginnings(text):
        folded = _folded(typed)
        matches += [
            ((len(folded), one.closeness, typed.casefold() == one.name.casefold()), one.seat)
            for one in spellings
            if one.folded == folded and _PHRASE_ENDS.intersection(typed) <= set(one.name)
        ]
        if bare_letters(typed) and not any(one.folded.startswith(folded) for one in spellings):
            break
    best = max((fit for fit, _seat in matches), default=None)
    return [seat for fit, seat in matches if fit == best]


def _beginnings(text: str) -> Iterator[str]:
    """Each that does not end inside a word."""
    for end in range(1, min(len(text), _LONGEST_NAME) + 1):
        if not run_on(text[end - 1], text[end : end + 1]):
            yield text[:end].strip()


def _names(seat: Seat) -> list[str]:
    """The loosest first: a first word, the name less any emoji, then as the table shows it."""
    plain = seat.plain_name
    words = "".join(" " if unicodedata.category(one)[0] in "SC" else one for one in plain).split()
    first = re.split("[-_]", words[0])[0] if words else ""
    return [first or plain, " ".join(words) or plain, plain, seat.name]


def _folded(name: str) -> str:
    return bare_letters(name.casefold()).casefold() or name
