"""The answers to an offer and the news of it, which are the same in every game that has offers."""

from games.rulesets.base import Fact, Move
from games.rulesets.news import ASIDE, NOTABLE, News
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _

_OUTCOMES = {
    "rejected": (
        _("{to} turned down {by}’s offer."),
        _("{to} turned down your offer."),
        _("You turned down {by}’s offer."),
    ),
    "withdrawn": (
        _("{by} withdrew their offer to {to}."),
        _("You withdrew your offer to {to}."),
        _("{by} withdrew their offer to you."),
    ),
    "lapsed": (
        _("{by}’s offer to {to} lapsed."),
        _("Your offer to {to} lapsed."),
        _("{by}’s offer to you lapsed."),
    ),
}


class Accept(Move, frozen=True, tag="accept"):
    is_trade = True

    by: int
    offer: int | None = None


class Reject(Move, frozen=True, tag="reject"):
    by: int
    offer: int | None = None


class Withdraw(Move, frozen=True, tag="withdraw"):
    to: int
    offer: int | None = None


def tell_made(by: int, to: int) -> Phrase:
    return (
        _("{by} made {to} an offer.", by=Who(by), to=Who(to))
        .to(by, _("You made {to} an offer."))
        .to(to, _("{by} made you an offer."))
    )


def tell_closed(by: int, to: int, outcome: str) -> Phrase | None:
    """One that was replaced is told by the new one."""
    if outcome not in _OUTCOMES:
        return None
    told, to_maker, to_other = _OUTCOMES[outcome]
    return _(told.template, by=Who(by), to=Who(to)).to(by, to_maker).to(to, to_other)


def offer_news(fact: Fact, sentence: Phrase, parties: tuple[int, int], *, is_closed: bool) -> News:
    """It is no line of the log. The dock shows an open offer, and its end is news to both sides."""
    return News(sentence, ASIDE, (fact,), dict.fromkeys(parties, NOTABLE if is_closed else ASIDE))
