"""The collection, and the promises that fall due or run out."""

from msgspec.structs import replace

from games.rulesets.landlords import facts as f
from games.rulesets.landlords.clauses import LobbyFor, NoBid, PayIf, PayLater, Share, Truce
from games.rulesets.landlords.play import Play
from games.rulesets.landlords.promises import last_round_of, standing
from games.rulesets.landlords.rents import income, rent_of, stays
from games.rulesets.landlords.state import still_in


def end_bidding_promises(play: Play, home: str) -> None:
    for promise, no_bid in standing(play.state, NoBid):
        if no_bid.property == home:
            play.emit(f.PromiseEnded(promise.id))


def settle_wagers(play: Play, enacted: bool) -> None:
    """The policy is decided: a payment that hung on it becomes a debt, or nothing."""
    for promise, _lobby in standing(play.state, LobbyFor):
        play.emit(f.PromiseEnded(promise.id))
    for promise, wager in standing(play.state, PayIf):
        if enacted == (wager.policy == "passes"):
            debt = PayLater(wager.by, wager.amount, play.state.round)
            play.emit(f.PromiseStands(replace(promise, clause=debt)))
        else:
            play.emit(f.PromiseEnded(promise.id))


def collect(play: Play) -> None:
    state = play.state
    for seat in still_in(state):
        play.emit(f.Paid("bank", seat, income(state, seat), "collection"))
    for promise, share in standing(state, Share):
        amount = rent_of(state, share.property, share.by) * share.percent // 100
        play.pay(share.by, promise.to, amount, "share")
    if not state.last_round:
        pay_debts(play, everything=False)
        _clear_up(play)


def pay_debts(play: Play, everything: bool) -> None:
    """Oldest first. What one debtor receives can pay the next, so it goes round once a seat."""
    state = play.state
    for _seat in still_in(state):
        for promise, debt in standing(state, PayLater):
            paid = min(debt.amount, state.rent[debt.by])
            if paid and (everything or debt.round <= state.round):
                play.pay(debt.by, promise.to, paid, "debt")
                rest = replace(promise, clause=replace(debt, amount=debt.amount - paid))
                play.emit(f.PromiseStands(rest) if paid < debt.amount else f.PromiseEnded(rest.id))
    for promise, debt in standing(state, PayLater):
        if not everything and debt.round <= state.round:
            play.emit(f.FellShort(debt.by, promise.to, debt.amount))


def _clear_up(play: Play) -> None:
    state = play.state
    for home, cards in list(state.attached.items()):
        if passing := tuple(card for card in cards if not stays(card)):
            play.emit(f.Detached(passing, home))
    for promise in tuple(state.promises):
        clause = promise.clause
        if isinstance(clause, Share | Truce) and last_round_of(promise, clause) <= state.round:
            play.emit(f.PromiseEnded(promise.id))
