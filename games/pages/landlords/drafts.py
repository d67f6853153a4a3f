"""A deal as the fields of the builder's form.

Each name ends in a row: the seat that it binds, as in `pay-0`. A second clause of the same kind,
which a CPU or the API can offer, has a number too, as in `pay-0-2`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import assert_never

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.amounts import amount_in
from games.errors import Invalid
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords.cards import ACTIONS, PROPERTIES
from games.rulesets.landlords.vetting import MOST_CLAUSES

ON_THE_POLICY = frozenset({"lobby", "wager"})
OF_THIS_ROUND = ON_THE_POLICY | {"no_bid", "share", "truce"}
"""The fields whose meaning depends on the round in which the deal is struck."""


def side_in(form: QueryDict, name: str) -> c.Side | None:
    return next((side for side in c.SIDES if side == form.get(name)), None)


def rows(form: QueryDict, name: str, seat: int) -> list[str]:
    later = (f"{seat}-{number}" for number in range(2, MOST_CLAUSES + 1))
    return [str(seat), *(row for row in later if f"{name}-{row}" in form)]


def chosen_in(form: QueryDict, name: str, among: Collection[str]) -> tuple[str, ...]:
    return tuple(key for key in form.getlist(name) if key in among)


def read_clauses(form: QueryDict, seat: int) -> Iterator[c.Clause]:
    def amount(name: str, row: object = seat) -> int:
        return amount_in(form, f"{name}-{row}")

    def chosen(name: str, among: Collection[str], row: object = seat) -> tuple[str, ...]:
        return chosen_in(form, f"{name}-{row}", among)

    gift = c.Give(seat, amount("rent"), chosen("give", PROPERTIES), chosen("give", ACTIONS))
    if gift != c.Give(seat):
        yield gift
    for row in rows(form, "pay", seat):
        if amount("pay", row):
            yield c.PayLater(seat, amount("pay", row), amount("pay_round", row))
    for row in rows(form, "share", seat):
        for home in chosen("share", PROPERTIES, row):
            yield c.Share(seat, home, amount("share_rounds", row), amount("share_percent", row))
    if amount("lobby"):
        if (side := side_in(form, f"lobby_side-{seat}")) is None:
            raise Invalid(_("Choose Yay or Nay."))
        yield c.LobbyFor(seat, side, amount("lobby"))
    for row in rows(form, "no_bid", seat):
        for home in chosen("no_bid", PROPERTIES, row):
            yield c.NoBid(seat, home)
    if amount("truce"):
        yield c.Truce(seat, amount("truce"))
    for row in rows(form, "wager", seat):
        if amount("wager", row):
            fails = form.get(f"wager_policy-{row}") == "fails"
            yield c.PayIf(seat, amount("wager", row), "fails" if fails else "passes")
    if form.get(f"stake-{seat}", "").strip():
        yield c.Word(seat, amount("stake"))


def as_fields(clauses: Iterable[c.Clause]) -> list[tuple[str, object]]:
    fields: list[tuple[str, object]] = []
    counts: Counter[tuple[type, int]] = Counter()
    for clause in clauses:
        counts[type(clause), clause.by] += 1
        number = counts[type(clause), clause.by]
        row = f"{clause.by}-{number}" if number > 1 else clause.by
        fields += [(f"{name}-{row}", value) for name, value in _fields(clause)]
    return fields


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
