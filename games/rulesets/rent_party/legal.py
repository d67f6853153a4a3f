"""The moves that a seat could make now."""

from collections.abc import Iterator

from games.rulesets.base import Forfeit, Move
from games.rulesets.rent_party import moves
from games.rulesets.rent_party.asks import waiting
from games.rulesets.rent_party.auction import lowest_bid, reserved
from games.rulesets.rent_party.board import JAIL_FEE, SPACES
from games.rulesets.rent_party.building import why_not_build, why_not_sell
from games.rulesets.rent_party.lots import PRINTED_TOTAL
from games.rulesets.rent_party.market import why_not_price
from games.rulesets.rent_party.mortgages import why_not_mortgage, why_not_unmortgage
from games.rulesets.rent_party.state import State
from games.rulesets.rent_party.trade import why_not_accept
from games.rulesets.rent_party.undo import can_undo
from games.rulesets.rent_party.worth import can_cover, deeds_of, passes_of, still_in


def legal(state: State, seat: int) -> list[Move]:
    if state.winners or seat not in still_in(state):
        return []
    return [*answers(state, seat), *_deed_moves(state, seat), *_replies(state, seat), Forfeit()]


def answers(state: State, seat: int) -> Iterator[Move]:
    cash = state.cash[seat]
    match waiting(state).get(seat):
        case "roll":
            yield moves.Roll()
            if state.jail[seat] is not None:
                if passes_of(state, seat):
                    yield moves.UsePass()
                if cash >= JAIL_FEE:
                    yield moves.PayJail()
        case "buy":
            if cash >= SPACES[state.at[seat]].price:
                yield moves.Buy()
            yield moves.Decline()
        case "tax":
            yield moves.PayTax("flat")
            yield moves.PayTax("percent")
        case "bid":
            if state.auction and cash >= (lowest := lowest_bid(state.auction)):
                yield moves.Bid({state.auction.spaces[0]: lowest})
            yield moves.Pass()
        case "market":
            for lot in state.on_sale:
                if why_not_price(state, seat, lot, PRINTED_TOTAL[lot]) is None:
                    yield moves.Bid({lot: PRINTED_TOTAL[lot]})
            yield moves.Pass()
        case "debt" if not can_cover(state, seat):
            yield moves.Bankrupt()
        case "end_turn":
            yield moves.EndTurn()


def _deed_moves(state: State, seat: int) -> Iterator[Move]:
    held = reserved(state, seat)
    for space in deeds_of(state, seat):
        if why_not_build(state, seat, space, held) is None:
            yield moves.Build(space)
        if why_not_sell(state, seat, space) is None:
            yield moves.Sell(space)
        if why_not_mortgage(state, seat, space) is None:
            yield moves.Mortgage(space)
        if why_not_unmortgage(state, seat, space, held) is None:
            yield moves.Unmortgage(space)
    if can_undo(state, seat):
        yield moves.Undo()


def _replies(state: State, seat: int) -> Iterator[Move]:
    for offer in state.offers:
        if offer.to == seat:
            if why_not_accept(state, offer) is None:
                yield moves.Accept(offer.by, offer.id)
            yield moves.Reject(offer.by, offer.id)
        elif offer.by == seat:
            yield moves.Withdraw(offer.to, offer.id)
