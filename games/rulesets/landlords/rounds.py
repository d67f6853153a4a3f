"""Everything that follows by itself: from the deal, through each phase, to the end."""

from collections.abc import Sequence

from games.rulesets.landlords import auction, council, deals, forced, jury, ledger, market, policies
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import LAND_TAX, PILE, POLICIES, PROPERTIES
from games.rulesets.landlords.clauses import PayLater, Word
from games.rulesets.landlords.play import LuckyPlay, Play
from games.rulesets.landlords.promises import standing
from games.rulesets.landlords.rules import STARTING_PROPERTIES, STARTING_RENT, TAX_PLACES
from games.rulesets.landlords.state import holdings, still_in


def begin(play: LuckyPlay) -> None:
    state, chance = play.state, play.chance
    reserve, pile = chance.shuffled(sorted(PROPERTIES)), chance.shuffled(sorted(PILE))
    deck = chance.shuffled(sorted(policy for policy in POLICIES if policy != LAND_TAX))
    deck.insert(TAX_PLACES[chance.below(len(TAX_PLACES))] - 1, LAND_TAX)
    play.emit(f.Shuffled(tuple(reserve), tuple(pile), tuple(deck)))
    for seat in still_in(state):
        play.pay("bank", seat, STARTING_RENT, "start")
        play.emit(f.Dealt(seat, tuple(state.reserve[:STARTING_PROPERTIES])))
    play.emit(f.RoundBegan(1))
    advance(play)


def advance(play: LuckyPlay) -> None:
    """Go on until someone has a decision to make."""
    steps = {"draw": _draw_phase, "policy": _policy_phase, "jury": _close_round}
    jury.count_verdicts(play)
    while play.state.phase != "over" and steps[play.state.phase](play):
        pass


def leave(play: LuckyPlay, seats: Sequence[int]) -> None:
    for seat in seats:
        _clear_seat(play, seat)
    if len(still_in(play.state)) == 1:
        finish(play)
    advance(play)


def finish(play: Play) -> None:
    """Stakes that nobody judged return, and debts are paid as far as they can be."""
    state = play.state
    for promise, word in standing(state, Word):
        jury.pay_out(play, promise, word, None)
    ledger.pay_debts(play, everything=True)
    for promise in tuple(state.promises):
        play.emit(f.PromiseEnded(promise.id))
    most = max(state.rent[seat] for seat in still_in(state))
    play.emit(f.GameEnded(tuple(it for it in still_in(state) if state.rent[it] == most), most))


def _draw_phase(play: LuckyPlay) -> bool:
    state = play.state
    if home := auction.open_lot(state):
        return auction.advance(play, home)
    if state.drawing:
        return forced.play_draw_turns(play)
    waiting = [seat for seat in still_in(state) if seat not in state.drawn]
    if state.rules.one_visit or not waiting:
        play.emit(f.PolicyTurned(state.policy_deck[0]))
    if waiting:
        market.open_turns(play, waiting)
    return True


def _policy_phase(play: Play) -> bool:
    state = play.state
    if state.rules.turn_order:
        if policies.is_voting(state) and (seat := auction.next_speaker(state)) is not None:
            return forced.pass_in_lobbying(play, seat)
    elif forced.play_draw_turns(play):
        return True
    else:
        forced.excuse_from_council(play)
        if state.drawing or council.awaited(state):
            return False
        council.open_answers(play)
    policies.count_votes(play)
    return True


def _close_round(play: Play) -> bool:
    state = play.state
    if state.last_round:
        jury.call_the_rest(play)
        jury.count_verdicts(play)
    if any(promise.called for promise in state.promises):
        return False
    ledger.collect(play)
    if state.last_round:
        finish(play)
    else:
        deals.lapse_with_round(play)
        play.emit(f.RoundBegan(state.round + 1))
    return True


def _clear_seat(play: Play, seat: int) -> None:
    state = play.state
    play.emit(f.Left(seat))
    deals.close_offers(play, "lapsed", lambda offer: seat in (offer.by, offer.to))
    for promise in [it for it in state.promises if seat in (it.to, it.clause.by)]:
        clause = promise.clause
        if isinstance(clause, Word):
            jury.pay_out(play, promise, clause, None)
            continue
        if isinstance(clause, PayLater) and clause.by == seat:
            # Leaving cannot cheat a creditor.
            play.pay(seat, promise.to, min(clause.amount, state.rent[seat]), "debt")
        play.emit(f.PromiseEnded(promise.id))
    play.pay(seat, "bank", state.rent[seat], "left")
    for home in [*holdings(state, seat), *filter(None, [state.turned.get(seat)])]:
        market.give_back(play, seat, home, "left")
    if state.high_bid and state.high_bid[0] == seat:
        play.emit(f.BiddingOpened(seat, again=True))
