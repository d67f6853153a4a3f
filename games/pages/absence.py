"""What a stretch of the log meant for one seat.

Every amount is how far a fact moved the seat's figures. So the lines add up to the whole change,
even for a fact that its game has no heading for.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import pairwise
from operator import add, sub
from typing import Any, NamedTuple, TypeAlias

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.table import facts as f
from games.table.engine import Entry, How, TableEngine, apply_facts
from games.table.player_state import cost_of_missing, tell_to
from games.table.strike_costs import strike_cost
from games.table.view import Seen, seen

UNNAMED = _("Everything else")
_UNDONE = _("Moves that were undone")

Amounts: TypeAlias = tuple[int, ...]
"""One for each of a game's figures."""


class Rank(IntEnum):
    """The order in which news is told."""

    RESULT = auto()
    OWN_SEAT = auto()
    OWN_DEAL = auto()
    DEPARTURE = auto()
    OWN_HOLDINGS = auto()
    OWN_OFFER = auto()
    TABLE = auto()
    OTHERS = auto()


@dataclass(frozen=True)
class Hop:
    """A piece's move between two spaces. With no steps, it is carried there."""

    seat: int
    start: int
    end: int
    steps: int
    caption: Phrase
    lingers: bool = False
    """The replay stops here for a moment."""


@dataclass(frozen=True, kw_only=True)
class Digest:
    """How a game's facts are summed up for a seat, which each of these takes last."""

    figures: Callable[[Any, int], Amounts]
    """From the state between any two facts. They must be no secret."""
    figure_names: Callable[[Any, int], Sequence[Phrase]]
    """From a view. Figures beyond the last name are not shown."""
    heading: Callable[[Fact, int], Phrase | None]
    """The line on which a fact's amounts go."""
    rank: Callable[[Fact, int], Rank | None]
    """None for a fact that is not news."""
    compare: Callable[[Any, Any, int], Iterable[tuple[Rank, Phrase]]]
    """The news in the difference between the views before and after."""
    hops: Callable[[Any, Sequence[Fact]], Iterable[Hop]] = lambda game, facts: ()
    headlines: Callable[[Any, Sequence[Fact], int], Sequence[Phrase]] = lambda game, facts, seat: ()
    """The few things that mattered. The card has them in place of all but urgent news."""


class Line(NamedTuple):
    heading: Phrase
    amounts: Amounts


class News(NamedTuple):
    rank: Rank
    sentence: Phrase


class Played(NamedTuple):
    story: list[Phrase]
    how: How
    order: Phrase | None


@dataclass(frozen=True)
class Absence:
    after: int
    until: int
    figure_names: Sequence[Phrase]
    totals: Amounts
    lines: list[Line]
    """They add up to the totals. The largest is first."""
    news: list[News]
    """What matters most is first."""
    played: list[Played]
    """The moves that were made for the seat."""
    hops: list[Hop]
    headlines: Sequence[Phrase]

    def __bool__(self) -> bool:
        return bool(self.lines or self.news or self.played or self.hops)


def sum_up(
    digest: Digest,
    engine: TableEngine,
    after: int,
    entries: Sequence[Entry],
    *,
    seat: int,
    viewer: int | None,
) -> Absence:
    """As far as `viewer` may know it. The engine stands at move `after`, and is played on."""
    ruleset, game = engine.ruleset, engine.game
    before, start = ruleset.view(game, viewer), digest.figures(game, seat)
    moves: dict[int, Seen] = {}
    changes: list[tuple[int, Line]] = []
    for number, entry in enumerate(entries, after + 1):
        changes += [(number, line) for line in _play(digest, engine, entry, seat, viewer)]
        if (back_to := f.undone_after(entry.facts)) is not None:
            # On one line, the undone amounts and their undoing cancel out.
            moves = {kept: move for kept, move in moves.items() if kept <= back_to}
            changes = [
                (at, line if at <= back_to else Line(_UNDONE, line.amounts)) for at, line in changes
            ]
        moves[number] = seen(ruleset, entry, viewer)

    now = ruleset.view(game, viewer)
    names = digest.figure_names(now, seat)
    facts = [fact for move in moves.values() for fact in move.facts]
    news = [
        *_news(digest, engine, facts, seat),
        *(News(*found) for found in digest.compare(before, now, seat)),
    ]
    return Absence(
        after=after,
        until=after + len(entries),
        figure_names=names,
        totals=tuple(map(sub, digest.figures(game, seat), start))[: len(names)],
        lines=_merge(Line(heading, amounts[: len(names)]) for _at, (heading, amounts) in changes),
        news=_count_repeats(sorted(news, key=lambda one: one.rank)),
        played=_played(moves.values(), seat, viewer),
        hops=list(digest.hops(now, facts)),
        headlines=digest.headlines(now, facts, seat),
    )


