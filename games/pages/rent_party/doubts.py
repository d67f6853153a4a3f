"""The sealed bids and market prices that are asked about before they count."""

from games.pages.doubts import Doubt, far_above, nearly_all
from games.rulesets.base import Move
from games.rulesets.rent_party import lots, moves
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.sentences.names import lot_name
from games.rulesets.rent_party.view import View


def doubt(game: View, me: int, move: Move) -> Doubt | None:
    if not isinstance(move, moves.Bid):
        return None
    if game.on_sale:
        prices = ((lot_name(lot), lots.PRINTED_TOTAL[lot], bid) for lot, bid in move.bids.items())
        return far_above(prices) or nearly_all(lots.larger_bill(game, me, move.bids), game.cash[me])
    if game.auction and game.auction.sealed:
        bids = ((SPACES[at].name, SPACES[at].price, bid) for at, bid in move.bids.items())
        return far_above(bids) or nearly_all(sum(move.bids.values()), game.cash[me])
    return None
