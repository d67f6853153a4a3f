"""Offers, deals and promises in words."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from games.rulesets.base import Fact
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.sentences.names import SIDE_NAMES, card_names, copy_name
from games.rulesets.landlords.state import Promise
from games.rulesets.offers import tell_closed, tell_made
from games.rulesets.phrase import Phrase, Value, Who, joined
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext


def tell_deal(fact: Fact) -> Phrase | None:
    match fact:
        case f.OfferMade(offer):
            return tell_made(offer.by, offer.to)
        case f.OfferClosed(by=by, to=to, outcome=outcome):
            return tell_closed(by, to, outcome)
        case f.DealStruck():
            return struck(fact)
        case f.FellShort(seat, to, amount):
            return _between(
                seat,
                to,
                _("{who} still owes {other} {n}, out of later collections.", n=amount),
                _("You still owe {other} {n}, out of later collections."),
                _("{who} still owes you {n}, out of later collections."),
            )
        case f.VoteOpened(by, to):
            return _between(
                by,
                to,
                _("{who}’s promise to {other} goes to a vote."),
                _("Your promise to {other} goes to a vote."),
                _("{who}’s promise to you goes to a vote."),
            )
        case f.VerdictGiven(seat, by, kept):
            return _between(seat, by, *_VERDICTS[kept])
        case f.WordJudged(by, to, stake, kept):
            told, to_promiser, to_other = _JUDGMENTS[kept]
            return _between(by, to, _(told.template, n=stake), to_promiser, to_other)
    return None


_VERDICTS = {
    None: (
        _("{who} did not vote on {other}’s promise."),
        _("You did not vote on {other}’s promise."),
        _("{who} did not vote on your promise."),
    ),
    True: (
        _("{who} says that {other} kept the promise."),
        _("You say that {other} kept the promise."),
        _("{who} says that you kept the promise."),
    ),
    False: (
        _("{who} says that {other} broke the promise."),
        _("You say that {other} broke the promise."),
        _("{who} says that you broke the promise."),
    ),
}
_JUDGMENTS = {
    None: (
        _("{who}’s promise to {other} is undecided: the stakes return."),
        _("Your promise to {other} is undecided: the stakes return."),
        _("{who}’s promise to you is undecided: the stakes return."),
    ),
    True: (
        _("{who} kept the promise, and wins {other}’s {n}."),
        _("You kept the promise, and win {other}’s {n}."),
        _("{who} kept the promise, and wins your {n}."),
    ),
    False: (
        _("{who} broke the promise, and loses {n} to {other}."),
        _("You broke the promise, and lose {n} to {other}."),
        _("{who} broke the promise, and loses {n} to you."),
    ),
}


def struck(deal: f.DealStruck) -> Phrase:
    return joined([_("It’s a deal."), read_back(deal.by, deal.to, deal.clauses)])


def read_back(by: int, to: int, clauses: Sequence[c.Clause]) -> Phrase:
    """A sentence for each clause, with the maker's first."""
    in_order = sorted(clauses, key=lambda clause: clause.by != by)
    terms = [term(clause, to if clause.by == by else by) for clause in in_order]
    if len({clause.by for clause in clauses}) == 1:
        terms.append(_("There is nothing in return."))
    return joined(terms)


def as_it_stands(promise: Promise, this_round: int) -> Phrase:
    """With the rounds that are left of it."""
    clause = promise.clause
    if isinstance(clause, c.Share | c.Truce):
        clause = replace(clause, rounds=clause.rounds - (this_round - promise.made))
    elif isinstance(clause, c.PayLater):
        clause = replace(clause, round=max(clause.round, this_round))
    return term(clause, promise.to)


def term(clause: c.Clause, to: int) -> Phrase:
    return _between(clause.by, to, *_wordings(clause))


def _wordings(clause: c.Clause) -> tuple[Phrase, ...]:
    """For anyone, for the seat that is bound, and for the other if it is named."""
    match clause:
        case c.Give(rent=cash, properties=homes, cards=cards):
            things: list[Value] = [*map(copy_name, homes), *card_names(cards)]
            things += [_("{amount} in cash", amount=cash)] if cash else []
            return (
                _("{who} gives {other} {things}.", things=things),
                _("You give {other} {things}."),
                _("{who} gives you {things}."),
            )
        case c.PayLater(amount=amount, round=due):
            return (
                _("{who} pays {other} {n} at the collection of round {due}.", n=amount, due=due),
                _("You pay {other} {n} at the collection of round {due}."),
                _("{who} pays you {n} at the collection of round {due}."),
            )
        case c.Share(property=home, rounds=rounds, percent=percent):
            return (
                ngettext(
                    "{who} gives {other} {percent}% of the rent of {home} this round.",
                    "{who} gives {other} {percent}% of the rent of {home} for {count} rounds.",
                    rounds,
                    percent=percent,
                    home=copy_name(home),
                ),
                ngettext(
                    "You give {other} {percent}% of the rent of {home} this round.",
                    "You give {other} {percent}% of the rent of {home} for {count} rounds.",
                    rounds,
                ),
                ngettext(
                    "{who} gives you {percent}% of the rent of {home} this round.",
                    "{who} gives you {percent}% of the rent of {home} for {count} rounds.",
                    rounds,
                ),
            )
        case c.LobbyFor(side=side, amount=amount):
            return (
                _(
                    "{who} lobbies {side} with at least {n} this round.",
                    side=SIDE_NAMES[side],
                    n=amount,
                ),
                _("You lobby {side} with at least {n} this round."),
            )
        case c.NoBid(property=home):
            return (
                _("{who} does not bid on {home}.", home=copy_name(home)),
                _("You do not bid on {home}."),
            )
        case c.Truce(rounds=rounds):
            return (
                ngettext(
                    "{who} plays no issue or action on {other} this round.",
                    "{who} plays no issue or action on {other} for {count} rounds.",
                    rounds,
                ),
                ngettext(
                    "You play no issue or action on {other} this round.",
                    "You play no issue or action on {other} for {count} rounds.",
                    rounds,
                ),
                ngettext(
                    "{who} plays no issue or action on you this round.",
                    "{who} plays no issue or action on you for {count} rounds.",
                    rounds,
                ),
            )
        case c.PayIf(amount=amount, policy="passes"):
            return (
                _("{who} pays {other} {n} if this round’s policy passes.", n=amount),
                _("You pay {other} {n} if this round’s policy passes."),
                _("{who} pays you {n} if this round’s policy passes."),
            )
        case c.PayIf(amount=amount):
            return (
                _("{who} pays {other} {n} if this round’s policy fails.", n=amount),
                _("You pay {other} {n} if this round’s policy fails."),
                _("{who} pays you {n} if this round’s policy fails."),
            )
        case c.Word(stake=stake):
            return (
                _("{who} makes a written promise to {other}, with a stake of {n} each.", n=stake),
                _("You make a written promise to {other}, with a stake of {n} each."),
                _("{who} makes a written promise to you, with a stake of {n} each."),
            )
        case _:
            assert_never(clause)


def _between(seat: int, other: int, told: Phrase, *versions: Phrase) -> Phrase:
    """Fills in `who` and `other`. The versions are for those two, in that order."""
    return replace(
        told,
        values=told.values | {"who": Who(seat), "other": Who(other)},
        versions=dict(zip((seat, other), versions, strict=False)),
    )
