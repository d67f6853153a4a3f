"""The 40 spaces and both decks, and the figures printed on them."""

import tomllib
from importlib.resources import files
from typing import Literal, TypeAlias

from msgspec import Struct, convert

Kind: TypeAlias = Literal[
    "start",
    "street",
    "station",
    "utility",
    "tax",
    "lucky",
    "mail",
    "jail",
    "town_square",
    "go_to_jail",
]
Deck: TypeAlias = Literal["lucky", "mail"]

START, CITY_TAX, JAIL = 0, 4, 10
HOTEL = 5
"""A hotel is a street's fifth step of building."""
HOUSE_SUPPLY, HOTEL_SUPPLY = 32, 12
JAIL_FEE, JAIL_TRIES = 50, 3
START_BONUS = 200
TAB_LIMIT = 1000
"""As far as winning a lot may take a tab. What a player has to pay can take it further."""
STATION_RENTS = (25, 50, 100, 200)
UTILITY_FACTORS = (4, 10)


class Space(Struct, frozen=True):
    at: int
    kind: Kind
    name: str
    set: str = ""
    price: int = 0
    house: int = 0
    rents: tuple[int, ...] = ()
    """Bare, with one to four houses, and with a hotel."""
    amount: int = 0
    """Of a tax."""

    @property
    def mortgage(self) -> int:
        return self.price // 2

    @property
    def interest(self) -> int:
        return tenth(self.mortgage)

    @property
    def lift_cost(self) -> int:
        return self.mortgage + self.interest


class Card(Struct, frozen=True):
    id: str
    """Such as "repairs:25:100": the effect, then its figures."""
    effect: str
    figures: tuple[int, ...]


def tenth(bucks: int) -> int:
    """10%, rounded up."""
    return -(-bucks // 10)


def _card(card_id: str) -> Card:
    effect, *figures = card_id.split(":")
    return Card(card_id, effect, tuple(map(int, figures)))


_DATA = tomllib.loads(files(__package__).joinpath("board.toml").read_text(encoding="utf-8"))

SPACES = convert(_DATA["spaces"], tuple[Space, ...])
SIZE = len(SPACES)
DEEDS = tuple(space.at for space in SPACES if space.price)
STATIONS = tuple(space.at for space in SPACES if space.kind == "station")
UTILITIES = tuple(space.at for space in SPACES if space.kind == "utility")
COLOR_SETS = {
    name: tuple(space.at for space in SPACES if space.set == name)
    for name in dict.fromkeys(space.set for space in SPACES if space.set)
}
SET_OF = tuple(COLOR_SETS.get(space.set, ()) for space in SPACES)
"""By space: the streets of its color set, or none."""
LOTS = {deeds[0]: deeds for deeds in sorted([*COLOR_SETS.values(), STATIONS])}
"""What markets sell: the deeds of each lot, by its first space."""
LOT_OF = {space: lot for lot, deeds in LOTS.items() for space in deeds}

DECKS: dict[Deck, tuple[Card, ...]] = {
    deck: tuple(map(_card, ids)) for deck, ids in _DATA["decks"].items()
}
PASS_CARD = {deck: cards.index(_card("jail_pass")) for deck, cards in DECKS.items()}
