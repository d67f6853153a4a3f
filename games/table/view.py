"""The one filter for secrets. Every page, socket, nudge and API call reads a table through it."""

from datetime import datetime
from functools import cached_property
from typing import Any

from msgspec import Struct

from games.rulesets.base import AnyRuleset, Ask, Fact, Proposal, Timing
from games.rulesets.phrase import Phrase
from games.table import orders, pauses, play, seat_offers, sentences, stand_ins, votes, weights
from games.table.engine import Entry, How, TableEngine
from games.table.facts import Ordered, TableFact
from games.table.orders import OrdersView
from games.table.state import Hold, Pause, StandIn, Status, TradeTally, Vote
from games.table.strike_costs import StrikeCost, strike_cost


class TableView(Struct, frozen=True):
    """A table as one viewer may know it. `viewer` is a seat, or None for the public."""

    viewer: int | None
    status: Status
    game: Any
    """The ruleset's view."""
    asks: dict[int, Ask]
    """The open decisions. None is open during a pause."""
    deadlines: dict[int, datetime]
    proposals: list[Proposal]
    strikes: list[int]
    strike_limit: int
    strike_cost: StrikeCost
    """Of the last strike."""
    missed_markets: list[int]
    """The seats with a strike that only answering a market clears."""
    still_in: list[int]
    forfeited: tuple[int, ...]
    dismissed: dict[int, str]
    stand_ins: dict[int, StandIn]
    """By seat, in order, of those that are still in."""
    waits_for: list[int]
    """Those who are away, if that leaves nobody to play."""
    offered: list[int]
    """The abandoned seats that a newcomer may take."""
    winners: list[int]
    vote: Vote | None
    undecided: list[int]
    pause: Pause | None
    unready: list[int]
    hold: Hold | None
    ends_at: datetime | None
    trades: dict[int, TradeTally]
    orders: OrdersView | None
    """The viewer's own standing orders, if they have any."""

    @property
    def decision(self) -> str | None:
        ask = None if self.viewer is None else self.asks.get(self.viewer)
        return play.decision_id(ask) if ask and ask.seat not in self.stand_ins else None

    @property
    def awaited(self) -> set[int]:
        """The seats that have something to answer. Nobody waits for a stand-in."""
        pause = self.pause
        pressed = pause and (pause.return_came or not pause.seats_safe)
        asked = self.asks.keys() - self.stand_ins.keys()
        return {*asked, *self.undecided, *(self.unready if pressed else ())}

    @property
    def is_turn_ending(self) -> bool:
        """Only End turn is left. Over days it presses itself soon, so its clock is no deadline."""
        return any(ask.timing is Timing.CLOSING for ask in self.asks.values())

    @property
    def deadline(self) -> datetime | None:
        """The viewer's own, or else the table's next."""
        if self.pause:
            return self.pause.final_call.until if self.pause.final_call else None
        if self.viewer in self.deadlines:
            return self.deadlines[self.viewer]
        return min(self.deadlines.values(), default=None)


def view(engine: TableEngine, viewer: int | None) -> TableView:
    state, ruleset = engine.state, engine.ruleset
    return TableView(
        viewer=viewer,
        status=engine.status,
        game=ruleset.view(engine.game, viewer),
        asks={} if state.pause else engine.asks,
        deadlines={seat: clock.deadline for seat, clock in state.clocks.items()},
        proposals=ruleset.proposals(engine.game),
        strikes=list(state.strikes),
        strike_limit=engine.times.strikes,
        strike_cost=strike_cost(engine),
        missed_markets=sorted(state.missed_markets),
        still_in=engine.still_in,
        forfeited=state.forfeited,
        dismissed=dict(state.dismissed),
        stand_ins=stand_ins.playing(engine),
        waits_for=stand_ins.away(engine) if state.waiting_since else [],
        offered=seat_offers.offered(engine),
        winners=ruleset.winners(engine.game),
        vote=state.vote,
        undecided=votes.undecided(engine),
        pause=state.pause,
        unready=pauses.unready(engine),
        hold=state.hold,
        ends_at=state.ends_at,
        trades=dict(state.trades),
        orders=None if viewer is None else orders.view(engine, viewer),
    )


class Seen(Struct, frozen=True, dict=True):
    """A move in the log as one viewer may know it."""

    at: datetime
    seat: int | None
    how: How
    facts: list[Fact]
    ruleset: AnyRuleset
    order: Phrase | None = None
    """The viewer's own standing order that made the move."""

    @cached_property
    def story(self) -> list[Phrase]:
        """Every step of it. `games/table/news.py` has what mattered."""
        told = (
            sentences.tell(fact) if isinstance(fact, TableFact) else self.ruleset.tell(fact)
            for fact in self.facts
        )
        return list(filter(None, told))

    @cached_property
    def breaks(self) -> tuple[bool, bool]:
        """Whether the log starts a new line before this move, and after it."""
        reporter, kinds = self.ruleset.reporter, set(map(type, self.facts))
        is_apart = not kinds.isdisjoint(reporter.has_own_line) or any(
            weights.has_own_line(fact) for fact in self.facts if isinstance(fact, TableFact)
        )
        return is_apart, is_apart or not kinds.isdisjoint(reporter.ends_line)


def seen(ruleset: AnyRuleset, entry: Entry, viewer: int | None) -> Seen:
    """Of the table's own facts, it shows only those that are worth a sentence."""
    facts: list[Fact] = []
    how, order = entry.how, None
    for fact in entry.facts:
        if isinstance(fact, Ordered):
            if viewer == entry.seat and ruleset.order_book:
                order = ruleset.order_book.explain(fact.cause)
            elif how is How.ORDER:
                how = How.HAND
        elif isinstance(fact, TableFact):
            if sentences.tell(fact):
                facts.append(fact)
        elif shown := ruleset.reveal(fact, viewer):
            facts.append(shown)
    return Seen(entry.at, entry.seat, how, facts, ruleset, order)
