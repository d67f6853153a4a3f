"""Market days. A `Paid` beside a sale moves the bucks that it mentions."""

from games.rulesets.rent_party.facts.base import GameFact
from games.rulesets.rent_party.sales import LotSale, MarketResult, Price
from games.rulesets.rent_party.state import Market, State


class LotsShuffled(GameFact, frozen=True, tag="lots_shuffled"):
    lots: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.lots = self.lots


class MarketOpened(GameFact, frozen=True, tag="market_opened"):
    lots: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.step += 1
        state.market, state.on_sale = Market(state.step), self.lots


class MarketAnswered(GameFact, frozen=True, tag="market_answered"):
    seat: int
    prices: dict[int, int] | None = None
    """By lot. Empty for a pass, and None as others see it."""

    def apply(self, state: State) -> None:
        assert state.market is not None
        state.market.answers[self.seat] = dict(self.prices or {})


class PricesShown(GameFact, frozen=True, tag="prices_shown"):
    prices: tuple[Price, ...]
    passed: tuple[int, ...]

    def apply(self, state: State) -> None:
        """The state has known them all along."""


class LotSold(GameFact, frozen=True, tag="lot_sold"):
    sale: LotSale

    def apply(self, state: State) -> None:
        sold = [share.space for share in self.sale.shares]
        for space in sold:
            state.owners[space] = self.sale.seat
            state.mortgaged[space] = False
        # Someone who left during the market may have had deeds in the lot.
        estates = ([space for space in estate if space not in sold] for estate in state.estates)
        state.estates = [estate for estate in estates if estate]


class MarketClosed(GameFact, frozen=True, tag="market_closed"):
    result: MarketResult
    queue: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.market, state.on_sale = None, ()
        state.lots, state.last_market = self.queue, self.result
        state.markets_closed += 1
        state.step += 1
