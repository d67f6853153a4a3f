"""Taking out and lifting mortgages."""

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.auction import reserved
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.building import NOT_YOURS, holds, why_not_spend
from games.rulesets.rent_party.lots import why_frozen
from games.rulesets.rent_party.moves import Mortgage, Unmortgage
from games.rulesets.rent_party.offers import lapse_for_deeds
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import Position
from games.rulesets.rent_party.worth import set_has_buildings

_ALREADY_MORTGAGED = _("That deed is already mortgaged.")
_NOT_MORTGAGED = _("That deed isn’t mortgaged.")
_BUILT_ON = _("Sell every building in this color set before you mortgage it.")


def why_not_mortgage(position: Position, seat: int, space: int) -> Phrase | None:
    if not holds(position, seat, space):
        return NOT_YOURS
    if position.mortgaged[space]:
        return _ALREADY_MORTGAGED
    if position.on_sale and (reason := why_frozen(position, [space])):
        return reason
    return _BUILT_ON if set_has_buildings(position, space) else None


def why_not_unmortgage(
    position: Position, seat: int, space: int, reserved: int = 0
) -> Phrase | None:
    if not holds(position, seat, space):
        return NOT_YOURS
    if not position.mortgaged[space]:
        return _NOT_MORTGAGED
    if position.on_sale and (reason := why_frozen(position, [space])):
        return reason
    return why_not_spend(position, seat, SPACES[space].lift_cost, reserved)


def mortgage(play: Play, seat: int, move: Mortgage) -> None:
    space = move.space
    if reason := why_not_mortgage(play.state, seat, space):
        raise RuleViolation(reason)
    amount = SPACES[space].mortgage
    play.emit(facts.Mortgaged(seat, space, amount))
    play.pay("bank", seat, amount, "mortgage", space)
    lapse_for_deeds(play, [space])


def unmortgage(play: Play, seat: int, move: Unmortgage) -> None:
    space = move.space
    if reason := why_not_unmortgage(play.state, seat, space, reserved(play.state, seat)):
        raise RuleViolation(reason)
    amount = SPACES[space].lift_cost
    play.emit(facts.Unmortgaged(seat, space, amount))
    play.pay(seat, "bank", amount, "unmortgage", space)
    lapse_for_deeds(play, [space])
