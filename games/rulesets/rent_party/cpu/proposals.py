"""Making offers, and knowing when to leave people alone."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rulesets.base import Thought
from games.rulesets.cpu.talk import Occasion
from games.rulesets.rent_party.board import COLOR_SETS, STATIONS
from games.rulesets.rent_party.cpu.deals import Deal
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.sets import completes_set
from games.rulesets.rent_party.moves import Bundle, Offer, Withdraw
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import others

MOST_HAGGLES = 2
"""Counter-offers to one player in a round."""
LEAST_WAIT, LONGEST_WAIT = 2, 12
"""Rounds before it turns to the same player again. Each offer that fails adds more."""
CONCESSION = 0.25
"""How much more of the gain it offers after each of those."""
MOST_DEALS = 10
WORTH_ASKING = 60


class Want(NamedTuple):
    group: tuple[int, ...]
    deeds: tuple[int, ...]
    finishes: bool


def haggles(mind: Mind, partner: int) -> int:
    lately = mind.memory.get(f"offered_in:{partner}") == mind.view.round
    return mind.memory[f"haggles:{partner}"] if lately else 0


def note_haggle(mind: Mind, partner: int, count: int = 1) -> None:
    mind.memory[f"haggles:{partner}"] = haggles(mind, partner) + count
    mind.memory[f"offered_in:{partner}"] = mind.view.round


def stale_offer(mind: Mind) -> Withdraw | None:
    """One from an earlier round, whose terms may no longer suit it."""
    mine = (move for move in mind.legal if isinstance(move, Withdraw))
    return next((move for move in mine if not haggles(mind, move.to)), None)


def propose(mind: Mind) -> Thought | None:
    memory, now = mind.memory, mind.view.round
    if now < memory.get("next_look", 0):
        return None
    memory["next_look"] = now + max(1, round(mind.skill.patience * (1 - mind.dealing / 2)))
    partners = [partner for partner in others(mind.view, mind.seat) if _may_ask(mind, partner)]
    priced = [best for deal in _deals(mind, partners) if (best := _priced(deal))]
    if not priced:
        return None
    _, offer, deal = max(priced, key=lambda option: option[0])

    partner, wanted = offer.to, offer.take.deeds[0]
    snubs = _snubs(mind, partner)
    memory[f"snubs:{partner}"], memory[f"wanted:{partner}"] = snubs + 1, wanted
    note_haggle(mind, partner, MOST_HAGGLES)
    owners = deal.outlook.position.owners
    theirs = any(completes_set(owners, partner, space) for space in offer.give.deeds)
    if theirs and completes_set(owners, mind.seat, wanted):
        return mind.tell(offer, Occasion.OFFER, partner, "both_sets")
    return mind.tell(offer, Occasion.OFFER, partner, "want_deed", wanted)


def _snubs(mind: Mind, partner: int) -> int:
    """Its offers to this player since it last got what it asked them for."""
    wanted = mind.memory.get(f"wanted:{partner}")
    if wanted is None or mind.view.owners[wanted] == mind.seat:
        return 0
    return mind.memory[f"snubs:{partner}"]


def _may_ask(mind: Mind, partner: int) -> bool:
    last = mind.memory.get(f"offered_in:{partner}")
    wait = min(LONGEST_WAIT, LEAST_WAIT + _snubs(mind, partner) * 3 // 2)
    return last is None or mind.view.round >= last + wait


def _priced(deal: Deal) -> tuple[float, Offer, Deal] | None:
    mind = deal.mind
    share = mind.skill.opening + mind.dealing / 5 + CONCESSION * _snubs(mind, deal.partner)
    price = deal.price_leaving(share)
    gains = deal.gains(price)
    if gains.mine < WORTH_ASKING or gains.theirs <= 0 or deal.surplus(gains) <= 0:
        return None
    if price > deal.most or (price <= 0 and not deal.give.deeds):
        return None
    # An offer that leaves the partner little is likely to be turned down.
    appeal = min(gains.mine, gains.theirs / share)
    return (appeal, offer, deal) if (offer := deal.offer(price)) else None


def _deals(mind: Mind, partners: list[int]) -> list[Deal]:
    """What it wants of each, for cash or for what they want of it. Those that make sets first."""
    ideas = [
        (take.finishes, give.finishes, partner, give.deeds, take.deeds)
        for partner in partners
        for take in _worth_seeking(mind, mind.seat, partner)
        for give in (*_worth_seeking(mind, partner, mind.seat), Want((), (), finishes=False))
        if give.group != take.group
    ]
    return [
        Deal(mind, partner, Bundle(deeds=give), Bundle(deeds=take))
        for *_, partner, give, take in sorted(ideas, reverse=True)[:MOST_DEALS]
    ]


def _worth_seeking(mind: Mind, seat: int, holder: int) -> list[Want]:
    return [want for want in wants(mind.view, seat, holder) if want.finishes or mind.skill.sharp]


def wants(view: View, seat: int, holder: int) -> Iterator[Want]:
    """The holder's part of each group that the seat has begun."""
    owners = view.owners
    for group in (*COLOR_SETS.values(), STATIONS):
        held = [owners[at] for at in group]
        if seat in held and holder in held:
            finishes = held.count(seat) + held.count(holder) == len(group)
            yield Want(group, tuple(at for at in group if owners[at] == holder), finishes)
