"""Offers, and what makes a trade valid."""

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts, offers
from games.rulesets.rent_party.auction import is_covered, leading_bid
from games.rulesets.rent_party.board import DEEDS, SPACES
from games.rulesets.rent_party.lots import why_frozen
from games.rulesets.rent_party.moves import Accept, Bundle, Offer, Reject, Withdraw
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import OpenOffer, Position, State, Terms
from games.rulesets.rent_party.worth import (
    deed_worth,
    deeds_of,
    interest_due,
    owed,
    raisable,
    set_has_buildings,
)

_DEEDS = frozenset(DEEDS)


def offer(play: Play, seat: int, move: Offer) -> None:
    state, terms = play.state, Terms(move.give, move.take)
    if move.to == seat or not 0 <= move.to < len(state.out) or state.out[move.to]:
        raise RuleViolation(_("Choose another player who is still in the game."))
    if state.rules.turn_only_trading and seat != state.turn:
        raise RuleViolation(_("At this table you can make offers only on your own turn."))
    if reason := why_malformed(terms) or _why_not_now(state, seat, move.to, terms):
        raise RuleViolation(reason)
    for old in state.offers:
        if {old.by, old.to} == {seat, move.to}:
            offers.close(play, old, "replaced")
            break  # Two seats have one offer between them at most.
    play.emit(facts.OfferMade(state.offers_made + 1, seat, move.to, terms))


def accept(play: Play, seat: int, move: Accept) -> None:
    state = play.state
    deal = _find(state, move.by, seat, move.offer)
    if reason := why_not_accept(state, deal):
        raise RuleViolation(reason)
    give, take = deal.terms.give, deal.terms.take
    play.emit(facts.Traded(deal.id, deal.by, seat, deal.terms))
    for payer, payee, amount in (deal.by, seat, give.cash), (seat, deal.by, take.cash):
        if amount:
            play.emit(facts.Paid(payer, payee, amount, "trade"))
    for party, received in (deal.by, take), (seat, give):
        play.pay(party, "bank", interest_due(state, received.deeds), "interest")
        # A trade's bucks may be needed for its own interest, so a tab gets what that leaves.
        play.pay_tab(party, min(state.cash[party], received.cash))
        play.note_sets(party, received.deeds)
        if not is_covered(state, party):
            play.emit(facts.BidVoided(party))
    offers.lapse_for_deeds(play, give.deeds + take.deeds)


def reject(play: Play, seat: int, move: Reject) -> None:
    offers.close(play, _find(play.state, move.by, seat, move.offer), "rejected")


def withdraw(play: Play, seat: int, move: Withdraw) -> None:
    offers.close(play, _find(play.state, seat, move.to, move.offer), "withdrawn")


def _find(state: State, by: int, to: int, offer_id: int | None) -> OpenOffer:
    for deal in state.offers:
        if deal.by == by and deal.to == to:
            if offer_id is not None and offer_id != deal.id:
                raise RuleViolation(
                    _("That offer has been replaced. Look at the new terms."), "stale"
                )
            return deal
    raise RuleViolation(_("There is no such offer. It may have lapsed or been withdrawn."))


def why_not_accept(state: State, deal: OpenOffer) -> Phrase | None:
    if state.rules.turn_only_trading and state.turn not in (deal.by, deal.to):
        return _("At this table you can accept only on your turn or {name}’s.", name=Who(deal.by))
    return _why_not_now(state, deal.by, deal.to, deal.terms)


def why_malformed(terms: Terms) -> Phrase | None:
    give, take = terms.give, terms.take
    deeds = give.deeds + take.deeds
    items = deeds + give.passes + take.passes
    if not (items or give.cash or take.cash):
        return _("Add a deed, some bucks or a Jail pass to the offer.")
    if give.cash < 0 or take.cash < 0:
        return _("An amount of bucks can’t be negative.")
    if len(items) > 1 and len(set(items)) < len(items):
        return _("An offer can name each deed and Jail pass only once.")
    if not _DEEDS.issuperset(deeds):
        return _("Only streets, stations and utilities have deeds to trade.")
    return None


def _why_not_now(state: State, by: int, to: int, terms: Terms) -> Phrase | None:
    if state.auction is None:
        return why_not_trade(state, by, to, terms)
    # Sealed bids are ignored, so that a refusal cannot reveal one.
    return why_not_trade(state, by, to, terms, leading_bid(state, by), leading_bid(state, to))


def why_not_trade(
    position: Position, by: int, to: int, terms: Terms, by_leads: int = 0, to_leads: int = 0
) -> Phrase | None:
    """Whether both sides could carry out these terms, given any leading open bid of theirs."""
    return (
        why_not_give(position, by, terms.give)
        or why_not_give(position, to, terms.take)
        or _why_not_afford(position, by, terms.give, terms.take, by_leads)
        or _why_not_afford(position, to, terms.take, terms.give, to_leads)
    )


def why_not_give(position: Position, seat: int, gives: Bundle) -> Phrase | None:
    if gives.cash > position.cash[seat]:
        return _("{name} has only {cash} in cash.", name=Who(seat), cash=position.cash[seat])
    for space in gives.deeds:
        if position.owners[space] != seat:
            return _("{name} doesn’t own {deed}.", name=Who(seat), deed=SPACES[space].name)
        if set_has_buildings(position, space):
            return _(
                "{deed} can’t be traded until its color set has no buildings.",
                deed=SPACES[space].name,
            )
    if position.on_sale and (reason := why_frozen(position, gives.deeds)):
        return reason
    for deck in gives.passes:
        if position.passes.get(deck) != seat:
            return _("{name} doesn’t hold that Jail pass.", name=Who(seat))
    return None


def _why_not_afford(
    position: Position, seat: int, gives: Bundle, gets: Bundle, leads: int
) -> Phrase | None:
    interest = interest_due(position, gets.deeds) if gets.deeds else 0
    gain = gets.cash - gives.cash - interest
    cash = position.cash[seat] + gain
    if cash < 0:
        return _(
            "{name} couldn’t pay the {interest} due on the mortgaged deeds.",
            name=Who(seat),
            interest=interest,
        )
    if cash < leads:
        return _("{name} must keep {bid} for their leading bid.", name=Who(seat), bid=leads)
    if seat in position.tabs and (loss := _loss(position, gives, gets, gain)) > 0:
        return _(
            "{name} has a tab, so the trade can’t lower their net worth. It falls {loss} short.",
            name=Who(seat),
            loss=loss,
        )
    if not position.debts or not (debt := owed(position, seat)):
        return None
    if gain <= 0:
        return _("{name} is in debt, so a trade must leave them with more cash.", name=Who(seat))
    deeds = {*deeds_of(position, seat), *gets.deeds}.difference(gives.deeds)
    loss = _loss(position, gives, gets, gain)
    if loss > 0 and cash + raisable(position, deeds) < debt:
        return _(
            "{name} still couldn’t pay their debt, so the trade can’t lower their net worth. "
            "It falls {loss} short.",
            name=Who(seat),
            loss=loss,
        )
    return None


def _loss(position: Position, gives: Bundle, gets: Bundle, cash_gained: int) -> int:
    """How far a trade lowers a side's net worth."""
    return _worth(position, gives) - _worth(position, gets) - cash_gained


def _worth(position: Position, bundle: Bundle) -> int:
    return sum(deed_worth(position, space) for space in bundle.deeds)
