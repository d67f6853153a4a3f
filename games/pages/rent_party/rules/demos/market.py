"""One market: a secret price for each of two lots, and then the envelopes."""

from functools import partial

from markupsafe import Markup

from games.pages.context import RenderContext
from games.pages.rent_party.market import reveal
from games.pages.rent_party.market.lots import on_sale
from games.pages.rent_party.rules.demos.base import ADA, BEN, CLEO, Choice, Demo
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import lots
from games.rulesets.rent_party.board import LOTS, SIZE
from games.rulesets.rent_party.moves import Bid, Pass
from games.rulesets.rent_party.sentences.names import lot_name

ON_SALE = (11, 16)
HOLDERS = {11: ADA, 13: BEN, 16: CLEO}
CASH = 500
STEP = 10
MOST_STEPS_OVER = 15
"""How far over the printed total Ben and Cleo may go."""
MARKUPS = {"low": 0, "fair": 80, "high": 200}


class MarketDemo(Demo):
    key = "market"
    title = _("Market day")
    preset = "party"

    def set_up(self) -> None:
        game = self.game
        game.on_sale, game.lots = ON_SALE, tuple(LOTS)
        game.owners, game.cash[ADA] = [HOLDERS.get(at) for at in range(SIZE)], CASH
        self._prices: dict[int, int | None] = {}
        for seat in BEN, CLEO:
            over = {lot: STEP * (1 + self.dice.below(MOST_STEPS_OVER)) for lot in ON_SALE}
            self.play(seat, Bid({lot: lots.PRINTED_TOTAL[lot] + over[lot] for lot in ON_SALE}))

    def _lot_in_question(self) -> int | None:
        return next((lot for lot in ON_SALE if lot not in self._prices), None)

    def choices(self) -> dict[str, Choice]:
        if (lot := self._lot_in_question()) is None:
            return {}
        prices = {name: lots.PRINTED_TOTAL[lot] + markup for name, markup in MARKUPS.items()}
        return {
            name: Choice(_("Bid {amount}", amount=price), partial(self._name, lot, price))
            for name, price in prices.items()
        } | {"none": Choice(_("No bid"), partial(self._name, lot, None))}

    def _name(self, lot: int, price: int | None) -> None:
        self._prices[lot] = price
        if self._lot_in_question() is None:
            named = {lot: price for lot, price in self._prices.items() if price}
            self.play(ADA, Bid(named) if named else Pass())
            # The envelopes tell it better than the log's sentences.
            self.engine.entries.clear()

    def lesson(self) -> Phrase:
        if (lot := self._lot_in_question()) is not None:
            if self._prices:
                return _("And for {lot}? You can win only one of the two.", lot=lot_name(lot))
            return _(
                "You are Ada, with {cash}. The others have answered. Your price for {lot}?",
                cash=CASH,
                lot=lot_name(lot),
            )
        if tab := self.game.tabs.get(ADA):
            return _("A whole set, and a tab of {tab} for your income to pay off.", tab=tab)
        if any(lots.sole_owner(self.game, lot) == ADA for lot in ON_SALE):
            return _("You held one street, so you paid only for the others. Time to build!")
        return _("No set this time, but the winner had to pay you for your street.")

    def picture(self, context: RenderContext) -> Markup:
        return reveal.envelopes(context) or context.render(
            "rent_party/rules/demos/market", on_sale=on_sale(context.view.game), prices=self._prices
        )
