"""Who must decide what."""

from games.rulesets.base import Ask, Timing
from games.rulesets.rent_party.auction import bidders
from games.rulesets.rent_party.building import could_build
from games.rulesets.rent_party.market import yet_to_answer
from games.rulesets.rent_party.state import Decision, State


def deciders(state: State) -> list[int]:
    if state.debts:
        return [state.debts[0].debtor]
    if state.auction is not None:
        return bidders(state, state.auction)
    if state.market is not None:
        return yet_to_answer(state, state.market)
    return [] if state.winners else [state.turn]


def open_decision(state: State) -> Decision:
    """What the deciders are asked."""
    if state.debts:
        return "debt"
    if state.auction is not None:
        return "bid"
    if state.market is not None:
        return "market"
    if state.pending is None or state.pending == "move":
        return "roll" if state.rolling else "end_turn"
    return state.pending


def waiting(state: State) -> dict[int, Decision]:
    return dict.fromkeys(deciders(state), open_decision(state))


def awaited(state: State) -> list[int]:
    if not state.offers:
        return deciders(state)
    offered = []
    for offer in state.offers:
        offered.append(offer.to)  # noqa: PERF401 (a comprehension costs a call, on every move)
    return offered + deciders(state)


def asks(state: State) -> list[Ask]:
    return [_ask(state, seat, decision) for seat, decision in waiting(state).items()]


def _ask(state: State, seat: int, decision: Decision) -> Ask:
    turn = state.turns_played + state.markets_closed
    if auction := state.auction:
        timing = Timing.SEALED if auction.sealed else Timing.OPEN
        return Ask(seat, auction.id, decision, timing, turn, auction.beat)
    if state.market:
        return Ask(seat, state.market.id, decision, Timing.MARKET, turn)
    if decision == "debt":
        timing = Timing.TURN if seat == state.turn else Timing.OFF_TURN
        return Ask(seat, state.debts[0].id, decision, timing, turn)
    if decision == "end_turn":
        linger = state.just_played and (state.rules.turn_only_trading or could_build(state, seat))
        return Ask(seat, state.step, decision, Timing.CLOSING, turn, linger=linger)
    return Ask(seat, state.step, decision, Timing.TURN, turn)
