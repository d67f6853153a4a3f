"""A whole state that fits a view, so that a CPU can try moves with the real rules."""

from copy import copy

from games.rulesets.chance import Chance
from games.rulesets.rent_party.board import DECKS, PASS_CARD, Deck
from games.rulesets.rent_party.moves import NOTHING
from games.rulesets.rent_party.state import Auction, Market, OpenOffer, Position, State, Terms
from games.rulesets.rent_party.view import AuctionView, MarketView, View
from games.rulesets.rent_party.worth import percent_tax


def imagine(view: View, chance: Chance) -> State:
    """The decks are shuffled, others' sealed answers are passes, and others' offers are empty."""
    public = {name: copy(getattr(view, name)) for name in Position.__struct_fields__}
    public["estates"] = [estate.copy() for estate in view.estates]
    return State(
        **public,
        decks={deck: _deck(view, deck, chance) for deck in DECKS},
        auction=_auction(view.auction, view.viewer) if view.auction else None,
        market=_market(view.market, view.viewer) if view.market else None,
        offers=[
            OpenOffer(offer.id, offer.by, offer.to, offer.terms or Terms(NOTHING, NOTHING))
            for offer in view.offers
        ],
        percent_tax=percent_tax(view, view.turn),
        offers_made=max((offer.id for offer in view.offers), default=0),
        step=max((debt.id for debt in view.debts), default=0),
    )


def _deck(view: View, deck: Deck, chance: Chance) -> list[int]:
    cards = chance.shuffled(range(len(DECKS[deck])))
    if deck in view.passes:
        cards.remove(PASS_CARD[deck])
    return cards


def _auction(seen: AuctionView, viewer: int | None) -> Auction:
    own_bids = seen.own_bids or {}
    return Auction(
        id=0,
        spaces=seen.spaces,
        sealed=seen.sealed,
        estate=seen.estate,
        answers={seat: own_bids.copy() if seat == viewer else {} for seat in seen.answered},
        leader=seen.leader,
        high_bid=seen.high_bid,
        steep=seen.steep,
    )


def _market(seen: MarketView, viewer: int | None) -> Market:
    own_prices = seen.own_prices or {}
    return Market(0, {seat: own_prices.copy() if seat == viewer else {} for seat in seen.answered})
