"""Decisions with one possible answer, which the rules make without asking.

Being passed over must give no secret away. So whoever holds an action is asked, whether or not
it can be played, unless they have ended their turn without asking to be called to the vote.
"""

from games.rulesets.landlords import council, hands, market, policies
from games.rulesets.landlords import facts as f
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.legal import answers
from games.rulesets.landlords.play import Play
from games.rulesets.landlords.promises import promised_side, votes_owed
from games.rulesets.landlords.state import State


def play_draw_turns(play: Play) -> bool:
    """Make one move of a draw turn that has no other. False if there is none to make."""
    state = play.state
    for seat in state.drawing:
        match _only_answer(state, seat):
            case m.PlayIssue(card, home):
                hands.play_issue(play, seat, card, home)
            case m.SendToAuction():
                market.send_to_auction(play, seat)
            case m.EndTurn():
                market.end_turn(play, seat)
            case _:
                continue
        return True
    return False


def pass_in_lobbying(play: Play, seat: int) -> bool:
    """Keep the seat's promise and pass for it. False if it has to be asked."""
    state = play.state
    if council.has_a_choice(state, seat) or (state.hands[seat] and seat not in state.excused):
        return False
    if (side := promised_side(state, seat)) and (owed := votes_owed(state, seat)):
        policies.lobby(play, seat, side, owed)
    play.emit(f.Passed(seat))
    return True


def excuse_from_council(play: Play) -> None:
    state = play.state
    for seat in council.awaited(state):
        if not (state.hands[seat] or council.has_a_choice(state, seat)):
            play.emit(f.Excused(seat))


def _only_answer(state: State, seat: int) -> m.Answer | None:
    """An open offer could still bring the seat a card, or the price of a property."""
    if hands.holds_an_action(state, seat) or any(seat in (it.by, it.to) for it in state.offers):
        return None
    first, *others = answers(state, seat)
    return None if others else first
