"""A table's state and its game, with the only ways to change them: facts, written in the log."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rulesets.base import AnyRuleset, Ask, Fact, Timing
from games.rulesets.chance import Chance
from games.table import codec, leads
from games.table.facts import (
    CalledOff,
    Dismissal,
    Dismissed,
    Drawn,
    Ending,
    Forfeited,
    Restored,
    TableFact,
    TradesTallied,
)
from games.table.grace import QuietHours
from games.table.orders_state import OrdersState
from games.table.state import Status, TableState, TradeTally
from games.table.terms import Mode, Terms, timetable


class How(StrEnum):
    """Who or what made a move."""

    HAND = "hand"
    ORDER = "order"
    """Known to its owner alone: `view.seen` shows everyone else HAND."""
    SAFE = "safe"
    CPU = "cpu"
    STAND_IN = "stand_in"
    TABLE = "table"
    MODERATOR = "moderator"


class Entry(Struct):
    """One move in the log."""

    at: datetime
    seat: int | None
    how: How
    facts: list[Fact] = []


class TableEngine:
    def __init__(
        self,
        ruleset: AnyRuleset,
        terms: Terms,
        state: TableState,
        game: Any,
        *,
        chance: Chance,
        now: datetime,
        quiet: Mapping[int, QuietHours] | None = None,
        disconnected: Callable[[], Collection[int]] = tuple,
        orders_states: Mapping[int, OrdersState[Any]] | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.terms = terms
        self.times = timetable(terms)
        self.live = terms.mode is Mode.LIVE
        self.state = state
        self.game = game
        self.chance = chance
        self.now = now
        self.quiet = quiet if quiet and terms.grace and terms.speed == 1 else {}
        self.disconnected = disconnected
        """Gives the seats with no page open, which matters when a live room resumes."""
        self.orders_states = dict(orders_states or {})
        """Standing orders by seat. They change in place, and are no part of the log."""
        self.entries: list[Entry] = []
        """What has been added to the log since the table was loaded."""
        self._asks: dict[int, Ask] | None = None
        self._scores = ruleset.scores(game)

    # Reading

    @property
    def asks(self) -> dict[int, Ask]:
        if self._asks is None:
            self._asks = {ask.seat: ask for ask in self.ruleset.asks(self.game)}
        return self._asks

    def quiet_for(self, seat: int) -> QuietHours | None:
        """When a clock that starts now for this seat will stand still."""
        nights, weekends = self.quiet.get(seat), self.terms.weekends
        if nights and weekends:
            return replace(nights, weekend_zone=weekends.weekend_zone)
        return nights or weekends

    @property
    def over(self) -> bool:
        return not self.asks

    @property
    def turn(self) -> int:
        return next(iter(self.asks.values())).turn

    @property
    def market(self) -> int | None:
        """The id of the market that is open, which is then all that anyone is asked."""
        ask = next(iter(self.asks.values()), None)
        return ask.id if ask and ask.timing is Timing.MARKET else None

    @property
    def still_in(self) -> list[int]:
        return self.ruleset.still_in(self.game)

    @property
    def people(self) -> list[int]:
        """The people who are still in."""
        return [seat for seat in self.still_in if seat not in self.state.cpus]

    @property
    def voters(self) -> list[int]:
        """Those of them who play their own seats."""
        return [seat for seat in self.still_in if not self.is_automatic(seat)]

    def is_automatic(self, seat: int) -> bool:
        """Whether a CPU or a stand-in plays the seat."""
        return seat in self.state.cpus or seat in self.state.stand_ins

    @property
    def status(self) -> Status:
        if self.over:
            return Status.FINISHED
        if self.state.pause is None:
            return Status.PLAYING
        return Status.FINAL_CALL if self.state.pause.final_call else Status.PAUSED

    # Writing

    def begin_entry(self, how: How, seat: int | None = None) -> None:
        self.entries.append(Entry(self.now, seat, how))

    def emit(self, *facts: TableFact) -> None:
        for fact in facts:
            fact.apply(self.state)
        self.entries[-1].facts += facts

    def record(self, facts: Sequence[Fact]) -> None:
        """Log facts that the ruleset has already applied to the game."""
        self._asks = None
        self.entries[-1].facts += facts
        before, self._scores = self._scores, self.ruleset.scores(self.game)
        if lead := leads.change_of_lead(self.ruleset, self.game, before, self._scores, facts):
            self.emit(lead)
        for fact in facts if self.terms.fair_trades else ():
            for seat, loss in self.ruleset.sale_losses(fact).items():
                tally = self.state.trades.get(seat, TradeTally())
                self.emit(TradesTallied(seat, replace(tally, lost=tally.lost + loss)))
        if self.chance.draws > self.state.draws:
            self.emit(Drawn(self.chance.draws))

    def restore(self, fact: Restored, chance: Chance) -> None:
        apply_facts(self.ruleset, self.state, self.game, [fact])
        self.chance, self._asks, self._scores = chance, None, self.ruleset.scores(self.game)
        self.entries[-1].facts.append(fact)

    def call_off(self, why: Ending) -> None:
        self.emit(CalledOff(why))
        self.record(self.ruleset.settle(self.game))

    def dismiss(self, seats: Sequence[int], why: Dismissal) -> None:
        """Forfeit seats together; if that would be everyone, the scores decide."""
        if set(seats) >= set(self.still_in):
            self.call_off(Ending.ALL_GONE)
        else:
            self.emit(Dismissed(tuple(seats), why), Forfeited(tuple(seats)))
            self.record(self.ruleset.remove(self.game, seats, self.chance))


def apply_facts(ruleset: AnyRuleset, state: TableState, game: Any, facts: Iterable[Fact]) -> None:
    """Replay part of a log."""
    for fact in facts:
        if isinstance(fact, Restored):
            restored = codec.decode_snapshot(ruleset, fact.snapshot)
            for target, source in zip((state, game), restored, strict=True):
                for name in source.__struct_fields__:
                    setattr(target, name, getattr(source, name))
        elif isinstance(fact, TableFact):
            fact.apply(state)
        else:
            ruleset.apply(game, fact)
