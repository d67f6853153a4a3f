"""How each space looks, and what can be said of it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from markupsafe import Markup

from accounts import formats
from games.pages.rendering import picture
from games.rulesets.phrase import ON_THE_BOARD
from games.rulesets.rent_party import worth
from games.rulesets.rent_party.board import COLOR_SETS, DECKS, HOTEL, SPACES, Space
from games.rulesets.rent_party.view import View
from games.translating import printed


@dataclass(frozen=True, eq=False)
class Tile:
    space: Space
    color: str
    """The class that gives a deed its color."""

    @property
    def name(self) -> str:
        return printed(self.space.name)

    @property
    def label(self) -> str:
        """A name that lacks room drops its last words, and in some languages those tell."""
        return pgettext(ON_THE_BOARD, self.space.name)

    @property
    def art(self) -> Markup:
        space = self.space
        is_one_of_many = space.price or space.kind == "tax"
        return picture("rent_party", f"art-{space.at if is_one_of_many else space.kind}", "art")

    def buildings(self, houses: int) -> Markup:
        name = f"hotel-{self.color}" if houses == HOTEL else f"houses-{houses}"
        return picture("rent_party", name, "art built")

    @property
    def group(self) -> str:
        names = {"station": _("Stations"), "utility": _("Utilities")}
        return names.get(self.space.kind) or printed(self.space.set)


def _tile(space: Space) -> Tile:
    color = list(COLOR_SETS).index(space.set) if space.set else space.kind
    return Tile(space, f"set-{color}")


TILES = tuple(map(_tile, SPACES))
# Three spaces share the name of each deck, so those lead nowhere.
PLACES = {it.name: f"sheet=space&at={it.at}" for it in SPACES if it.kind not in DECKS}


def condition(game: View, at: int) -> str:
    """What stands on an owned deed, and what it charges."""
    if game.mortgaged[at]:
        return _("Mortgaged, no rent")
    facts = {"rent": formats.number(worth.rent(game, at)), "count": game.houses[at]}
    if SPACES[at].kind == "utility":
        return _("Rent %(rent)s times the roll") % facts
    if game.houses[at] == HOTEL:
        return _("Hotel, rent %(rent)s") % facts
    if houses := game.houses[at]:
        one_or_more = ngettext(
            "%(count)d house, rent %(rent)s", "%(count)d houses, rent %(rent)s", houses
        )
        return one_or_more % facts
    return _("Rent %(rent)s") % facts


def standing_on(game: View) -> dict[int, list[int]]:
    """The seats on each occupied space."""
    crowds: dict[int, list[int]] = {}
    for seat in worth.still_in(game):
        crowds.setdefault(game.at[seat], []).append(seat)
    return crowds
