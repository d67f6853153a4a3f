"""Refuses lopsided trades, at a table that has chosen to.

A seat's trades are added up over the whole game, so that many small gifts count as one large one.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy

from games.rulesets.base import Move, RuleViolation, TradeSide
from games.rulesets.chance import FastChance
from games.rulesets.offers import Accept
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.table.engine import TableEngine
from games.table.facts import TradesTallied
from games.table.state import TradeTally

GIFT_PERCENT = 10
"""How much of its worth a seat may give away, beyond what a keen player might pay."""
LOSS_PERCENT = 50
"""And how much it may lose by trading, however keen it is."""


def why_lopsided(
    sides: Sequence[TradeSide], tallies: Mapping[int, TradeTally], cpus: Collection[int]
) -> Phrase | None:
    """A CPU has no friends, so its own offers pass, and so does whatever it agrees to lose."""
    for side in _watched(sides, cpus):
        before = tallies.get(side.seat, TradeTally())
        after, worth = _added(before, side), max(0, side.worth + before.lost)
        who, earlier = Who(side.seat), before.lost > 0
        if (over := after.given - worth * GIFT_PERCENT // 100) > 0 and after.given > before.given:
            over = min(over, after.given - before.given)
            why = _("{who} would give {over} too much for what they get.", who=who, over=over)
        elif (over := after.lost + side.promised - worth * LOSS_PERCENT // 100) > 0 and (
            side.loss > 0 or side.promised
        ):
            why = _(
                "{who} would give up {over} too much: trades can risk only {percent}% of all "
                "that a player has.",
                who=who,
                over=over,
                percent=LOSS_PERCENT,
            )
        else:
            continue
        if earlier:
            why = _("{why} Their earlier trades count too.", why=why)
        return _("This table refuses lopsided trades. {why}", why=why)
    return None


def vet(engine: TableEngine, seat: int, move: Move) -> list[TradesTallied]:
    """Refuses a lopsided offer or acceptance. Gives what to log if the move is then played."""
    if not (engine.terms.fair_trades and move.is_trade):
        return []
    # Only a legal move can be weighed, so the game's own rules speak first, on a copy.
    engine.ruleset.decide(deepcopy(engine.game), seat, move, FastChance(0))
    state, sides = engine.state, _sides(engine, seat, move)
    # What a CPU accepts was vetted when it was offered, and a stand-in has no friends either.
    reason = why_lopsided(sides, state.trades, state.cpus)
    if reason and not engine.is_automatic(seat):
        raise RuleViolation(reason)
    return [
        TradesTallied(side.seat, _added(state.trades.get(side.seat, TradeTally()), side))
        for side in _watched(sides, state.cpus)
        if isinstance(move, Accept)
    ]


def allows(engine: TableEngine, seat: int, legal_move: Move) -> bool:
    sides = _sides(engine, seat, legal_move) if legal_move.is_trade else ()
    return why_lopsided(sides, engine.state.trades, engine.state.cpus) is None


def _sides(engine: TableEngine, seat: int, move: Move) -> Sequence[TradeSide]:
    return engine.ruleset.weigh_trade(engine.ruleset.view(engine.game, seat), seat, move)


def _watched(sides: Sequence[TradeSide], cpus: Collection[int]) -> list[TradeSide]:
    return [side for side in sides if side.seat not in cpus and sides[0].seat not in cpus]


def _added(tally: TradeTally, side: TradeSide) -> TradeTally:
    """A thing excuses a high price once, or two friends could pass it back and forth."""
    fresh = {thing: extra for thing, extra in side.premiums.items() if thing not in tally.paid_for}
    excused = min(max(side.loss, 0), sum(fresh.values()))
    paid_for = [thing for thing, extra in fresh.items() if extra and excused]
    return TradeTally(
        tally.lost + side.loss, tally.given + side.loss - excused, (*tally.paid_for, *paid_for)
    )
