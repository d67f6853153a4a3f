"""What matters in Rent Party, and how a turn is told in a line."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from games.rulesets.base import Fact
from games.rulesets.news import (
    ASIDE,
    MAJOR,
    NOTABLE,
    PASSING,
    RESULT,
    ROUTINE,
    URGENT,
    News,
    Reporter,
)
from games.rulesets.offers import offer_news
from games.rulesets.phrase import Phrase
from games.rulesets.rent_party import facts as f
from games.rulesets.rent_party.sentences import briefly, deeds, tell
from games.rulesets.rent_party.sentences.turns import tell_stop
from games.rulesets.rent_party.state import Debt, State
from games.rulesets.rent_party.turning_points import BIG_RENT, turning_point
from games.rulesets.rent_party.worth import deed_worth

LEAD_STAKE = 50
"""A smaller rent or gift tips only a lead that is not worth the name."""

_WEIGHTS: dict[type[Fact], int] = {
    f.GameEnded: RESULT,
    f.WentOut: URGENT,
    f.SetCompleted: 3 * MAJOR // 2,
    f.LastRoundCalled: MAJOR,
    f.BidVoided: MAJOR,
    f.Jailed: ROUTINE + 4,
    f.Bought: ROUTINE + 4,
    f.AuctionClosed: ROUTINE,
    f.AuctionRestarted: ROUTINE,
    f.MarketClosed: ROUTINE,
    f.Undone: ROUTINE,
    **dict.fromkeys((f.Declined, f.AuctionOpened, f.BidRaised, f.Passed, f.StakesRaised), PASSING),
    **dict.fromkeys((f.StayedInJail, f.LeftJail), PASSING),
    **dict.fromkeys((f.AnswerSealed, f.MarketAnswered), ASIDE),
}
"""For facts that are told as they are. One with no weight here or below is left out."""

_RUNS: dict[type[Fact], Callable[[Any], Phrase]] = {
    f.Built: deeds.tell_building,
    f.BuildingsSold: deeds.tell_selling,
    f.Mortgaged: deeds.tell_mortgaging,
    f.Unmortgaged: deeds.tell_lifting,
    f.Paid: briefly.paid_all_round,
}


class RentPartyReporter(Reporter):
    ends_line = frozenset({f.TurnBegan})
    has_own_line = frozenset({f.Traded, f.MarketOpened, f.MarketClosed, f.WentOut, f.GameEnded})

    turning_point = staticmethod(turning_point)

    def news(self, facts: Sequence[Fact]) -> Iterator[News]:
        facts = _still_true(facts)
        runs: dict[object, list[Fact]] = {}
        for fact in facts:
            if key := _run_of(fact):
                runs.setdefault(key, []).append(fact)
        before: dict[type[Fact], Any] = {}
        tabs: dict[int, News] = {}
        for fact in facts:
            if key := _run_of(fact):
                if runs[key][-1] is fact:
                    yield _run(runs[key])
            elif isinstance(fact, f.TabRaised) and fact.reason != "market":
                tabs[fact.seat] = News(briefly.tab_raised(fact), ROUTINE, (fact,), is_detail=True)
            elif news := _single(fact, before):
                yield news
            before[type(fact)] = fact
        yield from tabs.values()  # The bank lends before the payment, but it reads better after.

    def swings(self, state: State, facts: Sequence[Fact]) -> Mapping[int, int]:
        swings: Counter[int] = Counter()
        for loser, gainer, amount in _transfers(state, facts):
            swings[loser] -= amount
            swings[gainer] += amount
        return swings if any(swing >= LEAD_STAKE for swing in swings.values()) else {}


def _transfers(state: State, facts: Sequence[Fact]) -> Iterator[tuple[int, int, int]]:
    def worth(spaces: Iterable[int]) -> int:
        return sum(deed_worth(state, space) for space in spaces)

    for fact in facts:
        match fact:
            case f.Paid(int(payer), int(payee), amount, "rent" | "trade"):
                yield payer, payee, amount
            case f.Traded(by=by, to=to, terms=terms):
                yield by, to, worth(terms.give.deeds) - worth(terms.take.deeds)
            case f.Inherited(seat, debtor, spaces):
                yield debtor, seat, worth(spaces)


def _still_true(facts: Sequence[Fact]) -> list[Fact]:
    """Without what was undone, the debts that have been settled and the tabs that were cleared."""
    kept: list[Fact] = []
    for fact in facts:
        match fact:
            case f.Undone():
                ended = [one for one in kept if type(one) in _RUNS and not isinstance(one, f.Paid)]
            case f.DebtClosed(debt):
                ended = [it for it in kept if isinstance(it, f.DebtIncurred) and it.debt.id == debt]
            case f.TabPaid(seat):
                ended = [it for it in kept if isinstance(it, f.TabRaised) and it.seat == seat]
            case _:
                ended = []
        if ended:
            kept = [one for one in kept if one is not ended[-1]]
        else:
            kept.append(fact)
    return kept


def _run_of(fact: Fact) -> object:
    """Facts with the same answer are told in one sentence."""
    match fact:
        case f.Built(seat) | f.Mortgaged(seat) | f.Unmortgaged(seat):
            return type(fact), seat
        case f.BuildingsSold(seat, refund=refund) if refund:
            return f.BuildingsSold, seat
        case f.Paid(payer=seat, reason="pay_each") | f.Paid(payee=seat, reason="collect_each"):
            return fact.reason, seat
    return None


def _run(run: list[Fact]) -> News:
    # Building only promises rent, so it counts for far less, and is never major.
    spent = sum(fact.price for fact in run if isinstance(fact, f.Built))
    weight = min(ROUTINE + spent // 12, MAJOR // 2 - 1)
    return News(_RUNS[type(run[0])](run), weight, tuple(run))


def rent_weight(amount: int) -> int:
    """A big rent is major. None is as urgent as losing a player."""
    return min(max(ROUTINE, amount * MAJOR // BIG_RENT), URGENT // 2 - 1)


def _single(fact: Fact, before: dict[type[Fact], Any]) -> News | None:
    """`before` has the last fact of each kind that came before it."""
    match fact:
        case f.Moved() if rolled := before.pop(f.Rolled, None):
            return News(tell_stop(rolled, fact), PASSING, (rolled, fact))
        case f.Moved():
            return _as_told(fact, PASSING)
        case f.Paid():
            return _payment(fact)
        case f.DebtIncurred(Debt(amount=amount, reason=reason)):
            return _as_told(fact, max(NOTABLE, rent_weight(amount) if reason == "rent" else 0))
        case f.Dealt(seat):
            return _as_told(fact, PASSING, {seat: ROUTINE})
        case f.PassKept(seat):
            return News(briefly.pass_kept(seat), ROUTINE, (fact,))
        case f.Inherited(deeds=spaces) | f.EstateSeized(deeds=spaces) if spaces:
            return News(briefly.estate(fact), NOTABLE, (fact,))
        case f.LotWon():
            shown = before.get(f.BidsShown)
            facts = (shown, fact) if shown else (fact,)
            return News(briefly.auctioned(fact, shown), ROUTINE + 5, facts)
        case f.MarketOpened():
            return News(briefly.market_day(fact), ROUTINE, (fact,), has_own_nudge=True)
        case f.LotSold():
            # Every market makes sets, and opens its envelopes for all to see.
            prices = before[f.PricesShown]
            sold = briefly.sold(fact.sale, prices)
            own = dict.fromkeys(sold.versions, 3 * NOTABLE) | {fact.sale.seat: 2 * MAJOR}
            return News(sold, 2 * NOTABLE, (prices, fact), own, has_own_nudge=True)
        case f.Traded(terms=terms):
            is_small = not (terms.give.deeds or terms.take.deeds)
            return _as_told(fact, NOTABLE if is_small else MAJOR)
        case f.OfferMade(by=by, to=to) | f.OfferClosed(by=by, to=to) if told := tell(fact):
            return offer_news(fact, told, (by, to), is_closed=isinstance(fact, f.OfferClosed))
    weight = _WEIGHTS.get(type(fact))
    return None if weight is None else _as_told(fact, weight)


def _payment(paid: f.Paid) -> News | None:
    match paid:
        case f.Paid(reason="rent"):
            return _as_told(paid, rent_weight(paid.amount))
        case f.Paid(reason="piggy_bank"):
            return _as_told(paid, min(ROUTINE + paid.amount // 15, MAJOR // 2 - 1))
        case f.Paid(reason="tax" | "card" | "repairs" | "jail_fee" | "starting_bucks"):
            return _as_told(paid, ROUTINE + min(paid.amount, 200) // 50)
    return None


def _as_told(fact: Fact, weight: int, own: Mapping[int, int] = {}) -> News | None:
    told, has_own_nudge = tell(fact), isinstance(fact, f.GameEnded | f.MarketClosed)
    return News(told, weight, (fact,), own, has_own_nudge) if told else None
