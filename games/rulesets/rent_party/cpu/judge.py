"""The fixed yardsticks for games with market days (docs/balance.md). Never tune them."""

from games.rulesets.base import Move
from games.rulesets.rent_party.appraisal import affordable_houses, earnings
from games.rulesets.rent_party.asks import open_decision
from games.rulesets.rent_party.cpu.collector import Collector
from games.rulesets.rent_party.lots import PRINTED_TOTAL, highest_price
from games.rulesets.rent_party.moves import Bid, Pass, Reject
from games.rulesets.rent_party.state import OpenOffer, Position, State

SHARE_OF_RENT = 0.12


class Passer(Collector):
    """A collector that never trades, and passes at every market."""

    keeps = 150

    def _take_stock(self, state: State, seat: int) -> None:
        super()._take_stock(state, seat)
        self.offers = []

    def _reply(self, state: State, offer: OpenOffer) -> Move:
        return Reject(offer.by, offer.id)


class Judge(Passer):
    """The same, but it bids at markets."""

    def move(self, state: State, seat: int) -> Move:
        if open_decision(state) == "market" and all(offer.to != seat for offer in state.offers):
            return judges_answer(state, seat)
        return super().move(state, seat)


def judges_answer(position: Position, seat: int) -> Move:
    """For each lot, the printed total plus a share of the rent from the houses it could afford."""
    prices = {}
    for lot in position.on_sale:
        if most := highest_price(position, seat, lot):
            rent = earnings(position, lot, affordable_houses(position, seat, lot))
            prices[lot] = min(most, PRINTED_TOTAL[lot] + round(SHARE_OF_RENT * rent))
    return Bid(prices) if prices else Pass()
