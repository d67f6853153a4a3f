"""A deal as the fields of the builder's form. Each name ends in the seat that it binds."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.amounts import amount_in
from games.errors import Invalid
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords.cards import ACTIONS, PROPERTIES


def side_in(form: QueryDict, name: str) -> c.Side | None:
    return next((side for side in c.SIDES if side == form.get(name)), None)


def read_clauses(form: QueryDict, seat: int) -> Iterator[c.Clause]:
    def amount(name: str) -> int:
        return amount_in(form, f"{name}-{seat}")

    def chosen(name: str, among: Iterable[str]) -> tuple[str, ...]:
        return tuple(key for key in form.getlist(f"{name}-{seat}") if key in among)

    gift = c.Give(seat, amount("rent"), chosen("give", PROPERTIES), chosen("give", ACTIONS))
    if gift != c.Give(seat):
        yield gift
    if amount("pay"):
        yield c.PayLater(seat, amount("pay"), amount("pay_round"))
    for home in chosen("share", PROPERTIES):
        yield c.Share(seat, home, amount("share_rounds"), amount("share_percent"))
    if amount("lobby"):
        if (side := side_in(form, f"lobby_side-{seat}")) is None:
            raise Invalid(_("Choose Yay or Nay."))
        yield c.LobbyFor(seat, side, amount("lobby"))
    for home in chosen("no_bid", PROPERTIES):
        yield c.NoBid(seat, home)
    if amount("truce"):
        yield c.Truce(seat, amount("truce"))
    if amount("wager"):
        fails = form.get(f"wager_policy-{seat}") == "fails"
        yield c.PayIf(seat, amount("wager"), "fails" if fails else "passes")
    if form.get(f"stake-{seat}", "").strip():
        yield c.Word(seat, amount("stake"))


def as_fields(clauses: Iterable[c.Clause]) -> list[tuple[str, object]]:
    return [(f"{name}-{it.by}", value) for it in clauses for name, value in _fields(it)]


def _fields(clause: c.Clause) -> list[tuple[str, object]]:
    match clause:
        case c.Give(rent=rent, properties=homes, cards=cards):
            return [("rent", rent or ""), *(("give", key) for key in (*homes, *cards))]
        case c.PayLater(amount=amount, round=due):
            return [("pay", amount), ("pay_round", due)]
        case c.Share(property=home, rounds=rounds, percent=percent):
            return [("share", home), ("share_rounds", rounds), ("share_percent", percent)]
        case c.LobbyFor(side=side, amount=amount):
            return [("lobby", amount), ("lobby_side", side)]
        case c.NoBid(property=home):
            return [("no_bid", home)]
        case c.Truce(rounds=rounds):
            return [("truce", rounds)]
        case c.PayIf(amount=amount, policy=outcome):
            return [("wager", amount), ("wager_policy", outcome)]
        case c.Word(stake=stake):
            return [("stake", stake)]
        case _:
            assert_never(clause)
