"""Leaving the game."""

from collections.abc import Sequence

from games.rulesets.base import Forfeit
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.auction import offer_declined
from games.rulesets.rent_party.bankruptcy import go_out, seize_estate, wind_up
from games.rulesets.rent_party.building import sale_down_to, sell
from games.rulesets.rent_party.debt import repay
from games.rulesets.rent_party.ending import end_if_one_is_left
from games.rulesets.rent_party.mortgages import mortgage
from games.rulesets.rent_party.moves import Sell
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.safe import raising_plan
from games.rulesets.rent_party.worth import can_cover, deeds_of, owed, still_in


def forfeit(play: Play, seat: int, move: Forfeit) -> None:
    remove(play, [seat])


def remove(play: Play, seats: Sequence[int]) -> None:
    state = play.state
    ends_game = len(still_in(state)) - len(seats) == 1
    declined = state.at[state.turn] if state.pending == "buy" and state.turn in seats else None
    if declined is not None:
        play.emit(facts.Declined(state.turn, declined))

    # Debtors go last, so that nobody inherits on their own way out.
    for seat in sorted(seats, key=lambda seat: owed(state, seat) > 0):
        if can_cover(state, seat):
            _pay_debts(play, seat)
            _leave(play, seat)
        else:
            wind_up(play, seat, "forfeit", ends_game)
    seize_estate(play, seats)
    end_if_one_is_left(play)

    if declined is not None and not ends_game:
        offer_declined(play, declined)
    elif state.auction and state.auction.leader in seats:
        play.emit(facts.AuctionRestarted(state.auction.spaces[0]))


def _pay_debts(play: Play, seat: int) -> None:
    state = play.state
    for step in raising_plan(state, seat, owed(state, seat)):
        if isinstance(step.move, Sell):
            sell(play, seat, step.move)
        else:
            mortgage(play, seat, step.move)
    for debt in [debt for debt in state.debts if debt.debtor == seat]:
        repay(play, debt)


def _leave(play: Play, seat: int) -> None:
    state = play.state
    go_out(play, seat, "forfeit")
    if seat in state.tabs:
        play.emit(facts.TabWrittenOff(seat, state.tabs[seat]))
    if cleared := sale_down_to(state, dict.fromkeys(deeds_of(state, seat), 0)).houses:
        play.emit(facts.BuildingsSold(seat, cleared, refund=0))
    play.pay(seat, "bank", state.cash[seat], "forfeit")
