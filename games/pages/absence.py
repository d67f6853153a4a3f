"""What a stretch of the log meant for one seat.

Every amount is how far a fact moved the seat's figures. So the lines add up to the whole change,
even for a fact that its game has no heading for.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import add, sub
from typing import Any, NamedTuple, TypeAlias

from msgspec import structs

from games.rulesets.base import AnyRuleset, Fact
from games.rulesets.news import NOTABLE, ROUTINE, News
from games.rulesets.phrase import FormerNames, Phrase, for_each_reader, with_names
from games.rulesets.phrase import phrase as _
from games.table import facts as f
from games.table import leads
from games.table.engine import Entry, How, TableEngine, apply_facts
from games.table.news import news_in_moves, news_through, ranked, without_lost_leads
from games.table.player_state import cost_of_missing
from games.table.strike_costs import strike_cost
from games.table.view import Seen, seen

NEWS_IN_VIEW = 5
"""The rest is folded."""
UNNAMED = _("Everything else")
_UNDONE = _("Moves that were undone")

Amounts: TypeAlias = tuple[int, ...]
"""One for each of a game's figures."""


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
    compare: Callable[[Any, Any, int], Iterable[Phrase]]
    """How the seat's holdings differ between the views before and after."""
    hops: Callable[[Any, Sequence[Fact]], Iterable[Hop]] = lambda game, facts: ()
    """The last few, to replay."""


class Line(NamedTuple):
    heading: Phrase
    amounts: Amounts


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
    holdings: list[Phrase]
    """How the seat's have changed."""
    played: list[Played]
    """The moves that were made for the seat."""
    hops: list[Hop]

    def __bool__(self) -> bool:
        return bool(self.lines or self.news or self.holdings or self.played or self.hops)


def sum_up(
    digest: Digest,
    engine: TableEngine,
    after: int,
    entries: Sequence[Entry],
    *,
    seat: int,
    viewer: int | None,
    former_names: FormerNames = lambda move: {},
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
    # Hops do not say which move they come from, so none from before a hand-over is replayed.
    facts = [fact for at, move in moves.items() if not former_names(at) for fact in move.facts]
    return Absence(
        after=after,
        until=after + len(entries),
        figure_names=names,
        totals=tuple(map(sub, digest.figures(game, seat), start))[: len(names)],
        lines=_merge(
            Line(with_names(heading, former_names(at)), amounts[: len(names)])
            for at, (heading, amounts) in changes
        ),
        news=_news(engine, moves, seat, former_names),
        holdings=list(digest.compare(before, now, seat)),
        played=_played(ruleset, moves.values(), seat, viewer),
        hops=list(digest.hops(now, facts)),
    )


def _play(
    digest: Digest, engine: TableEngine, entry: Entry, seat: int, viewer: int | None
) -> list[Line]:
    lines, figures = [], digest.figures(engine.game, seat)
    for fact in entry.facts:
        apply_facts(engine.ruleset, engine.state, engine.game, [fact])
        if isinstance(fact, f.TableFact) and not isinstance(fact, f.Restored):
            continue  # No other fact of the table changes the game.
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


def _news(
    engine: TableEngine, moves: Mapping[int, Seen], seat: int, former_names: FormerNames
) -> list[News]:
    """All that was notable, and after a quiet stretch the best of the rest."""
    ruleset = engine.ruleset
    leader = leads.leader(ruleset.scores(engine.game), engine.still_in)
    told = [one for one in news_through(ruleset, moves, former_names) if not one.is_detail]
    happened = _count_repeats(without_lost_leads(told, leader))
    struck = [it for it in happened if isinstance(it.facts[-1], f.Struck) and seat in it.own]
    strikes, limit = engine.state.strikes[seat], engine.times.strikes
    if struck and 0 < strikes < limit and seat in engine.voters and not engine.over:
        cost = cost_of_missing(
            strike_cost(engine), limit - strikes, missed_market=seat in engine.state.missed_markets
        )
        happened.append(structs.replace(struck[-1], sentence=cost))
    # Of equal weights, what was notable stays in order, and of the rest the latest comes first.
    notable = [one for one in happened if one.weight_for(seat) >= NOTABLE]
    lesser = [one for one in reversed(happened) if one.weight_for(seat) < NOTABLE]
    return [
        one
        for place, one in enumerate(ranked([*notable, *lesser], seat))
        if one.weight_for(seat) >= (ROUTINE if place < NEWS_IN_VIEW else NOTABLE)
    ]


def _count_repeats(news: Sequence[News]) -> list[News]:
    """A sentence stays where it was last said, so that a pause and its end stay in order."""
    keys = [one.sentence.render() for one in news]
    counts, last = Counter(keys), {key: place for place, key in enumerate(keys)}
    return [
        one
        if counts[key] == 1
        else structs.replace(one, sentence=_times(one.sentence, counts[key]))
        for place, (key, one) in enumerate(zip(keys, news, strict=True))
        if last[key] == place
    ]


def _times(sentence: Phrase, count: int) -> Phrase:
    return for_each_reader(
        sentence.versions,
        lambda reader: _(
            "{sentence} (×{count})", sentence=sentence.for_reader(reader), count=count
        ),
    )


def _played(
    ruleset: AnyRuleset, moves: Iterable[Seen], seat: int, viewer: int | None
) -> list[Played]:
    # The public cannot tell an order from a move by hand, so an emailed link lists both.
    ways = (How.ORDER if viewer == seat else How.HAND, How.SAFE, How.STAND_IN)
    runs: list[list[Seen]] = []
    for previous, move in pairwise([None, *moves]):
        if not (move and move.seat == seat and move.how in ways):
            continue
        # Several houses built in a row by one order read as one line.
        if runs and move.order and previous and previous.order == move.order:
            runs[-1].append(move)
        else:
            runs.append([move])
    return [
        Played(story, run[0].how, run[0].order)
        for run in runs
        if (story := [one.sentence for one in news_in_moves(ruleset, run)])
    ]