def _play(
    digest: Digest, engine: TableEngine, entry: Entry, seat: int, viewer: int | None
) -> list[Line]:
    lines, figures = [], digest.figures(engine.game, seat)
    for fact in entry.facts:
        apply_facts(engine.ruleset, engine.state, engine.game, [fact])
        earlier, figures = figures, digest.figures(engine.game, seat)
        if figures != earlier:
            shown = engine.ruleset.reveal(fact, viewer)
            heading = (shown and digest.heading(shown, seat)) or UNNAMED
            lines.append(Line(heading, tuple(map(sub, figures, earlier))))
    return lines


def _merge(lines: Iterable[Line]) -> list[Line]:
    merged: dict[str, Line] = {}
    for heading, amounts in lines:
        earlier = merged.get(key := heading.render())
        merged[key] = Line(
            heading, tuple(map(add, earlier.amounts, amounts)) if earlier else amounts
        )
    return sorted(
        (line for line in merged.values() if any(line.amounts)),
        key=lambda line: -max(map(abs, line.amounts)),
    )


def _news(digest: Digest, engine: TableEngine, facts: Sequence[Fact], seat: int) -> list[News]:
    news = []
    for fact in facts:
        if isinstance(fact, f.TableFact):
            rank, sentence = _table_rank(fact, seat), tell_to(fact, seat)
        else:
            rank = digest.rank(fact, seat)
            sentence = engine.ruleset.tell(fact) if rank else None
        if rank and sentence:
            news.append(News(rank, sentence))
    was_struck = any(isinstance(fact, f.Struck) and fact.seat == seat for fact in facts)
    strikes, limit = engine.state.strikes[seat], engine.times.strikes
    if was_struck and 0 < strikes < limit and seat in engine.voters and not engine.over:
        cost = cost_of_missing(
            strike_cost(engine), limit - strikes, missed_market=seat in engine.state.missed_markets
        )
        news.append(News(Rank.OWN_SEAT, cost))
    return news


def _table_rank(fact: f.TableFact, me: int) -> Rank | None:
    match fact:
        case f.CalledOff() | f.SeatsPutBack():
            return Rank.RESULT
        case f.Dismissed(seats):
            return Rank.OWN_SEAT if me in seats else Rank.DEPARTURE
        case f.Struck(seat) | f.StrikesTakenBack(seat):
            return Rank.OWN_SEAT if seat == me else Rank.OTHERS
        case f.StrikesCleared(seat) | f.TimedOut(seat) | f.BidsMissed(seat):
            return Rank.OWN_SEAT if seat == me else None
        case f.Paused() | f.Resumed() | f.VoteEnded():
            return Rank.TABLE
    return None


def _count_repeats(news: Sequence[News]) -> list[News]:
    """A sentence stays where it was last said, so that a pause and its end stay in order."""
    keys = [one.sentence.render() for one in news]
    counts, last = Counter(keys), {key: place for place, key in enumerate(keys)}
    return [
        News(one.rank, _("{sentence} (×{count})", sentence=one.sentence, count=counts[key]))
        if counts[key] > 1
        else one
        for place, (key, one) in enumerate(zip(keys, news, strict=True))
        if last[key] == place
    ]


def _played(moves: Iterable[Seen], seat: int, viewer: int | None) -> list[Played]:
    # The public cannot tell an order from a move by hand, so an emailed link lists both.
    ways = (How.ORDER if viewer == seat else How.HAND, How.SAFE, How.STAND_IN)
    played: list[Played] = []
    for previous, move in pairwise([None, *moves]):
        if not (move and move.seat == seat and move.how in ways and move.story):
            continue
        # Several houses built in a row by one order read as one line.
        if played and move.order and previous and previous.order == move.order:
            played[-1].story.extend(move.story)
        else:
            played.append(Played([*move.story], move.how, move.order))
    return played
