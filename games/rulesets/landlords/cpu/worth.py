"""What things are likely to bring in by the end of the game."""

from statistics import fmean

from games.rulesets.landlords.cards import DESIGNS, LAND_TAX, POLICIES, PROPERTIES
from games.rulesets.landlords.clauses import PayLater
from games.rulesets.landlords.promises import standing
from games.rulesets.landlords.rents import stays, workings
from games.rulesets.landlords.rules import PRICE, TAX_PLACES, TAX_VOTES
from games.rulesets.landlords.state import Public, holdings
from games.rulesets.landlords.view import View

AVERAGE_BASE = fmean(design.base for design in DESIGNS.values())
CARD_WORTH = 3
LATER_WORD = 2.5
"""What a seat gains on the others by aiming its issues after theirs have landed."""
LATER_SEAT = 2
"""In turn order it has the later word on the policy as well."""
TURN_WORTH = 2
"""What a draw turn's cards tend to add at once, while rent is wanted for buying."""
POLICY_LIFE = 4
"""The rounds for which an enacted policy tends to stand."""
TAX_DELAY = 0.4
"""The rounds that each vote on the Land Tax tends to add."""


def collections_left(game: Public) -> float:
    """Expected, this round's included."""
    if game.last_round:
        return 1
    if game.tax_defeats or game.policy == LAND_TAX:
        return 1 + TAX_DELAY * (TAX_VOTES - game.tax_defeats) + (game.phase == "jury")
    first = max(TAX_PLACES[0], game.round + (game.phase != "draw"))
    arrival = (first + TAX_PLACES[-1]) / 2
    return arrival - game.round + 1 + TAX_DELAY * TAX_VOTES


def home_worth(game: Public, home: str, owner: int) -> float:
    later = collections_left(game) - 1
    worth = (1 + later) * PROPERTIES[home].base
    for source, change in workings(game, home, owner, game.slots):
        if source in POLICIES:
            worth += change * (1 + min(later, POLICY_LIFE / 2))
        else:
            worth += change * (1 + later * stays(source))
    return max(0, worth)


def buying_profit(game: Public) -> float:
    """What an average property, bought now, would bring in beyond its price."""
    return max(0, AVERAGE_BASE * collections_left(game) - PRICE)


def prospects(game: Public, seat: int) -> float:
    """A seat that has yet to take its draw turn is reckoned as if it had taken it.

    Whoever comes last aims their issues with the most knowledge, and would otherwise win too often.
    """
    homes = sum(home_worth(game, home, seat) for home in holdings(game, seat))
    is_to_come = seat not in game.drawn
    profit = buying_profit(game)
    word = LATER_WORD + LATER_SEAT * game.rules.turn_order
    turn = word + (TURN_WORTH + game.rent[seat] // PRICE * profit if profit else 0)
    owed = sum(
        debt.amount * ((promise.to == seat) - (debt.by == seat))
        for promise, debt in standing(game, PayLater)
    )
    return game.rent[seat] + owed + homes + is_to_come * turn


def cash_worth(game: View) -> float:
    """What 1 rent saved now will have become, once it has gone toward a property."""
    return max(1, AVERAGE_BASE * (collections_left(game) - 1) / PRICE)
