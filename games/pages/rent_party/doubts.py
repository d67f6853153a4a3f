"""The sealed bids and market prices that are asked about before they count."""

from collections.abc import Iterator

from games.pages.doubts import Doubt, far_above, nearly_all
from games.pages.rent_party.market.prices import slider
from games.rulesets.base import Move
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import moves
from games.rulesets.rent_party.appraisal import sensible_range
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.lots import PRINTED_TOTAL
from games.rulesets.rent_party.sentences.names import lot_name
from games.rulesets.rent_party.view import View

WILD = 1.5
"""Times a lot's printed total."""


def doubt(game: View, me: int, move: Move) -> Doubt | None:
    if not isinstance(move, moves.Bid):
        return None
    if game.on_sale:
        return next(_past_the_slider(game, me, move), None)
    if game.auction and game.auction.sealed:
        bids = ((SPACES[at].name, SPACES[at].price, bid) for at, bid in move.bids.items())
        return far_above(bids) or nearly_all(sum(move.bids.values()), game.cash[me])
    return None


def _past_the_slider(game: View, me: int, move: moves.Bid) -> Iterator[Doubt]:
    """A sensible price often takes all the cash, so that alone is no sign of a slip."""
    for lot in game.on_sale:
        price, sensible = move.bids.get(lot, 0), sensible_range(game, me, lot)
        stops = slider(game, me, lot)
        if stops and price >= max(stops.stop, WILD * PRINTED_TOTAL[lot]):
            said = {"amount": price, "name": lot_name(lot)}
            reason = (
                _(
                    "That is {amount} for {name}, where up to {high} is sensible.",
                    high=sensible[1],
                    **said,
                )
                if sensible
                else _("That is {amount} for {name}, where you have little to gain.", **said)
            )
            yield Doubt(reason, price)
