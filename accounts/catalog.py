"""What coins buy. Nothing here changes how a game is played."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Kind(StrEnum):
    """Each value also names the field of `Person` that holds the equipped item."""

    TOKEN = "token"
    BOARD = "board"
    DICE = "dice"


@dataclass(frozen=True)
class Item:
    """A token is drawn in static/art, and a board or dice by static/css/skins.css."""

    kind: Kind
    key: str
    name: "StrOrPromise"
    price: int = 0


_ITEMS = (
    Item(Kind.TOKEN, "teapot", _("Teapot")),
    Item(Kind.TOKEN, "duck", _("Duck")),
    Item(Kind.TOKEN, "bicycle", _("Bicycle")),
    Item(Kind.TOKEN, "kite", _("Kite")),
    Item(Kind.TOKEN, "fox", _("Fox")),
    Item(Kind.TOKEN, "lantern", _("Lantern")),
    Item(Kind.TOKEN, "acorn", _("Acorn")),
    Item(Kind.TOKEN, "snail", _("Snail")),
    Item(Kind.TOKEN, "toadstool", _("Toadstool"), 30),
    Item(Kind.TOKEN, "cupcake", _("Cupcake"), 60),
    Item(Kind.TOKEN, "whale", _("Whale"), 90),
    Item(Kind.TOKEN, "balloon", _("Balloon"), 120),
    Item(Kind.TOKEN, "octopus", _("Octopus"), 150),
    Item(Kind.TOKEN, "rocket", _("Rocket"), 200),
    Item(Kind.TOKEN, "dragon", _("Dragon"), 300),
    Item(Kind.TOKEN, "crown", _("Crown"), 500),
    Item(Kind.BOARD, "town", _("Old Town")),
    Item(Kind.BOARD, "harbor", _("Lighthouse Bay"), 150),
    Item(Kind.BOARD, "snow", _("First Snow"), 200),
    Item(Kind.BOARD, "blossom", _("Blossom Park"), 250),
    Item(Kind.BOARD, "moon", _("Moon Colony"), 400),
    Item(Kind.DICE, "plain", _("Porcelain")),
    Item(Kind.DICE, "ladybug", _("Ladybug"), 30),
    Item(Kind.DICE, "oak", _("Old Oak"), 60),
    Item(Kind.DICE, "melon", _("Watermelon"), 90),
    Item(Kind.DICE, "candy", _("Candy Stripe"), 120),
    Item(Kind.DICE, "starry", _("Starry Night"), 180),
    Item(Kind.DICE, "gold", _("Solid Gold"), 350),
)
ITEMS = {item.key: item for item in _ITEMS}
TOKENS = {item.key: item.name for item in _ITEMS if item.kind is Kind.TOKEN}
FREE = frozenset(item.key for item in _ITEMS if not item.price)

COLORS = {
    "red": _("Red"),
    "blue": _("Blue"),
    "green": _("Green"),
    "purple": _("Purple"),
    "amber": _("Amber"),
    "slate": _("Slate"),
}
"""One for each seat of the largest table, all free. They are mixed in static/css/tokens.css."""
