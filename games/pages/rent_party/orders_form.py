"""Every standing order of the board game, as one form."""

from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from games.amounts import AmountField
from games.pages.base import OrdersForm
from games.pages.rent_party.spaces import TILES
from games.rulesets.orders import MOST_TURNS_AHEAD
from games.rulesets.rent_party.board import CITY_TAX, COLOR_SETS, DEEDS, SPACES
from games.rulesets.rent_party.orders.sheet import GROUPS, MOST_BUCKS, MOST_PERCENT, Orders
from games.rulesets.rent_party.view import View

ASK = ("ask", _("Ask me"))
BUYING = [ASK, ("always", _("Always")), ("never", _("Never"))]
EXCEPTIONS = [("", _("As usual")), *BUYING]


def _switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _choice(label: Any, *choices: tuple[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


class RentPartyOrdersForm(OrdersForm):
    template_name = "rent_party/orders_form.html"

    roll = _switch(_("Roll for me"))
    jail = _choice(
        _("In Jail"), ASK, ("roll", _("Roll for doubles")), ("leave", _("Get out at once"))
    )
    turns_ahead = AmountField(
        label=_("Turns to play for me"),
        help_text=format_lazy(
            _("From 1 to {most}. The count starts again whenever I look in."), most=MOST_TURNS_AHEAD
        ),
        min_value=1,
        max_value=MOST_TURNS_AHEAD,
        unit="rounds",
    )
    buy = _choice(_("Buy a deed that I land on"), *BUYING)
    keep = AmountField(
        label=_("Cash to keep"), help_text=_("When buying or bidding."), max_value=MOST_BUCKS
    )
    when_short = _choice(_("If I can’t afford it"), ASK, ("decline", _("Don’t buy it")))
    bid_percent = AmountField(
        label=_("In auctions, bid this % of the price"),
        help_text=_("Leave it empty to be asked. 0 never bids."),
        required=False,
        max_value=MOST_PERCENT,
        unit="percent",
    )
    ask_completes = _switch(_("Ask me if a deed completes my set"))
    ask_blocks = _switch(_("Ask me if a deed blocks someone’s set"))
    build = _switch(_("Build on my sets"))
    build_first = forms.TypedChoiceField(
        label=_("Build first on"), required=False, empty_value=None
    )
    lift = _switch(_("Lift my mortgages"))
    reserve = AmountField(
        label=_("Cash to keep when building"),
        help_text=_("And when lifting mortgages."),
        max_value=MOST_BUCKS,
    )
    raise_cash = _choice(
        _("Deeds to mortgage for a debt"),
        ASK,
        ("spare", _("Outside my full sets")),
        ("any", _("Any deed")),
    )
    tax = _choice(
        _("City tax"),
        ASK,
        ("flat", format_lazy(_("Pay {tax}"), tax=SPACES[CITY_TAX].amount)),
        ("percent", _("Pay a tenth")),
    )

    def __init__(self, data: QueryDict | None, orders: Orders, view: View) -> None:
        super().__init__(data, orders, view)
        self.initial = asdict(orders)
        self.rules = view.rules
        if not view.rules.city_tax_choice:
            self.fields["tax"].disabled = True
        self.fields["turns_ahead"].disabled = view.rules.market_days
        self.fields["raise_cash"].disabled = view.rules.tabs
        cast("forms.ChoiceField", self.fields["build_first"]).choices = [
            ("", _("Let my orders choose")),
            *((name, TILES[streets[0]].group) for name, streets in COLOR_SETS.items()),
        ]
        if not view.rules.sealed_bids:
            self.fields["bid_percent"].disabled = True
        self.for_sale = [at for at in DEEDS if view.owners[at] is None]
        for number, (name, spaces) in enumerate(GROUPS.items()):
            self._add_exception(f"set_{number}", TILES[spaces[0]].group, orders.buy_sets.get(name))
        for at in self.for_sale:
            self._add_exception(f"buy_{at}", TILES[at].name, orders.buy_deeds.get(at))
            self.fields[f"bid_{at}"] = AmountField(
                required=False, initial=orders.bid_deeds.get(at), max_value=MOST_BUCKS
            )

    def _add_exception(self, name: str, label: str, chosen: str | None) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=EXCEPTIONS, required=False, initial=chosen
        )

    def groups(self) -> list[tuple[forms.BoundField, list[tuple[Any, ...]]]]:
        """Each set that has deeds for sale, with their prices and fields."""
        return [
            (self[f"set_{number}"], deeds)
            for number, spaces in enumerate(GROUPS.values())
            if (
                deeds := [
                    (SPACES[at].price, self[f"buy_{at}"], self[f"bid_{at}"])
                    for at in spaces
                    if at in self.for_sale
                ]
            )
        ]

    def orders(self) -> Orders:
        data = self.cleaned_data
        sets = {name: data[f"set_{number}"] for number, name in enumerate(GROUPS)}
        bids = {at: data[f"bid_{at}"] for at in self.for_sale}
        return Orders(
            **{name: data[name] for name in self.base_fields},
            buy_sets={name: choice for name, choice in sets.items() if choice},
            buy_deeds={at: data[f"buy_{at}"] for at in self.for_sale if data[f"buy_{at}"]},
            bid_deeds={at: amount for at, amount in bids.items() if amount is not None},
        )
