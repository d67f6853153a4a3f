"""What a viewer may know. Nothing is shown that is not named here."""

from typing import Any

from msgspec import Struct, structs

from games.rulesets.base import Fact
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.asks import waiting
from games.rulesets.rent_party.auction import bidders, lowest_bid, reserved
from games.rulesets.rent_party.market import yet_to_answer
from games.rulesets.rent_party.state import (
    Auction,
    Decision,
    Market,
    OpenOffer,
    Position,
    State,
    Terms,
)
from games.rulesets.rent_party.worth import net_worths


class AuctionView(Struct, frozen=True):
    spaces: tuple[int, ...]
    sealed: bool
    estate: bool
    waiting: list[int]
    answered: list[int]
    """Who has passed or, if it is sealed, has given either answer."""
    leader: int | None
    high_bid: int
    lowest_bid: int
    steep: bool
    own_bids: dict[int, int] | None
    """The viewer's final answer: empty for a pass, and None until they give one."""


class MarketView(Struct, frozen=True):
    lots: tuple[int, ...]
    waiting: list[int]
    answered: list[int]
    own_prices: dict[int, int] | None
    """The viewer's final answer: empty for a pass, and None until they give one."""


class OfferView(Struct, frozen=True):
    id: int
    by: int
    to: int
    terms: Terms | None
    """None unless the viewer is a party."""


class View(Position, kw_only=True):
    viewer: int | None
    waiting: dict[int, Decision]
    deed_in_play: int | None
    """The deed that is being decided on, or the first one under the hammer."""
    auction: AuctionView | None
    market: MarketView | None
    offers: list[OfferView]
    reserved: int
    """The viewer's cash behind their own leading or sealed bid, or their prices at a market."""

    @property
    def net_worth(self) -> list[int]:
        """A page leaves the chooser's out while `pending` is "tax"."""
        return net_worths(self)


def view(state: State, viewer: int | None) -> View:
    return View(
        rules=state.rules,
        cash=state.cash.copy(),
        at=state.at.copy(),
        out=state.out.copy(),
        jail=state.jail.copy(),
        owners=state.owners.copy(),
        houses=state.houses.copy(),
        mortgaged=state.mortgaged.copy(),
        passes=state.passes.copy(),
        piggy_bank=state.piggy_bank,
        bank_houses=state.bank_houses,
        bank_hotels=state.bank_hotels,
        turn=state.turn,
        round=state.round,
        last_round=state.last_round,
        rolling=state.rolling,
        doubles=state.doubles,
        pending=state.pending,
        dice=state.dice,
        card=state.card,
        debts=state.debts.copy(),
        estates=[estate.copy() for estate in state.estates],
        undoable=state.undoable,
        winners=state.winners.copy(),
        ending=state.ending,
        tabs=state.tabs.copy(),
        lots=state.lots,
        on_sale=state.on_sale,
        last_market=state.last_market,
        viewer=viewer,
        waiting=waiting(state),
        deed_in_play=_deed_in_play(state),
        auction=_auction_view(state, state.auction, viewer) if state.auction else None,
        market=_market_view(state, state.market, viewer) if state.market else None,
        offers=[_offer_view(offer, viewer) for offer in state.offers],
        reserved=0 if viewer is None else reserved(state, viewer),
    )


def _deed_in_play(state: State) -> int | None:
    if state.auction:
        return state.auction.spaces[0]
    return state.at[state.turn] if state.pending == "buy" else None


def _auction_view(state: State, auction: Auction, viewer: int | None) -> AuctionView:
    own_bids = None if viewer is None else auction.answers.get(viewer)
    return AuctionView(
        spaces=auction.spaces,
        sealed=auction.sealed,
        estate=auction.estate,
        waiting=bidders(state, auction),
        answered=sorted(auction.answers),
        leader=auction.leader,
        high_bid=auction.high_bid,
        lowest_bid=lowest_bid(auction),
        steep=auction.steep,
        own_bids=None if own_bids is None else own_bids.copy(),
    )


