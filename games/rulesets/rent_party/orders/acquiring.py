"""Orders to buy and to bid."""

from collections.abc import Sequence
from typing import TypeAlias

from games.rulesets.orders import Cause, Step, Stop
from games.rulesets.phrase import Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import SET_OF, SPACES
from games.rulesets.rent_party.moves import Bid, Buy, Decline, Pass
from games.rulesets.rent_party.orders.sheet import GROUP_OF, Buying, Orders
from games.rulesets.rent_party.stakes import needed_by
from games.rulesets.rent_party.view import AuctionView, View

Premise: TypeAlias = Sequence[int | None] | None
"""Who owned each space when the orders were given."""


def buy(orders: Orders, premise: Premise, view: View, seat: int) -> Step | Stop:
    space = view.at[seat]
    deed, named = SPACES[space], _named_choice(orders, space)
    choice = named or orders.buy
    if choice == "ask":
        return Stop(_("Your orders leave this purchase to you."), as_asked=True)
    if stop := _asks_first(orders, view, seat, space):
        return stop
    if choice == "never":
        return Step(Decline(), Cause("never_buy"))
    if named and (stop := _set_was_broken(premise, view, seat, space)):
        return stop
    if view.cash[seat] - deed.price >= orders.keep:
        return Step(Buy(), Cause("buy", orders.keep))
    # A deed that was asked for by name, or that settles a set, is not let go without a word.
    if orders.when_short == "ask" or named or _only_chance(view, space) is not None:
        return Stop(
            _(
                "Your orders stopped: you can’t buy {deed} and still keep {keep}.",
                deed=deed.name,
                keep=orders.keep,
            ),
            names_sums=True,
        )
    return Step(Decline(), Cause("too_dear", orders.keep))


def bid(
    orders: Orders, premise: Premise, view: View, seat: int, auction: AuctionView
) -> Step | Stop:
    if not auction.sealed:
        return Stop(_("Orders don’t bid in open auctions."))
    spare = max(0, view.cash[seat] - orders.keep)
    bids, wanted = {}, False
    # In an estate, named sums have first call on the cash, and then the dearest deeds.
    for space in sorted(auction.spaces, key=lambda at: (at not in orders.bid_deeds, -at)):
        amount = _worth(orders, premise, view, seat, space)
        if isinstance(amount, Stop):
            return amount
        if amount > spare and (space in orders.bid_deeds or _only_chance(view, space) == seat):
            return Stop(
                _(
                    "Your orders stopped: you can’t bid {amount} for {deed} and still keep {keep}.",
                    amount=amount,
                    deed=SPACES[space].name,
                    keep=orders.keep,
                ),
                names_sums=True,
            )
        wanted = wanted or amount > 0
        if amount := min(amount, spare):
            bids[space] = amount
            spare -= amount
    if not bids:
        return Step(Pass(), Cause("too_dear", orders.keep) if wanted else Cause("no_bid"))
    if bids.keys() <= orders.bid_deeds.keys():
        return Step(Bid(bids), Cause("bid_sum", sum(bids.values())))
    return Step(Bid(bids), Cause("bid_share", orders.bid_percent or 0))


def _worth(orders: Orders, premise: Premise, view: View, seat: int, space: int) -> int | Stop:
    """The most that the orders would bid for a deed."""
    if space in orders.bid_deeds:
        amount = orders.bid_deeds[space]
        return (_set_was_broken(premise, view, seat, space) if amount else None) or amount
    named = _named_choice(orders, space)
    if orders.bid_percent is None or named == "ask":
        return Stop(_("Your orders leave this bid to you."), as_asked=True)
    amount = 0 if named == "never" else SPACES[space].price * orders.bid_percent // 100
    return _asks_first(orders, view, seat, space) or amount


def _only_chance(view: View, space: int) -> int | None:
    """The seat whose set hangs on this deed. None does, where a market will sell the set anyway."""
    return None if view.rules.market_days else needed_by(view, space)


def _named_choice(orders: Orders, space: int) -> Buying | None:
    return orders.buy_deeds.get(space) or orders.buy_sets.get(GROUP_OF[space])


def _asks_first(orders: Orders, view: View, seat: int, space: int) -> Stop | None:
    holder, deed = needed_by(view, space), SPACES[space].name
    if holder == seat and orders.ask_completes:
        return Stop(_("Your orders stopped: {deed} would complete your set.", deed=deed))
    if holder is not None and holder != seat and orders.ask_blocks:
        why = _("Your orders stopped: {deed} would block {who}’s set.", deed=deed, who=Who(holder))
        return Stop(why)
    return None


def _set_was_broken(premise: Premise, view: View, seat: int, space: int) -> Stop | None:
    """An order that names a street assumes that its set stands as it did."""
    for street in SET_OF[space]:
        owner = view.owners[street]
        if owner is not None and owner not in (seat, premise[street] if premise else None):
            return Stop(
                _(
                    "Your orders stopped: since you gave them, {who} has taken {street} "
                    "in the same set.",
                    who=Who(owner),
                    street=SPACES[street].name,
                )
            )
    return None
