"""The answers to the council that are asked about before they count."""

from games.pages.doubts import Doubt, far_above, nearly_all
from games.pages.landlords.faces import HOME_FACES
from games.rulesets.base import Move
from games.rulesets.landlords.moves import Seal
from games.rulesets.landlords.rules import PRICE
from games.rulesets.landlords.view import View


def doubt(game: View, me: int, move: Move) -> Doubt | None:
    if not isinstance(move, Seal):
        return None
    bids = ((HOME_FACES[home].card.name, PRICE, most) for home, most in move.maxima.items())
    cost = sum(move.maxima.values()) + move.pledge
    # In the first rounds, all of one's cash is no more than the price of a property.
    return far_above(bids) or (nearly_all(cost, game.rent[me]) if cost > PRICE else None)
