"""A deed for sale: bought outright, or fought over in either kind of auction."""

from functools import partial

from markupsafe import Markup
from msgspec.structs import replace

from games.pages.context import RenderContext
from games.pages.rent_party.deeds import deed_card
from games.pages.rent_party.rules.demos.base import ADA, BEN, CLEO, Choice, Demo
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.auction import bidders
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.moves import Bid, Buy, Decline, Pass

DEED = SPACES[19]
RAISE = 20


class BuyDemo(Demo):
    key = "buy"
    title = _("Buy it, or auction it")

    def set_up(self) -> None:
        self._limits = {
            seat: DEED.price // 2 + self.dice.below(DEED.price * 3 // 4) for seat in (BEN, CLEO)
        }
        self.land(ADA, DEED.at)

    def choices(self) -> dict[str, Choice]:
        if self.game.pending == "buy":
            buy = _("Buy {deed} for {price}", deed=DEED.name, price=DEED.price)
            return {
                "buy": Choice(buy, partial(self.play, ADA, Buy()), is_main=True),
                "open": Choice(_("Open auction"), partial(self._decline, sealed=False)),
                "sealed": Choice(_("Sealed auction"), partial(self._decline, sealed=True)),
            }
        if (auction := self.game.auction) is None:
            return {}
        if auction.sealed:
            bid = Choice(_("Seal my bid"), self._bid, is_main=True, takes_amount=True)
        else:
            amount = auction.high_bid + RAISE
            bid = Choice(_("Bid {amount}", amount=amount), partial(self._bid, amount), is_main=True)
        return {"bid": bid, "pass": Choice(_("Pass"), partial(self._answer, Pass()))}

    def _decline(self, *, sealed: bool) -> None:
        self.game.rules = replace(self.game.rules, sealed_bids=sealed)
        self.play(ADA, Decline())
        self._rivals_answer()

    def _bid(self, amount: int) -> None:
        self._answer(Bid({DEED.at: amount}))

    def _answer(self, move: Bid | Pass) -> None:
        self.play(ADA, move)
        self._rivals_answer()
        while self.game.auction and ADA not in bidders(self.game, self.game.auction):
            self._rivals_answer()

    def _rivals_answer(self) -> None:
        for seat, limit in self._limits.items():
            if (auction := self.game.auction) and seat in bidders(self.game, auction):
                amount = limit if auction.sealed else auction.high_bid + RAISE
                self.play(seat, Bid({DEED.at: amount}) if amount <= limit else Pass())

    def lesson(self) -> Phrase:
        auction, owner = self.game.auction, self.game.owners[DEED.at]
        if auction and auction.sealed:
            return _("Ben and Cleo have answered in secret. What is it worth to Ada?")
        if auction:
            return _("Ada turned it down, but she can still bid. How high will she go?")
        if owner is None:
            return _("Ada has landed on {deed}, and nobody owns it yet.", deed=DEED.name)
        saved = self.game.cash[owner] - self.game.rules.starting_bucks + DEED.price
        if saved > 0:
            return _(
                "{name} got it for {amount} under the price. A bargain!",
                name=Who(owner),
                amount=saved,
            )
        if saved < 0:
            return _(
                "{name} paid {amount} over the price. Auctions do that.",
                name=Who(owner),
                amount=-saved,
            )
        return _("It’s {name}’s at the printed price, and visitors now pay rent.", name=Who(owner))

    def picture(self, context: RenderContext) -> Markup:
        card = deed_card(context, DEED.at, brief=True)
        return context.render(
            "rent_party/rules/demos/buy", card=card, at=DEED.at, game=context.view.game
        )
