"""What things are called inside a sentence."""

from collections.abc import Iterable

from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.moves import Bundle
from games.rulesets.rent_party.state import Party


def deed_name(space: int) -> str:
    return SPACES[space].name


def deed_names(spaces: Iterable[int]) -> list[str]:
    return [SPACES[space].name for space in spaces]


def lot_name(lot: int) -> Value:
    return SPACES[lot].set or _("the four stations")


def lot_names(lots: Iterable[int]) -> list[Value]:
    return [lot_name(lot) for lot in lots]


def party(who: Party) -> Who | Phrase:
    if isinstance(who, int):
        return Who(who)
    return _("the bank") if who == "bank" else _("the piggy bank")


def contents(bundle: Bundle) -> list[Value]:
    items: list[Value] = [*deed_names(bundle.deeds)]
    if bundle.passes:
        items.append(ngettext("a Jail pass", "{count} Jail passes", len(bundle.passes)))
    if bundle.cash:
        items.append(ngettext("{count} buck", "{count} bucks", bundle.cash))
    return items or [_("nothing")]
