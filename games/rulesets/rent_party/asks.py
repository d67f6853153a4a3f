"""Who must decide what."""

from games.rulesets.base import Ask, Timing
from games.rulesets.rent_party.auction import bidders
from games.rulesets.rent_party.building import could_build
from games.rulesets.rent_party.state import Decision, State


def waiting(state: State) -> dict[int, Decision]:
    if state.debts:
        return {state.debts[0].debtor: "debt"}
    if state.auction:
        return dict.fromkeys(bidders(state, state.auction), "bid")
    if state.pending == "buy" or state.pending == "tax":
        return {state.turn: state.pending}
    if state.winners:
        return {}
    return {state.turn: "roll" if state.rolling else "end_turn"}


def asks(state: State) -> list[Ask]:
    return [_ask(state, seat, decision) for seat, decision in waiting(state).items()]


def _ask(state: State, seat: int, decision: Decision) -> Ask:
    turn = state.turns_played
    if auction := state.auction:
        timing = Timing.SEALED if auction.sealed else Timing.OPEN
        return Ask(seat, auction.id, decision, timing, turn, auction.beat)
    if decision == "debt":
        timing = Timing.TURN if seat == state.turn else Timing.OFF_TURN
        return Ask(seat, state.debts[0].id, decision, timing, turn)
    if decision == "end_turn":
        linger = state.just_played and (state.rules.turn_only_trading or could_build(state, seat))
        return Ask(seat, state.step, decision, Timing.CLOSING, turn, linger=linger)
    return Ask(seat, state.step, decision, Timing.TURN, turn)
