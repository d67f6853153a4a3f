"""The remaining players can agree to offer a stand-in's abandoned seat to a newcomer."""

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.table import stand_ins, votes
from games.table.engine import TableEngine
from games.table.facts import SeatWithdrawn, TableFact
from games.table.moves import OfferSeat, TableMove, WithdrawSeat
from games.table.state import Motion


def offered(engine: TableEngine) -> list[int]:
    found = engine.state.offered
    return [seat for seat in engine.still_in if seat in found] if found and not engine.over else []


def candidates(engine: TableEngine) -> list[TableMove]:
    """The moves that could be legal."""
    seats = stand_ins.abandoned(engine)
    return [(WithdrawSeat if seat in engine.state.offered else OfferSeat)(seat) for seat in seats]


def support(engine: TableEngine, by: int, seat: int) -> TableFact:
    require_seat_links(engine)
    if seat not in stand_ins.abandoned(engine):
        raise RuleViolation(_("Only a seat that was left to a stand-in for good can be offered."))
    if seat in engine.state.offered:
        raise RuleViolation(_("That seat is already open to a newcomer."))
    return votes.support(engine, by, Motion.OFFER_SEAT, offered=seat)


def withdraw(engine: TableEngine, by: int, seat: int) -> TableFact:
    """It took everyone to offer the seat, so any one of them can take that back."""
    if seat not in offered(engine):
        raise RuleViolation(_("That seat is not open to a newcomer."))
    return SeatWithdrawn(seat, by)


def require_seat_links(engine: TableEngine) -> None:
    if not engine.terms.seat_links:
        raise RuleViolation(_("At this table a seat cannot pass to someone else."))
