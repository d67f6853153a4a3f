"""What things are called."""

from games.rulesets.landlords.cards import CARDS, PROPERTIES
from games.rulesets.landlords.cards.vocabulary import Kind
from games.rulesets.landlords.clauses import HIDDEN, Side
from games.rulesets.phrase import Phrase, Value
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext

SIDE_NAMES: dict[Side, Phrase] = {"yay": _("Yay"), "nay": _("Nay")}
KIND_NAMES: dict[Kind, Phrase] = {
    "freehold": _("freehold"),
    "apartment": _("apartment"),
    "student": _("student flat"),
    "vacation": _("vacation rental"),
}
KIND_PLURALS: dict[Kind, Phrase] = {
    "freehold": _("freeholds"),
    "apartment": _("apartments"),
    "student": _("student flats"),
    "vacation": _("vacation rentals"),
}


def home_name(home: str) -> str:
    return PROPERTIES[home].name


def copy_name(home: str) -> Phrase:
    """For a contract, in which two copies of one design must not read alike."""
    return _("{home} #{copy}", home=home_name(home), copy=copy_number(home))


def copy_number(home: str) -> int:
    return int(home.rpartition("-")[2])


def card_names(cards: tuple[str, ...]) -> list[Value]:
    if HIDDEN in cards:
        return [ngettext("a card", "{count} cards", len(cards))]
    return [CARDS[card].name for card in cards]


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "0"
