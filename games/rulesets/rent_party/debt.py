"""Charges, and the debts or tabs that they become when the cash is not there."""

from games.rulesets.rent_party import facts
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import Debt, Party, Reason
from games.rulesets.rent_party.tabs import added_to_tab, lacking, tab_of
from games.rulesets.rent_party.worth import collector


def charge(
    play: Play,
    seat: int,
    creditors: tuple[Party, ...],
    amount: int,
    reason: Reason,
    space: int | None = None,
    place: int | None = None,
) -> None:
    """Pay now, or join the line of debts: at its end, unless a place is given."""
    state = play.state
    if state.rules.tabs:
        put_on_tab(play, seat, amount, reason)
    if amount <= state.cash[seat]:
        _pay_in_full(play, seat, creditors, amount, reason, space)
    else:
        debt = Debt(state.step + 1, seat, creditors, amount, reason, space)
        play.emit(facts.DebtIncurred(debt, len(state.debts) if place is None else place))


def put_on_tab(play: Play, seat: int, amount: int, reason: Reason) -> None:
    """The bank makes up what the seat lacks of an amount that it is about to pay."""
    state = play.state
    if added := added_to_tab(state, seat, amount):
        lent = lacking(state, seat, amount)
        play.emit(facts.TabRaised(seat, lent, tab_of(state, seat) + added, reason))
        play.emit(facts.Paid("bank", seat, lent, "tab"))


def repay(play: Play, debt: Debt) -> None:
    play.emit(facts.DebtClosed(debt.id))
    _pay_in_full(play, debt.debtor, debt.creditors, debt.amount, debt.reason, debt.space)


def share_out(
    play: Play,
    seat: int,
    creditors: tuple[Party, ...],
    amount: int,
    reason: Reason,
    space: int | None,
) -> None:
    """Equal shares, with any odd bucks to the first creditors."""
    if len(creditors) == 1:
        play.pay(seat, collector(play.state, creditors[0]), amount, reason, space)
        return
    each, odd = divmod(amount, len(creditors))
    for place, creditor in enumerate(creditors):
        play.pay(seat, collector(play.state, creditor), each + (place < odd), reason, space)


def _pay_in_full(
    play: Play,
    seat: int,
    creditors: tuple[Party, ...],
    amount: int,
    reason: Reason,
    space: int | None,
) -> None:
    share_out(play, seat, creditors, amount, reason, space)
    if reason == "jail_fee":  # Charged only on the third try; before that it is volunteered.
        play.emit(facts.LeftJail(seat, "third_try"))
