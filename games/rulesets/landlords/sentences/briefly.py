"""Sentences that the news has in place of longer ones, or of several."""

from collections.abc import Sequence

from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import CARDS
from games.rulesets.landlords.clauses import Truce
from games.rulesets.landlords.sentences import deals, story
from games.rulesets.landlords.sentences.names import home_name
from games.rulesets.phrase import Phrase, Value, Who, joined
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext

CLAUSES_IN_A_LINE = 2


def few_homes(homes: Sequence[str]) -> Value:
    names = [home_name(home) for home in homes]
    return _few(names, ngettext("{count} property", "{count} properties", len(names)))


def _few_cards(plays: Sequence[f.IssuePlayed | f.ActionPlayed]) -> Value:
    names = [CARDS[play.card].name for play in plays]
    return _few(names, ngettext("{count} card", "{count} cards", len(names)))


def _few(names: list[str], counted: Phrase) -> Value:
    """Their number, if the names are too many for a line or would repeat."""
    return names if len(set(names)) == len(names) < 3 else counted


def attack(plays: Sequence[f.IssuePlayed | f.ActionPlayed], victim: int) -> Phrase:
    """One seat's cards against one other."""
    [home, *others] = {play.property for play in plays}
    homes = [home_name(home)] if home and not others else []
    return story.played(plays[0].seat, _few_cards(plays), homes, victim)


def deal(struck: f.DealStruck) -> Phrase:
    by, to = struck.by, struck.to
    if len(struck.clauses) == 2 and all(isinstance(one, Truce) for one in struck.clauses):
        told = _("{who} and {other} called a truce.", who=Who(by), other=Who(to))
        return told.to(by, _("You called a truce with {other}.")).to(
            to, _("You called a truce with {who}.")
        )
    if len(struck.clauses) <= CLAUSES_IN_A_LINE:
        return deals.struck(struck)
    told = _("{who} and {other} struck a deal.", who=Who(by), other=Who(to))
    return told.to(by, _("You struck a deal with {other}.")).to(
        to, _("You struck a deal with {who}.")
    )


def blocked(play: f.IssuePlayed | f.ActionPlayed, block: f.Blocked) -> Phrase:
    about: dict[str, Value] = {"card": CARDS[play.card].name, "defense": CARDS[block.card].name}
    return (
        _(
            "{who} stopped {other}’s {card} with {defense}.",
            who=Who(block.seat),
            other=Who(play.seat),
            **about,
        )
        .to(block.seat, _("You stopped {other}’s {card} with {defense}."))
        .to(play.seat, _("{who} stopped your {card} with {defense}."))
    )


def gained(seat: int, plays: Sequence[f.IssuePlayed | f.ActionPlayed], amount: int) -> Phrase:
    told = _("{who} made {n} from {cards}.", who=Who(seat), n=amount, cards=_few_cards(plays))
    return told.to(seat, _("You made {n} from {cards}."))


def auctioned(lot: f.LotClosed) -> Phrase:
    told = story.won(lot)
    for seat, bid in lot.maxima:
        if seat != lot.winner:
            told = told.to(seat, _("{who} won {home} for {n}, against your {bid}.", bid=bid))
    return told


def collected(rents: Sequence[f.Paid]) -> Phrase:
    by_seat = {paid.payee: paid.amount for paid in rents if isinstance(paid.payee, int)}
    best = max(by_seat, key=by_seat.__getitem__)
    each = [_("{who} {n}", who=Who(seat), n=amount) for seat, amount in by_seat.items()]
    told = _("The rent came in: {amounts}.", amounts=each, who=Who(best), most=by_seat[best])
    for seat, amount in by_seat.items():
        if amount == by_seat[best]:
            told = told.to(seat, _("You collected {n} in rent, and nobody got more.", n=amount))
        else:
            told = told.to(seat, _("You collected {n} in rent, to {who}’s {most}.", n=amount))
    return told


def policy(fact: f.PolicyDecided) -> Phrase:
    has_effect = any(fact.swings) and (fact.enacted or fact.yay) and not fact.ends_game
    return joined([story.decided(fact), _effect(fact)]) if has_effect else story.decided(fact)


_EFFECTS = {
    (True, True): (_("It raises {who}’s rent by {n}."), _("It raises your rent by {n}.")),
    (True, False): (_("It cuts {who}’s rent by {n}."), _("It cuts your rent by {n}.")),
    (False, True): (
        _("It would have raised {who}’s rent by {n}."),
        _("It would have raised your rent by {n}."),
    ),
    (False, False): (
        _("It would have cut {who}’s rent by {n}."),
        _("It would have cut your rent by {n}."),
    ),
}
"""By whether the policy passed, and whether the seat gains by it."""


def _effect(fact: f.PolicyDecided) -> Phrase:
    """On the reader's own rent, or else on whoever it touches most."""
    swings = {seat: swing for seat, swing in enumerate(fact.swings) if swing}
    most = max(swings, key=lambda seat: abs(swings[seat]))
    told = _(
        _EFFECTS[fact.enacted, swings[most] > 0][0].template, who=Who(most), n=abs(swings[most])
    )
    for seat, swing in swings.items():
        told = told.to(seat, _(_EFFECTS[fact.enacted, swing > 0][1].template, n=abs(swing)))
    return told
