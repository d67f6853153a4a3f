"""Answering an offer: yes, no or a counter-offer, and why."""

from games.rulesets.base import Thought
from games.rulesets.cpu.talk import Occasion
from games.rulesets.rent_party.board import SET_OF
from games.rulesets.rent_party.cpu.deals import Deal
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.proposals import MOST_HAGGLES, haggles, note_haggle
from games.rulesets.rent_party.cpu.sets import completes_set
from games.rulesets.rent_party.moves import NOTHING, Accept, Offer, Reject
from games.rulesets.rent_party.view import OfferView


def reply(mind: Mind, offer: OfferView) -> Thought:
    assert offer.terms is not None
    partner, give, take = offer.by, offer.terms.take, offer.terms.give
    accept, reject = Accept(partner, offer.id), Reject(partner, offer.id)
    if accept not in mind.legal:
        return mind.tell(reject, Occasion.REFUSE, partner, "cannot")

    deal, price = Deal(mind, partner, give, take), give.cash - take.cash
    gift = give == NOTHING and not deal.my_interest
    worthwhile = gift or deal.surplus(deal.gains(price)) > 0
    if worthwhile and price <= deal.most:
        return mind.tell(accept, Occasion.ACCEPT, partner)

    reason, deed = ("short_of_cash", None) if worthwhile else objection(deal)
    if haggles(mind, partner) < MOST_HAGGLES and (counter := _counter(deal, price)):
        note_haggle(mind, partner)
        return mind.tell(counter, Occasion.COUNTER, partner, reason, deed)
    return mind.tell(reject, Occasion.REFUSE, partner, reason, deed)


def _counter(deal: Deal, asked: int) -> Offer | None:
    """The same deeds at a price that suits it, if there is one."""
    if not deal.give.deeds + deal.take.deeds + deal.give.passes + deal.take.passes:
        return None
    price = deal.price_leaving(deal.mind.skill.opening)
    begging = price <= 0 and not deal.give.deeds + deal.give.passes
    if begging or price >= asked or not deal.suits(price):
        return None
    return deal.offer(price)


def objection(deal: Deal) -> tuple[str, int | None]:
    view, seat = deal.mind.view, deal.mind.seat
    for space in deal.give.deeds:
        if completes_set(deal.outlook.position.owners, deal.partner, space):
            return "your_set", space
    for space in deal.give.deeds:
        if any(view.owners[street] == seat for street in SET_OF[space] if street != space):
            return "my_set", space
    for space in deal.take.deeds:
        if view.mortgaged[space]:
            return "mortgaged", space
    return "too_little", None
