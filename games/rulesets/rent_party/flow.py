"""From a move to its facts: who may play it, and all that follows by itself."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from games.rulesets.base import Fact, Forfeit, Move, RuleViolation
from games.rulesets.chance import Chance
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import (
    auction,
    bankruptcy,
    debt,
    forfeit,
    landing,
    market,
    moves,
    trade,
    turn,
    undo,
)
from games.rulesets.rent_party.asks import deciders, open_decision, waiting
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import Decision, State
from games.rulesets.rent_party.worth import deeds_of, passes_of, still_in

_Entry: TypeAlias = tuple[Decision | None, Callable[[Play, int, Any], None]]
"""The decision that a move answers, if any, and what plays it."""

_MOVES: dict[type[Move], _Entry] = {
    moves.Roll: ("roll", turn.roll),
    moves.PayJail: ("roll", turn.pay_jail),
    moves.UsePass: ("roll", turn.use_pass),
    moves.Buy: ("buy", landing.buy),
    moves.Decline: ("buy", landing.decline),
    moves.PayTax: ("tax", landing.pay_tax),
    moves.Bid: ("bid", auction.bid),
    moves.Pass: ("bid", auction.pass_),
    moves.Bankrupt: ("debt", bankruptcy.declare),
    moves.EndTurn: ("end_turn", turn.end_turn),
    moves.Build: (None, undo.play_on_deed),
    moves.Sell: (None, undo.play_on_deed),
    moves.Mortgage: (None, undo.play_on_deed),
    moves.Unmortgage: (None, undo.play_on_deed),
    moves.Undo: (None, undo.undo),
    moves.Offer: (None, trade.offer),
    moves.Accept: (None, trade.accept),
    moves.Reject: (None, trade.reject),
    moves.Withdraw: (None, trade.withdraw),
    Forfeit: (None, forfeit.forfeit),
}
_MOVES_AT_A_MARKET: dict[type[Move], _Entry] = {
    **_MOVES,
    moves.Bid: ("market", market.bid),
    moves.Pass: ("market", market.pass_),
}

_DO_THIS_FIRST: dict[Decision, Phrase] = {
    "roll": _("Not now: it’s your roll."),
    "buy": _("Not now: buy this deed or decline it first."),
    "tax": _("Not now: choose how to pay your City tax first."),
    "bid": _("Not now: bid or pass in the auction first."),
    "market": _("Not now: name a price at the market, or pass."),
    "debt": _("Not now: settle your debt first."),
    "end_turn": _("Not now: all that’s left is to end your turn."),
}
_GAME_OVER = _("The game is over.")


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Fact]:
    if state.winners:
        raise RuleViolation(_GAME_OVER)
    if not 0 <= seat < len(state.out) or state.out[seat]:
        raise RuleViolation(_("Only players who are still in the game can move."))
    if (entry := (_MOVES if state.market is None else _MOVES_AT_A_MARKET).get(type(move))) is None:
        raise RuleViolation(_("Rent Party has no such move."))
    decision, play_move = entry
    if decision is not None and (decision != open_decision(state) or seat not in deciders(state)):
        raise RuleViolation(_why_not_asked(state, seat))
    play = Play(state, chance)
    play_move(play, seat, move)
    played = len(play.facts)
    _carry_on(play)
    # A mortgage that has paid a debt is as final as the payment.
    if state.undoable and (type(move) not in undo.PART_OF_A_RUN or len(play.facts) > played):
        undo.end_run(play)
    return play.facts


def remove(state: State, seats: Sequence[int], chance: Chance) -> list[Fact]:
    if state.winners:
        raise RuleViolation(_GAME_OVER)
    if not set(seats) < set(still_in(state)):
        raise RuleViolation(_("Only players who are still in can leave, and one must stay."))
    play = Play(state, chance)
    undo.end_run(play)
    forfeit.remove(play, sorted(set(seats)))
    _carry_on(play)
    return play.facts


def _carry_on(play: Play) -> None:
    """Do whatever needs no decision, most urgent first, until someone has to make one."""
    state = play.state
    while not state.winners:
        if state.debts:
            first = state.debts[0]
            if state.cash[first.debtor] >= first.amount:
                debt.repay(play, first)
            elif deeds_of(state, first.debtor) or passes_of(state, first.debtor):
                return
            else:
                bankruptcy.go_bankrupt(play, first.debtor)
        elif state.auction is not None:
            if auction.bidders(state, state.auction):
                return
            auction.close(play, state.auction)
        elif state.market is not None:
            if market.yet_to_answer(state, state.market):
                return
            market.close(play, state.market)
        elif state.pending is not None and state.pending != "move":
            return
        elif state.estates:
            auction.offer_estate(play)
        elif state.pending is not None:
            landing.walk(play, state.turn)
        elif state.out[state.turn]:
            turn.pass_turn(play)
        else:
            return


def _why_not_asked(state: State, seat: int) -> Phrase:
    asked = waiting(state)
    if seat in asked:
        return _DO_THIS_FIRST[asked[seat]]
    names = [Who(other) for other in asked]
    if state.market is not None:
        return _("Your answer is final. The market is waiting for {names}.", names=names)
    if state.auction is None:
        return _("Not now: the game is waiting for {names}.", names=names)
    if state.auction.leader == seat:
        return _("Your bid is leading. The auction is waiting for {names}.", names=names)
    return _("Your answer is final. The auction is waiting for {names}.", names=names)
