"""Buying from the bank, at the price or at auction."""

from games.rulesets.base import Move
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.cpu.cash import borrow, reserve, spendable
from games.rulesets.rent_party.cpu.forecast import gain, odds
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.search import crossing
from games.rulesets.rent_party.cpu.sets import completes_set
from games.rulesets.rent_party.moves import Bid, Buy, Decline, Pass
from games.rulesets.rent_party.view import AuctionView
from games.rulesets.rent_party.worth import liquidation_value, others

SEALED_SHADE = 0.8
"""A sealed bid is paid in full, so it stays under what the deed is worth."""
SMALLEST_RAISE = 10


def buy_or_decline(mind: Mind, space: int) -> Move:
    view, price = mind.view, SPACES[space].price
    richest = max(view.cash[rival] for rival in others(view, mind.seat))
    cheaper_at_auction = richest < 0.7 * price and not _is_key(mind, space)
    if mind.skill.sharp and cheaper_at_auction and not view.rules.no_auctions:
        return Decline()
    # With tabs, cash builds houses to the last buck, so no deed is bought without a thought.
    weighs_all = view.rules.tabs and mind.skill.sharp
    if mind.cash - price >= reserve(mind) and not weighs_all:
        return Buy()
    if price > _budget(mind, space) or price > _worth_paying(mind, space):
        return Decline()
    return Buy() if price <= mind.cash else borrow(mind) or Decline()


def bid_or_pass(mind: Mind, auction: AuctionView) -> Move:
    if auction.sealed:
        return _sealed_bid(mind, auction)
    [space] = auction.spaces
    limit = min(_worth_paying(mind, space), _budget(mind, space))
    if limit < auction.lowest_bid:
        return Pass()
    # A third of the way to its limit each time, so that an auction is over in a few bids.
    stride = max(SMALLEST_RAISE, (limit - auction.high_bid) // 3)
    amount = min(limit, (auction.high_bid + stride) // 5 * 5, _unbeatable(mind))
    if mind.cash < auction.lowest_bid:
        return borrow(mind) or Pass()
    return Bid({space: max(auction.lowest_bid, min(amount, mind.cash))})


def _sealed_bid(mind: Mind, auction: AuctionView) -> Move:
    worth = {space: _worth_paying(mind, space) for space in auction.spaces}
    bids: dict[int, int] = {}
    for space in sorted(worth, key=lambda space: -worth[space] / SPACES[space].price):
        left = _budget(mind, space) - sum(bids.values())
        amount = min(round(worth[space] * SEALED_SHADE), left, _unbeatable(mind))
        if amount > 0:
            bids[space] = amount
    if not bids:
        return Pass()
    return Bid(bids) if sum(bids.values()) <= mind.cash else borrow(mind) or Pass()


def _unbeatable(mind: Mind) -> int:
    """A bid that no rival could top: with their cash or, if it isn't watching, by any means."""
    view, rivals = mind.view, others(mind.view, mind.seat)
    if mind.skill.sharp and not view.rules.sealed_bids:
        return max(view.cash[rival] for rival in rivals) + 1
    return max(liquidation_value(view, rival) for rival in rivals) + 1


def _is_key(mind: Mind, space: int) -> bool:
    return any(completes_set(mind.view.owners, seat, space) for seat in mind.outlook.held)


def _budget(mind: Mind, space: int) -> int:
    """It dips halfway into its reserve for any deed, and all the way for one that makes a set."""
    return spendable(mind) + reserve(mind) // (1 if _is_key(mind, space) else 2)


def _worth_paying(mind: Mind, space: int) -> int:
    """The price at which it would as soon see its most dangerous rival pay for the deed."""
    seat, outlook = mind.seat, mind.outlook
    mine = outlook.after({space: seat})
    futures = {rival: outlook.after({space: rival}) for rival in others(mind.view, seat)}
    rival = min(futures, key=lambda rival: odds(futures[rival].fortunes({}), seat))
    means = liquidation_value(mind.view, rival)

    def regret(price: int) -> float:
        theirs = futures[rival].fortunes({rival: -min(price, means)})
        return gain(mine.fortunes({seat: -price}), theirs, seat)

    worth = crossing(regret, 0, 4 * SPACES[space].price) + mind.whim(space)
    return round(worth * (1 + mind.appetite / 4))
