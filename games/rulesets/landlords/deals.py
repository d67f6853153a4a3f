"""Offers, and the deals that they become."""

from collections import Counter
from collections.abc import Callable, Sequence

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.clauses import Clause, Give, LobbyFor, NoBid, PayIf, PayLater, Word
from games.rulesets.landlords.facts.deals import Outcome
from games.rulesets.landlords.moves import Offer
from games.rulesets.landlords.play import Play
from games.rulesets.landlords.state import OpenOffer, Promise, State, rivals
from games.rulesets.landlords.vetting import after_deal
from games.rulesets.phrase import Who
from games.rulesets.phrase import phrase as _


def make_offer(play: Play, seat: int, move: Offer) -> None:
    state = play.state
    if move.to not in rivals(state, seat):
        raise RuleViolation(_("Make your offer to another player who is still in."))
    after_deal(state, (seat, move.to), move.clauses)
    # Whether the other side holds the cards asked for is their secret, until they answer.
    require_own_cards(state.hands[seat], seat, move.clauses)
    close_offers(play, "replaced", lambda offer: {offer.by, offer.to} == {seat, move.to})
    play.emit(f.OfferMade(OpenOffer(state.offers_made + 1, seat, move.to, move.clauses)))


def find_offer(state: State, by: int, to: int, offer_id: int | None) -> OpenOffer:
    offer = next((offer for offer in state.offers if (offer.by, offer.to) == (by, to)), None)
    if offer is None:
        raise RuleViolation(_("There is no such offer."))
    if offer_id not in (None, offer.id):
        raise RuleViolation(_("That offer has been replaced. Read the new one first."), "stale")
    return offer


def check_acceptable(state: State, offer: OpenOffer) -> None:
    clauses = offer.clauses or ()
    after_deal(state, (offer.by, offer.to), clauses)
    require_own_cards(state.hands[offer.to], offer.to, clauses)
    if not _holds_cards(state.hands[offer.by], offer.by, clauses):
        raise RuleViolation(_("{name} can no longer keep that offer.", name=Who(offer.by)))


def accept(play: Play, offer: OpenOffer) -> None:
    state, clauses = play.state, offer.clauses or ()
    check_acceptable(state, offer)
    play.emit(f.DealStruck(offer.id, offer.by, offer.to, clauses))
    other = {offer.by: offer.to, offer.to: offer.by}
    for gift in clauses:
        if isinstance(gift, Give):
            play.pay(gift.by, other[gift.by], gift.rent, "deal")
    for clause in clauses:
        if not isinstance(clause, Give):
            promise = Promise(
                state.promises_made + 1, offer.id, other[clause.by], clause, state.round
            )
            play.emit(f.PromiseStands(promise))
        if isinstance(clause, Word):
            for seat in other:
                play.pay(seat, "stakes", clause.stake, "stake")


def close(play: Play, offer: OpenOffer, outcome: Outcome) -> None:
    play.emit(f.OfferClosed(offer.id, offer.by, offer.to, outcome))


def close_offers(play: Play, outcome: Outcome, which: Callable[[OpenOffer], bool]) -> None:
    for offer in filter(which, tuple(play.state.offers)):
        close(play, offer, outcome)


def lapse_with_round(play: Play) -> None:
    """An offer about this round's policy, auctions or collection means nothing in the next."""

    def is_dated(clause: Clause) -> bool:
        overdue = isinstance(clause, PayLater) and clause.round <= play.state.round
        return overdue or isinstance(clause, LobbyFor | NoBid | PayIf)

    close_offers(play, "lapsed", lambda offer: any(map(is_dated, offer.clauses or ())))


def _holds_cards(hand: Sequence[str], seat: int, clauses: Sequence[Clause]) -> bool:
    gifts = [gift for gift in clauses if isinstance(gift, Give) and gift.by == seat]
    return all(Counter(gift.cards) <= Counter(hand) for gift in gifts)


def require_own_cards(hand: Sequence[str], seat: int, clauses: Sequence[Clause]) -> None:
    if not _holds_cards(hand, seat, clauses):
        raise RuleViolation(_("You do not hold the cards that this deal has you give."))
