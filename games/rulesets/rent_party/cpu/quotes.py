"""“What would you take for it?”: terms that a CPU would accept, or why there are none."""

from collections.abc import Iterator
from itertools import islice

from msgspec import structs

from games.rulesets.base import Move, Quote, Situation
from games.rulesets.chance import FastChance
from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.cpu.deals import Deal
from games.rulesets.rent_party.cpu.imagine import imagine
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.proposals import wants
from games.rulesets.rent_party.cpu.reasons import REASONS, explain
from games.rulesets.rent_party.cpu.replies import objection
from games.rulesets.rent_party.moves import Bundle, Offer
from games.rulesets.rent_party.orders.sheet import GROUPS
from games.rulesets.rent_party.state import OpenOffer, Terms
from games.rulesets.rent_party.trade import why_not_accept
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import deeds_of, set_has_buildings

MOST_SWAPS = 8
MARKUP = 0.15
MARGINS = (0, 25, 100, 400)
SWAP_MARGIN = 50
"""What a swap must gain it beyond plain cash, to be worth naming instead."""


def quote(situation: Situation[View], asker: int, draft: Move) -> Quote:
    """For the deeds and passes that the draft takes, counting any that it gives."""
    assert isinstance(draft, Offer)
    mind = Mind(situation)
    wanted, offered = structs.replace(draft.take, cash=0), structs.replace(draft.give, cash=0)
    plain = Deal(mind, asker, wanted, offered)
    swaps = [
        Deal(mind, asker, wanted, structs.replace(offered, deeds=deeds))
        for deeds in islice(_swaps(mind, asker, wanted, offered), MOST_SWAPS)
    ]
    priced = {deal: price for deal in (plain, *swaps) if (price := _price(deal)) is not None}
    state = imagine(mind.view, FastChance(0))

    def appeal(deal: Deal) -> float:
        return deal.gains(priced[deal]).mine - (0 if deal is plain else SWAP_MARGIN)

    for deal in sorted(priced, key=appeal, reverse=True):
        gets, gives = deal.sides(priced[deal])
        if why_not_accept(state, OpenOffer(0, asker, mind.seat, Terms(gives, gets))) is None:
            return Quote(Offer(mind.seat, gives, gets), _in_words(gives, gets.cash))
    return Quote(None, REASONS["cannot"] if priced else _why_not(plain))


def _swaps(mind: Mind, asker: int, wanted: Bundle, offered: Bundle) -> Iterator[tuple[int, ...]]:
    """What it might ask for: parts of groups that it has begun, and then the dearest deeds."""
    view, sold = mind.view, set(wanted.deeds)
    parts = sorted(wants(view, mind.seat, asker), key=lambda want: not want.finishes)
    singles = sorted(deeds_of(view, asker), key=lambda at: -SPACES[at].price)
    # The asker is collecting these groups, and would gain nothing by a swap within one.
    shunned = {at for group in GROUPS.values() if not sold.isdisjoint(group) for at in group}
    for deeds in dict.fromkeys([*(want.deeds for want in parts), *((at,) for at in singles)]):
        is_free = deeds[0] not in shunned and not set_has_buildings(view, deeds[0])
        if is_free and not set(deeds) <= set(offered.deeds):
            yield tuple(sorted({*deeds, *offered.deeds}))


def _price(deal: Deal) -> int | None:
    """A grudging dealer asks more. The search is rough, so its price may need a margin too."""
    markup = round(deal.stake * MARKUP * (1 - deal.mind.dealing) / 5) * 5
    price = deal.price_leaving(deal.mind.skill.opening) - markup
    tries = (max(deal.least, price - margin) for margin in MARGINS)
    return next(filter(deal.suits, tries), None)


def _in_words(payment: Bundle, change: int) -> Phrase:
    things: list[Value] = [SPACES[at].name for at in payment.deeds]
    if payment.passes:
        things.append(ngettext("a Jail pass", "{count} Jail passes", len(payment.passes)))
    if payment.cash:
        things.append(_bucks(payment.cash))
    if change:
        return _("I’d take {things}, and give you {change}.", things=things, change=_bucks(change))
    return _("I’d take {things}.", things=things) if things else _("You can have it for nothing.")


def _bucks(amount: int) -> Phrase:
    return ngettext("{count} buck", "{count} bucks", amount)


def _why_not(deal: Deal) -> Phrase:
    reason, deed = objection(deal)
    if deed is None:
        return _("It’s worth more to me than you could pay.")
    return _("{reason} You couldn’t pay me enough.", reason=explain(reason, {"deed": deed}))
