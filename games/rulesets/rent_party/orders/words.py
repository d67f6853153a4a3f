"""Orders in plain sentences, as their owner would say them."""

from collections.abc import Iterator

from games.rulesets.orders import Cause
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import CITY_TAX, JAIL_FEE, SPACES
from games.rulesets.rent_party.orders.sheet import Orders
from games.rulesets.rent_party.rules import Rules

_ORDERS = {
    "roll": _("Roll for me."),
    "jail_roll": _("In Jail, roll for doubles."),
    "jail_leave": _("Leave Jail at once, with a pass or for {fee}."),
    "buy": _("Buy, as long as I keep {figure}."),
    "never_buy": _("Don’t buy this one."),
    "too_dear": _("Let a deed go rather than drop below {figure}."),
    "bid_share": _("Bid up to {figure}% of the price."),
    "bid_sum": _("Bid {figure} for this."),
    "no_bid": _("Don’t bid on this."),
    "build": _("Build on my sets, as long as I keep {figure}."),
    "lift": _("Lift mortgages, as long as I keep {figure}."),
    "tax_flat": _("On City tax, pay {tax}."),
    "tax_percent": _("On City tax, pay a tenth of my net worth."),
    "raise_cash": _("Mortgage deeds to pay a debt."),
}
_BUYING = {
    "ask": _("Ask me before buying a deed."),
    "always": _("Buy the deeds that I land on."),
    "never": _("Don’t buy the deeds that I land on."),
}
_EXCEPTIONS = {
    "always": _("Always buy {names}."),
    "never": _("Never buy {names}."),
    "ask": _("Ask me about {names}."),
}
_DEBTS = {
    "ask": _("Ask me if I can’t pay a debt."),
    "spare": _("To pay a debt, mortgage deeds outside my full sets."),
    "any": _("To pay a debt, mortgage any deeds without buildings."),
}


def explain(cause: Cause) -> Phrase:
    figures = {"figure": cause.figure, "fee": JAIL_FEE, "tax": SPACES[CITY_TAX].amount}
    return _(_ORDERS[cause.order].template, **figures)


def read_back(orders: Orders, rules: Rules) -> list[Phrase]:
    said = [_ORDERS["roll"] if orders.roll else _("Wait for me to roll.")]
    if orders.jail == "ask":
        said.append(_("In Jail, ask me."))
    else:
        said.append(explain(Cause(f"jail_{orders.jail}")))
    said += _buying(orders)
    if rules.sealed_bids:
        said += _bidding(orders)
    said += _limits(orders, rules)
    if orders.build:
        said.append(explain(Cause("build", orders.reserve)))
        if orders.build_first:
            said.append(_("Build on {set} first, once it is mine.", set=orders.build_first))
    if orders.lift:
        said.append(explain(Cause("lift", orders.reserve)))
    if rules.city_tax_choice:
        asks = orders.tax == "ask"
        said.append(_("On City tax, ask me.") if asks else explain(Cause(f"tax_{orders.tax}")))
    return said if rules.tabs else [*said, _DEBTS[orders.raise_cash]]


def _buying(orders: Orders) -> Iterator[Phrase]:
    yield _BUYING[orders.buy]
    named = {**orders.buy_sets, **{SPACES[at].name: how for at, how in orders.buy_deeds.items()}}
    for choice, sentence in _EXCEPTIONS.items():
        if names := [name for name, how in named.items() if how == choice]:
            yield Phrase(sentence.template, {"names": names})


def _bidding(orders: Orders) -> Iterator[Phrase]:
    if orders.bid_percent is None:
        yield _("Ask me for my bids.")
    elif orders.bid_percent:
        yield explain(Cause("bid_share", orders.bid_percent))
    else:
        yield _("Pass in auctions.")
    for space, amount in sorted(orders.bid_deeds.items()):
        if amount:
            yield _("Bid {amount} for {deed}.", amount=amount, deed=SPACES[space].name)
        else:
            yield _("Don’t bid on {deed}.", deed=SPACES[space].name)


def _limits(orders: Orders, rules: Rules) -> Iterator[Phrase]:
    buys = "always" in (orders.buy, *orders.buy_sets.values(), *orders.buy_deeds.values())
    if buys or orders.bid_percent or any(orders.bid_deeds.values()):
        yield _("Keep at least {keep} when buying or bidding.", keep=orders.keep)
    if buys and orders.when_short == "ask":
        yield _("If I can’t afford a deed, ask me.")
    elif buys and rules.market_days:
        yield _("If I can’t afford a deed, let it go.")
    elif buys:
        yield _("If I can’t afford a deed, let it go, but ask me if it decides a set.")
    if orders.ask_completes:
        yield _("Ask me when a deed would complete my set.")
    if orders.ask_blocks:
        yield _("Ask me when a deed would block someone’s set.")
