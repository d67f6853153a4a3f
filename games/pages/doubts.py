"""When a typed, sealed bid looks like a slip. Each game says what things are worth."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _

TIMES_THE_PRICE = 3
SHARE_OF_MEANS = 0.8


@dataclass(frozen=True)
class Doubt:
    reason: Phrase
    amount: int
    """Named on the button that goes ahead."""


def far_above(bids: Iterable[tuple[Value, int, int]]) -> Doubt | None:
    """Each bid is a thing's name, its printed price and the amount."""
    for name, price, amount in bids:
        if amount >= TIMES_THE_PRICE * price:
            reason = _(
                "That is {amount} for {name}, whose price is {price}.",
                amount=amount,
                name=name,
                price=price,
            )
            return Doubt(reason, amount)
    return None


def nearly_all(cost: int, means: int) -> Doubt | None:
    """`cost` is the most that the answer can take."""
    if not cost or cost < SHARE_OF_MEANS * means:
        return None
    return Doubt(_("That could cost {cost}, and you have {means}.", cost=cost, means=means), cost)
