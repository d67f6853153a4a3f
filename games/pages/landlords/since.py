"""How Landlords' facts are summed up in “Since you left”."""

from collections.abc import Iterator

from games.pages.absence import Digest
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


def _compare(before: View, now: View, me: int) -> Iterator[Phrase]:
    had = [home for home, owner in before.owners.items() if owner == me]
    if lost := [copy_name(home) for home in had if now.owners.get(home) != me]:
        yield _("You no longer own {homes}.", homes=lost)


DIGEST = Digest(
    figures=lambda state, me: (state.rent[me],),
    figure_names=lambda view, me: [_("Cash")],
    heading=_heading,
    compare=_compare,
)
