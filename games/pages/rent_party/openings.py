"""What a player on standing orders could do that their orders will not: trade, or build more."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.pages.rent_party.outlook import last_streets, swaps
from games.pages.rent_party.trades import review_query
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import worth
from games.rulesets.rent_party.board import DEEDS, SPACES
from games.rulesets.rent_party.building import why_not_build
from games.rulesets.rent_party.view import View


@dataclass(frozen=True)
class Opening:
    heading: Phrase
    hint: Phrase
    label: Phrase
    query: str
    """Of the sheet in which it is done."""


def best(game: View, me: int) -> Opening | None:
    for kind in _offers, swap_openings, _plots, _purchases:
        if opening := next(kind(game, me), None):
            return opening
    return None


def _offers(game: View, me: int) -> Iterator[Opening]:
    for offer in game.offers:
        if offer.to == me:
            yield Opening(
                _("{name} has made you an offer.", name=Who(offer.by)),
                _("Your orders never trade, so this one is up to you."),
                _("See the offer"),
                f"sheet=offer&id={offer.id}",
            )


def swap_openings(game: View, me: int) -> Iterator[Opening]:
    for swap in swaps(game, me):
        if not _is_dealing(game, me, swap.to):
            mine, theirs = SPACES[swap.take.deeds[0]].set, SPACES[swap.give.deeds[0]].set
            yield Opening(
                _("A swap would complete {set} for you.", set=mine),
                _("{name} would complete {set}.", name=Who(swap.to), set=theirs),
                _("See the swap"),
                review_query(swap),
            )


def _plots(game: View, me: int) -> Iterator[Opening]:
    for at in reversed(DEEDS):
        if why_not_build(game, me, at, game.reserved) is None:
            deed = SPACES[at]
            yield Opening(
                _("You can build on {set}.", set=deed.set),
                _(
                    "For {price}, the rent on {deed} goes from {now} to {then}.",
                    price=deed.house,
                    deed=deed.name,
                    now=worth.rent(game, at),
                    then=deed.rents[game.houses[at] + 1],
                ),
                _("Choose where to build"),
                f"sheet=deeds&seat={me}",
            )


def _purchases(game: View, me: int) -> Iterator[Opening]:
    for at in last_streets(game, me):
        deed, holder = SPACES[at], game.owners[at]
        assert holder is not None
        if game.cash[me] >= deed.price and not _is_dealing(game, me, holder):
            yield Opening(
                _("You are one street short of {set}.", set=deed.set),
                _("{name} holds {deed}.", name=Who(holder), deed=deed.name),
                _("Make an offer for it"),
                f"sheet=draft&to={holder}&take={at}",
            )


def _is_dealing(game: View, me: int, other: int) -> bool:
    return any({offer.by, offer.to} == {me, other} for offer in game.offers)
