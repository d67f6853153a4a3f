"""Going bankrupt, to a player or to the bank."""

from collections.abc import Sequence

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.building import carry_out, sale_down_to
from games.rulesets.rent_party.debt import charge, share_out
from games.rulesets.rent_party.ending import end_if_one_is_left
from games.rulesets.rent_party.facts.money import Exit
from games.rulesets.rent_party.moves import Bankrupt
from games.rulesets.rent_party.offers import lapse_for_seat
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import Debt, Position
from games.rulesets.rent_party.worth import (
    can_cover,
    collector,
    deeds_of,
    interest_due,
    passes_of,
    raisable,
    still_in,
)


def heir(position: Position, debt: Debt) -> int | None:
    """The player who would get everything in a bankruptcy, or None for the bank."""
    creditor = collector(position, debt.creditors[0])
    return creditor if isinstance(creditor, int) and debt.reason != "pay_each" else None


def declare(play: Play, seat: int, move: Bankrupt) -> None:
    if can_cover(play.state, seat):
        raise RuleViolation(_("You can still pay: sell buildings and mortgage deeds to raise it."))
    go_bankrupt(play, seat)


def go_bankrupt(play: Play, seat: int) -> None:
    wind_up(play, seat, "bankruptcy", ends_game=len(still_in(play.state)) == 2)
    seize_estate(play, [seat])
    end_if_one_is_left(play)


def wind_up(play: Play, seat: int, cause: Exit, ends_game: bool) -> None:
    """Give a debtor's creditors all that there is. Deeds bound for auction are left to seize."""
    state = play.state
    # Only the 10% on inheritances can make a second debt, and then both are to the bank.
    debts = [debt for debt in state.debts if debt.debtor == seat]
    debt, place = debts[0], state.debts.index(debts[0])
    for written_off in debts:
        play.emit(facts.DebtClosed(written_off.id))
    go_out(play, seat, cause)

    deeds, creditor = tuple(deeds_of(state, seat)), heir(state, debt)
    carry_out(play, seat, sale_down_to(state, dict.fromkeys(deeds, 0)))
    if creditor is None:
        play.pay("bank", seat, raisable(state, deeds), "mortgage")
    share_out(play, seat, debt.creditors, state.cash[seat], debt.reason, debt.space)
    if creditor is not None:
        play.emit(facts.Inherited(creditor, seat, deeds, tuple(passes_of(state, seat))))
        if not ends_game:
            charge(play, creditor, ("bank",), interest_due(state, deeds), "interest", place=place)


def go_out(play: Play, seat: int, cause: Exit) -> None:
    play.emit(facts.WentOut(seat, cause))
    lapse_for_seat(play, seat)


def seize_estate(play: Play, seats: Sequence[int]) -> None:
    """Return these seats' passes to their decks, and line up their deeds for one auction."""
    state = play.state
    for seat in seats:
        for deck in passes_of(state, seat):
            play.emit(facts.PassReturned(seat, deck))
    if deeds := sorted(space for seat in seats for space in deeds_of(state, seat)):
        play.emit(facts.EstateSeized(tuple(seats), tuple(deeds)))
