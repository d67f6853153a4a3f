"""Draw turns: one at a time, or all at once in the market window."""

from typing import Literal

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import ISSUES
from games.rulesets.landlords.hands import draw, issues_to_play
from games.rulesets.landlords.ledger import end_bidding_promises
from games.rulesets.landlords.play import LuckyPlay, Play
from games.rulesets.landlords.promises import free_rent, require_free_rent
from games.rulesets.landlords.rules import CARDS_A_TURN, PRICE, SET_ASIDE
from games.rulesets.landlords.state import State, clockwise
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _


def open_turns(play: LuckyPlay, waiting: list[int]) -> None:
    state = play.state
    seats = waiting[:1] if state.rules.turn_order else waiting
    play.emit(f.TurnOpened(tuple(seats)))
    for seat in seats:
        draw(play, seat, CARDS_A_TURN)
    if not state.rules.turn_order:
        _set_aside(play)


def face_down(state: State, seat: int) -> list[str]:
    """What the seat would turn over, in order."""
    return state.reserve if state.rules.turn_order else state.aside[seat]


def why_not_turn_over(state: State, seat: int) -> Phrase | None:
    if seat in state.stopped:
        return _("Nobody bid on your last property, so you can turn over no more this round.")
    if not face_down(state, seat):
        return _("There are no more properties for you to turn over this round.")
    if free_rent(state, seat) < PRICE:
        return _("You need {price} in cash to spare to turn over a property.", price=PRICE)
    return None


def turn_over(play: Play, seat: int) -> None:
    if objection := why_not_turn_over(play.state, seat):
        raise RuleViolation(objection)
    play.emit(f.TurnedOver(seat, face_down(play.state, seat)[0]))


def buy(play: Play, seat: int) -> None:
    require_free_rent(play.state, seat, PRICE)
    home = play.state.turned[seat]
    play.emit(f.Bought(seat, home, PRICE))
    play.pay(seat, "bank", PRICE, "purchase")
    end_bidding_promises(play, home)


def send_to_auction(play: Play, seat: int) -> None:
    play.emit(f.SentToAuction(seat, play.state.turned[seat], play.state.rules.one_visit))
    if play.state.rules.turn_order:
        play.emit(f.BiddingOpened(seat))


def end_turn(play: Play, seat: int, stay: bool = False) -> None:
    hand = play.state.hands[seat]
    if unplayed := issues_to_play(play.state, seat, hand):
        names = [ISSUES[card].name for card in unplayed]
        raise RuleViolation(_("Play {issues} before you end your turn.", issues=names))
    for card in [card for card in hand if card in ISSUES]:
        play.emit(f.IssuePlayed(seat, card))
    play.emit(f.TurnEnded(seat))
    if free_rent(play.state, seat) <= 0 and not stay:
        play.emit(f.Excused(seat))


def give_back(play: Play, seat: int, home: str, why: Literal["sold", "left"]) -> None:
    if cards := play.state.attached.get(home):
        play.emit(f.Detached(cards, home))
    play.emit(f.Returned(seat, home, why))
    end_bidding_promises(play, home)


def _set_aside(play: Play) -> None:
    """Dealt one at a time, from a new seat each round, so that a short reserve favors nobody."""
    seats = clockwise(play.state, play.state.round - 2)
    top = play.state.reserve[: SET_ASIDE * len(seats)]
    for place, seat in enumerate(seats):
        play.emit(f.SetAside(seat, tuple(top[place :: len(seats)])))
