"""Every card of the game, read from the TOML files here. A malformed one stops start-up."""

from importlib.resources import files

from games.rulesets.landlords.cards.reading import read_cards, the_land_tax
from games.rulesets.landlords.cards.vocabulary import Action, Design, Issue, Policy

COPIES_OF_A_DESIGN = 5

_FOLDER = files(__package__)
DESIGNS = read_cards(_FOLDER / "properties.toml", Design)
ACTIONS = read_cards(_FOLDER / "actions.toml", Action)
ISSUES = read_cards(_FOLDER / "issues.toml", Issue, taken=ACTIONS)
POLICIES = read_cards(_FOLDER / "policies.toml", Policy)
LAND_TAX = the_land_tax(POLICIES)

PROPERTIES = {
    f"{key}-{copy}": design
    for key, design in DESIGNS.items()
    for copy in range(1, COPIES_OF_A_DESIGN + 1)
}
"""Each property's design, by an id such as "family_home-2"."""

CARDS: dict[str, Action | Issue] = {**ACTIONS, **ISSUES}
PILE = tuple(key for key, card in CARDS.items() for _copy in range(card.copies))
