"""Naming prices at a market."""

from games.rulesets.base import Move
from games.rulesets.rent_party.board import LOTS
from games.rulesets.rent_party.cpu.cash import safety_cash
from games.rulesets.rent_party.cpu.forecast import gain
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.search import crossing
from games.rulesets.rent_party.lots import PRINTED_TOTAL, bill, highest_price, quote
from games.rulesets.rent_party.moves import Bid, Pass
from games.rulesets.rent_party.worth import others

APPETITE = 0.5
"""How far the keenest character stretches what it adds to the printed total."""
MOST_MARGIN = 3000


def answer_market(mind: Mind) -> Move:
    prices = {lot: price for lot in mind.view.on_sale if (price := _price(mind, lot))}
    return Bid(prices) if prices else Pass()


def _price(mind: Mind, lot: int) -> int | None:
    """A price is paid in full, so it adds only part of what the lot is worth beyond the lowest."""
    lowest, most = PRINTED_TOTAL[lot], highest_price(mind.view, mind.seat, lot)
    if most is None or not _leaves_enough(mind, lot, lowest):
        return None
    if (worth := _worth_paying(mind, lot)) is None:
        return None
    extra = (worth - lowest) * mind.skill.keenness * (1 + APPETITE * mind.appetite)
    price = min(most, lowest + max(0, round(extra + sum(map(mind.whim, LOTS[lot])) / 2)))
    return price if _leaves_enough(mind, lot, price) else lowest


def _leaves_enough(mind: Mind, lot: int, price: int) -> bool:
    """Where a debt can knock it out, it keeps some cash for the rents ahead."""
    left = mind.cash - bill(mind.view, mind.seat, lot, price)
    return mind.view.rules.tabs or left >= safety_cash(mind) // 3


def _worth_paying(mind: Mind, lot: int) -> int | None:
    """The price at which it would as soon see a rival win. None if even the lowest is too much."""
    view, seat, lowest = mind.view, mind.seat, PRINTED_TOTAL[lot]
    rivals = [rival for rival in others(view, seat) if highest_price(view, rival, lot)]
    outlooks = {
        buyer: mind.outlook.after(
            {at: buyer for at in LOTS[lot] if view.owners[at] != buyer}, clear=True
        )
        for buyer in (seat, *rivals)
    }

    def fortunes(buyer: int, price: int) -> dict[int, float]:
        sale = quote(view, buyer, lot, price)
        paid = {payee: amount for payee, amount in sale.payments.items() if payee is not None}
        return outlooks[buyer].fortunes({**paid, buyer: -sale.bill})

    losses = [fortunes(rival, lowest) for rival in rivals] or [mind.fortunes]

    def regret(price: int) -> float:
        won = fortunes(seat, price)
        return sum(gain(won, lost, seat) for lost in losses) / len(losses)

    return None if regret(lowest) > 0 else crossing(regret, lowest, lowest + MOST_MARGIN)
