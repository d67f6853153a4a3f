"""A table's best recent news, kept beside its snapshot so that nobody reads the log for a line.

All of it is public. Losing it loses nothing else, and it fills again as the game goes on.
"""

import math
from collections.abc import Container, Sequence

import msgspec
from msgspec import Raw, Struct

from games.rulesets.base import AnyRuleset
from games.rulesets.news import MAJOR, ROUTINE, News
from games.rulesets.phrase import Phrase, joined
from games.table import codec
from games.table.engine import Entry, How
from games.table.facts import LeadTaken, SeatTaken, StandInBegan, undone_after
from games.table.news import line, news_in, without_lost_leads
from games.table.view import seen

KEPT = 8
SENTENCES = 2
HALF_LIFE = 24
"""In moves: about two rounds of four players."""
HEAVIEST = 5 * MAJOR
"""Or an urgent line would stay for most of a game."""


class Headline(Struct, frozen=True, array_like=True):
    """What mattered in one move."""

    move: int
    weight: int
    own: dict[int, int]
    has_own_nudge: bool
    facts: Raw

    def freshness(self, weight: int, now: int) -> float:
        return min(weight, HEAVIEST) * math.pow(0.5, (now - self.move) / HALF_LIFE)


class Headlines(Struct, array_like=True):
    kept: list[Headline] = []
    moved: dict[int, int] = {}
    """Each seat's last move by hand. They need not be told of what came before."""


_DECODER = msgspec.json.Decoder(Headlines)


def updated(ruleset: AnyRuleset, stored: str, entries: Sequence[Entry], version: int) -> str:
    """What to store after these moves, of which `version` is the last."""
    headlines = _read(stored)
    for number, entry in enumerate(entries, version - len(entries) + 1):
        # News from before a hand-over would be told in the newcomer's name.
        is_taken = any(isinstance(fact, SeatTaken) for fact in entry.facts[:1])
        if is_taken or undone_after(entry.facts) is not None:
            headlines = Headlines()
        if entry.how is How.HAND and entry.seat is not None:
            headlines.moved[entry.seat] = number
        if headline := _headline(number, news_in(ruleset, seen(ruleset, entry, None).facts)):
            headlines.kept.append(headline)
    if len(headlines.kept) > KEPT:
        *older, newest = headlines.kept
        older.sort(key=lambda it: it.freshness(max([it.weight, *it.own.values()]), version))
        headlines.kept = [*older[1 - KEPT :], newest]
    return codec.encode(headlines)


def latest(
    ruleset: AnyRuleset,
    stored: str,
    reader: int | None,
    *,
    leader: int | None,
    stood_in: Container[int],
    seen_until: int = 0,
    for_nudge: bool = False,
) -> Phrase | None:
    """The best that the reader has not seen, or else since their last move, or else of all."""
    headlines = _read(stored)
    last_own_move = 0 if reader is None else headlines.moved.get(reader, 0)
    seen_until = max(seen_until, last_own_move)
    candidates = [one for one in headlines.kept if not (for_nudge and one.has_own_nudge)]
    now = max([one.move for one in candidates], default=0)

    def merit(one: Headline) -> tuple[bool, bool, float]:
        weight = one.weight if reader is None else one.own.get(reader, one.weight)
        return one.move > seen_until, one.move > last_own_move, one.freshness(weight, now)

    for headline in sorted(candidates, key=merit, reverse=True):
        news = news_in(ruleset, codec.decode_facts(ruleset, bytes(headline.facts).decode()))
        news = [one for one in news if not _has_come_back(one, stood_in)]
        if told := _gist(without_lost_leads(news, leader), reader):
            return joined([one.sentence.for_reader(reader) for one in told])
    return None


def _has_come_back(news: News, stood_in: Container[int]) -> bool:
    fact = news.facts[-1]
    return isinstance(fact, StandInBegan) and fact.seat not in stood_in


def _gist(news: Sequence[News], reader: int | None) -> list[News]:
    """One sentence, or two if the second is major as well or the first is why the lead changed."""
    has_lead = any(isinstance(one.facts[-1], LeadTaken) for one in news)
    told = line(news, reader, SENTENCES if has_lead else 1)[:SENTENCES]
    return [one for one in told if one.weight_for(reader) >= ROUTINE]


def _headline(number: int, news: Sequence[News]) -> Headline | None:
    news = [one for one in news if one.weight and not one.is_detail]
    news = [one for one in news if max([one.weight, *one.own.values()]) >= ROUTINE]
    if not news:
        return None
    heaviest = max(news, key=lambda one: one.weight)
    seats = {seat for one in news for seat in one.seats}
    facts = {id(fact): fact for one in news for fact in one.facts}
    return Headline(
        number,
        heaviest.weight,
        {seat: max([one.weight_for(seat) for one in news]) for seat in seats},
        heaviest.has_own_nudge,
        Raw(msgspec.json.encode(list(facts.values()))),
    )


def _read(stored: str) -> Headlines:
    return _DECODER.decode(stored) if stored else Headlines()