def _market_view(state: State, market: Market, viewer: int | None) -> MarketView:
    own_prices = None if viewer is None else market.answers.get(viewer)
    return MarketView(
        lots=state.on_sale,
        waiting=yet_to_answer(state, market),
        answered=sorted(market.answers),
        own_prices=None if own_prices is None else own_prices.copy(),
    )


def _offer_view(offer: OpenOffer, viewer: int | None) -> OfferView:
    terms = offer.terms if viewer in (offer.by, offer.to) else None
    return OfferView(offer.id, offer.by, offer.to, terms)


_PUBLIC = frozenset(
    {
        facts.AuctionClosed,
        facts.AuctionOpened,
        facts.AuctionRestarted,
        facts.BidRaised,
        facts.BidsShown,
        facts.Bought,
        facts.BuildingsSold,
        facts.Built,
        facts.CardDrawn,
        facts.Dealt,
        facts.DebtClosed,
        facts.DebtIncurred,
        facts.Declined,
        facts.EstateSeized,
        facts.FoundForSale,
        facts.GameEnded,
        facts.Inherited,
        facts.Jailed,
        facts.LastRoundCalled,
        facts.LeftJail,
        facts.LotSold,
        facts.LotWon,
        facts.LotsShuffled,
        facts.MarketClosed,
        facts.MarketOpened,
        facts.Mortgaged,
        facts.Moved,
        facts.Paid,
        facts.PassKept,
        facts.PassReturned,
        facts.Passed,
        facts.PricesShown,
        facts.Rolled,
        facts.RolledForRent,
        facts.SetCompleted,
        facts.StakesRaised,
        facts.StayedInJail,
        facts.TabPaid,
        facts.TabRaised,
        facts.TabWrittenOff,
        facts.TaxChosen,
        facts.Traded,
        facts.TurnBegan,
        facts.Undone,
        facts.Unmortgaged,
        facts.WentOut,
    }
)


def reveal(fact: Fact, viewer: int | None) -> Fact | None:
    if type(fact) in _PUBLIC:
        return fact
    match fact:
        case facts.AnswerSealed(seat):
            return fact if viewer == seat else facts.AnswerSealed(seat)
        case facts.MarketAnswered(seat):
            return fact if viewer == seat else facts.MarketAnswered(seat)
        case facts.BidVoided(seat) if viewer == seat:
            return fact
        case facts.OfferMade(offer_id, by, to):
            return fact if viewer in (by, to) else facts.OfferMade(offer_id, by, to)
        case facts.OfferClosed(_, by, to, outcome) if outcome != "lapsed" or viewer in (by, to):
            # Next to a mortgage or a trade in the log, a lapse would point at a deed in the offer.
            return fact
        case facts.TaxAssessed(seat):
            return facts.TaxAssessed(seat)
    return None


def position(view: View) -> dict[str, Any]:
    return {
        "cash": view.cash,
        "at": view.at,
        "turn": view.turn,
        "round": view.round,
        "owners": {str(space): seat for space, seat in enumerate(view.owners) if seat is not None},
        "houses": {str(space): count for space, count in enumerate(view.houses) if count},
        "mortgaged": [space for space, mortgaged in enumerate(view.mortgaged) if mortgaged],
        "out": [seat for seat, out in enumerate(view.out) if out],
        "jail": {str(seat): tries for seat, tries in enumerate(view.jail) if tries is not None},
        "passes": dict(sorted(view.passes.items())),
        "piggy_bank": view.piggy_bank,
        "tabs": [view.tabs.get(seat, 0) for seat in range(len(view.cash))],
        "lots": list(view.lots),
        "on_sale": list(view.on_sale),
        "waiting": {str(seat): decision for seat, decision in view.waiting.items()},
        "winners": view.winners,
        "bank_houses": view.bank_houses,
        "bank_hotels": view.bank_hotels,
        "net_worth": view.net_worth,
    }


def offer_terms(view: View) -> dict[int, dict[str, Any]]:
    return {offer.id: structs.asdict(offer.terms) for offer in view.offers if offer.terms}
