"""How Landlords' facts are summed up in “Since you left”."""

from collections.abc import Iterator

from games.pages.absence import Digest, Rank
from games.rulesets.base import Fact
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.facts.rounds import Reason
from games.rulesets.landlords.sentences.names import copy_name
from games.rulesets.landlords.view import View
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _

_HEADINGS: dict[Reason, Phrase] = {
    "purchase": _("Properties"),
    "lobbying": _("Lobbying"),
    "collection": _("Collections"),
    "card": _("Cards"),
    "deal": _("Deals"),
    "share": _("Shared rent"),
    "debt": _("Promised payments"),
    "stake": _("Stakes on promises"),
    "left": _("Lost on leaving"),
}


def _heading(fact: Fact, me: int) -> Phrase | None:
    return _HEADINGS.get(fact.reason) if isinstance(fact, f.Paid) else None


def _rank(fact: Fact, me: int) -> Rank | None:
    match fact:
        case f.GameEnded():
            return Rank.RESULT
        case f.Left(seat):
            return Rank.OWN_SEAT if seat == me else Rank.DEPARTURE
        case f.DealStruck(by=by, to=to) | f.WordJudged(by, to) | f.FellShort(by, to):
            return Rank.OWN_DEAL if me in (by, to) else Rank.OTHERS
        case f.OfferClosed(by=by, to=to):
            return Rank.OWN_OFFER if me in (by, to) else Rank.OTHERS
        case f.PolicyDecided(enacted=enacted):
            return Rank.OWN_HOLDINGS if enacted else Rank.TABLE
        case f.LotClosed(winner=winner, maxima=maxima) if me == winner or me in dict(maxima):
            return Rank.OWN_HOLDINGS
        case f.IssuePlayed(owner=victim) | f.ActionPlayed(rival=victim) | f.Stolen(victim=victim):
            return Rank.OWN_HOLDINGS if victim == me else None
        case f.Blocked(seat) if seat == me:
            return Rank.OWN_HOLDINGS
    return None


def _compare(before: View, now: View, me: int) -> Iterator[tuple[Rank, Phrase]]:
    had = [home for home, owner in before.owners.items() if owner == me]
    if lost := [copy_name(home) for home in had if now.owners.get(home) != me]:
        yield Rank.OWN_HOLDINGS, _("You no longer own {homes}.", homes=lost)


DIGEST = Digest(
    figures=lambda state, me: (state.rent[me],),
    figure_names=lambda view, me: [_("Cash")],
    heading=_heading,
    rank=_rank,
    compare=_compare,
)
