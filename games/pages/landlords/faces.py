"""Cards and properties as they are drawn, at the table and on paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from msgspec.structs import replace

from games.rulesets.landlords.cards import ACTIONS, CARDS, DESIGNS, ISSUES, POLICIES, PROPERTIES
from games.rulesets.landlords.cards.vocabulary import Card, Design
from games.rulesets.landlords.rents import income, issues_on, rent_of, workings
from games.rulesets.landlords.sentences.cards import rule_text
from games.rulesets.landlords.sentences.names import KIND_NAMES, copy_number, signed
from games.rulesets.landlords.state import Public, holdings, still_in
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.translating import printed

_FAMILIES = {"action": _("Action"), "issue": _("Issue"), "policy": _("Policy")}


@dataclass(frozen=True)
class Face:
    key: str
    family: str
    """One of _FAMILIES, or a kind of property."""
    label: Phrase
    card: Card
    text: Phrase
    art: str
    base: int | None = None

    @property
    def name(self) -> str:
        return printed(self.card.name)

    @property
    def flavor(self) -> str:
        return printed(self.card.flavor)


def _card_face(key: str) -> Face:
    card = POLICIES[key] if key in POLICIES else CARDS[key]
    family = "policy" if key in POLICIES else "issue" if key in ISSUES else "action"
    art = str(ACTIONS[key].does.__struct_config__.tag) if family == "action" else family
    return Face(key, family, _FAMILIES[family], card, rule_text(card), art)


def _design_face(key: str, design: Design) -> Face:
    text = _("Base rent {base}", base=design.base)
    size = sorted(it.base for it in DESIGNS.values() if it.kind == design.kind).index(design.base)
    art = f"{design.kind}-{min(size, 2)}"
    label = KIND_NAMES[design.kind]
    return Face(key, design.kind, label, design, text, art, design.base)


FACES = {key: _card_face(key) for key in [*CARDS, *POLICIES]}
DESIGN_FACES = {design: _design_face(key, design) for key, design in DESIGNS.items()}
HOME_FACES = {home: DESIGN_FACES[design] for home, design in PROPERTIES.items()}


@dataclass(frozen=True)
class Tile:
    """A property with its rent worked out for an owner."""

    id: str
    face: Face
    changes: list[tuple[Face, str]]
    rent: int
    has_issue: bool

    @property
    def copy(self) -> int:
        return copy_number(self.id)

    @property
    def trend(self) -> str:
        """Whether it pays more or less than its base rent."""
        base = PROPERTIES[self.id].base
        return "up" if self.rent > base else "down" if self.rent < base else ""


def tile(game: Public, home: str, owner: int) -> Tile:
    changes = [(FACES[key], signed(by)) for key, by in workings(game, home, owner, game.slots)]
    rent = rent_of(game, home, owner)
    return Tile(home, HOME_FACES[home], changes, rent, bool(issues_on(game, home)))


@dataclass(frozen=True)
class Sale:
    """A property that nobody owns. Some policies count an owner's properties, this one included."""

    tile: Tile
    """As its buyer would have it. With no buyer, as whoever would get the least from it."""
    most: int
    """The highest rent that it might pay. With a buyer, that is the tile's."""
    elsewhere: int
    """What owning it would do to the rent of the buyer's other properties."""

    @property
    def elsewhere_signed(self) -> str:
        return signed(self.elsewhere)


def sale(game: Public, home: str, buyer: int | None) -> Sale:
    if buyer is None or game.out[buyer]:
        found = sorted(
            (sale(game, home, seat).tile for seat in still_in(game)), key=attrgetter("rent")
        )
        return Sale(found[0], found[-1].rent, 0)
    after = replace(game, owners=game.owners | {home: buyer})
    owned = tile(after, home, buyer)
    return Sale(owned, owned.rent, income(after, buyer) - income(game, buyer) - owned.rent)


def tiles(game: Public, seat: int, also: Iterable[str] = ()) -> list[Tile]:
    homes = sorted({*holdings(game, seat), *also}, key=lambda home: (PROPERTIES[home].kind, home))
    return [tile(game, home, seat) for home in homes]
