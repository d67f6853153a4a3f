"""Takes a move to the rule that decides it."""

from games.rulesets.base import Fact, Forfeit, Move, RuleViolation
from games.rulesets.chance import Chance
from games.rulesets.landlords import (
    actions,
    auction,
    council,
    deals,
    hands,
    jury,
    market,
    policies,
    rounds,
)
from games.rulesets.landlords import facts as f
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.asks import Decision, waiting
from games.rulesets.landlords.play import LuckyPlay
from games.rulesets.landlords.state import State, still_in
from games.rulesets.offers import Accept, Reject, Withdraw
from games.rulesets.phrase import phrase as _

_INSTEAD = {
    None: _("Nothing is asked of you right now. You can still play actions and make deals."),
    "draw": _("It is your draw turn: play your issues, turn over a property or end your turn."),
    "buy": _("First buy the property that you turned over, or send it to auction."),
    "bid": _("An auction is waiting for you: bid or pass."),
    "lobby": _("The policy is waiting for you: lobby or pass."),
    "council": _("The council is waiting for your sealed answer."),
    "verdict": _("A promise is waiting for your vote."),
}


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Fact]:
    if state.phase == "over":
        raise RuleViolation(_("This game is over."))
    if seat not in still_in(state):
        raise RuleViolation(_("That seat is out of the game."))
    play = LuckyPlay(state, chance)
    if move.answers_ask:
        _answer(play, seat, move, waiting(state).get(seat))
    else:
        _at_any_time(play, seat, move)
    rounds.advance(play)
    return play.facts


def _answer(play: LuckyPlay, seat: int, move: Move, asked: Decision | None) -> None:
    match asked, move:
        case "draw" | "buy", m.PlayIssue(card, home):
            hands.play_issue(play, seat, card, home)
        case "draw", m.TurnOver():
            market.turn_over(play, seat)
        case "draw", m.EndTurn(stay):
            market.end_turn(play, seat, stay)
        case "buy", m.Buy():
            market.buy(play, seat)
        case "buy", m.SendToAuction():
            market.send_to_auction(play, seat)
        case "bid", m.Bid(amount):
            auction.bid(play, seat, amount)
        case "bid", m.Pass():
            play.emit(f.Passed(seat))
        case "lobby", m.Lobby(side, amount):
            policies.lobby(play, seat, side, amount)
        case "lobby", m.Pass():
            policies.stop_lobbying(play, seat)
        case "council", m.Seal() as answer:
            council.seal(play, seat, answer)
        case _:
            raise RuleViolation(_INSTEAD[asked])


def _at_any_time(play: LuckyPlay, seat: int, move: Move) -> None:
    match move:
        case m.PlayAction():
            actions.play_action(play, seat, move)
        case m.Offer():
            deals.make_offer(play, seat, move)
        case Accept(by, offer):
            deals.accept(play, deals.find_offer(play.state, by, seat, offer))
        case Reject(by, offer):
            deals.close(play, deals.find_offer(play.state, by, seat, offer), "rejected")
        case Withdraw(to, offer):
            deals.close(play, deals.find_offer(play.state, seat, to, offer), "withdrawn")
        case m.CallVote(promise):
            jury.call_vote(play, seat, promise)
        case m.Verdict(promise, kept):
            jury.give_verdict(play, seat, promise, kept)
        case Forfeit():
            rounds.leave(play, [seat])
        case _:
            raise RuleViolation(_("That is not a move of this game."), "invalid")
