"""A deal, read back."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from games.rulesets.landlords import clauses as c
from games.rulesets.landlords.sentences.names import SIDE_NAMES, card_names, copy_name
from games.rulesets.landlords.state import Promise
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext


def read_back(by: int, to: int, clauses: Sequence[c.Clause]) -> Phrase:
    sides = [
        _("{name} {duties}", name=Who(seat), duties=duties)
        for seat, other in ((by, to), (to, by))
        if (duties := [duty(clause, other) for clause in clauses if clause.by == seat])
    ]
    if len(sides) == 1:
        return _("{side}, for nothing in return.", side=sides[0])
    return _("{first}; in return, {second}.", first=sides[0], second=sides[1])


def as_it_stands(promise: Promise, this_round: int) -> Phrase:
    """With the rounds that are left of it."""
    clause = promise.clause
    if isinstance(clause, c.Share | c.Truce):
        clause = replace(clause, rounds=clause.rounds - (this_round - promise.made))
    elif isinstance(clause, c.PayLater):
        clause = replace(clause, round=max(clause.round, this_round))
    return _("{name} {duty}.", name=Who(clause.by), duty=duty(clause, promise.to))


def duty(clause: c.Clause, to: int) -> Phrase:
    """What the seat that is bound does, to follow its name."""
    other = Who(to)
    match clause:
        case c.Give(rent=rent, properties=homes, cards=cards):
            things: list[Value] = [*map(copy_name, homes), *card_names(cards)]
            things += [_("{amount} rent", amount=rent)] if rent else []
            return _("gives {things} to {other}", other=other, things=things)
        case c.PayLater(amount=amount, round=due):
            return _(
                "pays {other} {n} at the collection of round {due}", other=other, n=amount, due=due
            )
        case c.Share(property=home, rounds=rounds, percent=percent):
            return ngettext(
                "gives {other} {percent}% of the rent of {home} this round",
                "gives {other} {percent}% of the rent of {home} for {count} rounds",
                rounds,
                other=other,
                percent=percent,
                home=copy_name(home),
            )
        case c.LobbyFor(side=side, amount=amount):
            return _("lobbies {side} with at least {n} this round", side=SIDE_NAMES[side], n=amount)
        case c.NoBid(property=home):
            return _("does not bid on {home}", home=copy_name(home))
        case c.Truce(rounds=rounds):
            return ngettext(
                "plays no issue or action on {other} this round",
                "plays no issue or action on {other} for {count} rounds",
                rounds,
                other=other,
            )
        case c.PayIf(amount=amount, policy=outcome):
            if outcome == "passes":
                return _("pays {other} {n} if this round’s policy passes", other=other, n=amount)
            return _("pays {other} {n} if this round’s policy fails", other=other, n=amount)
        case c.Word(stake=stake):
            return _(
                "makes a written promise to {other}, with a stake of {n} each", other=other, n=stake
            )
        case _:
            assert_never(clause)
