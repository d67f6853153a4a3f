"""Beginning the game, rolling, Jail, and passing the turn."""

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import DECKS, DEEDS, JAIL_FEE, JAIL_TRIES
from games.rulesets.rent_party.debt import charge
from games.rulesets.rent_party.ending import result
from games.rulesets.rent_party.landing import walk
from games.rulesets.rent_party.lots import is_market_round
from games.rulesets.rent_party.market import open_market
from games.rulesets.rent_party.moves import EndTurn, PayJail, Roll, UsePass
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.worth import passes_of

DOUBLES_ALLOWED = 2
QUICK_DEAL_DEEDS = 2

_NOT_IN_JAIL = _("You aren’t in Jail. Just roll.")


def begin(play: Play) -> None:
    state, seats = play.state, range(len(play.state.cash))
    for deck in DECKS:
        play.emit(facts.DeckShuffled(deck, tuple(play.chance.shuffled(state.decks[deck]))))
    for seat in seats:
        play.pay("bank", seat, state.rules.starting_bucks, "starting_bucks")
    if state.rules.quick_deal:
        deeds = play.chance.shuffled(DEEDS)
        for seat in seats:
            hand = deeds[seat * QUICK_DEAL_DEEDS :][:QUICK_DEAL_DEEDS]
            play.emit(facts.Dealt(seat, tuple(sorted(hand))))
    if state.rules.market_days:
        play.emit(facts.LotsShuffled(tuple(play.chance.shuffled(state.lots))))
    _begin_round(play, 0, 1)


def _begin_round(play: Play, seat: int, number: int) -> None:
    play.emit(facts.TurnBegan(seat, number))
    if play.state.rules.market_days and is_market_round(number):
        open_market(play)


def roll(play: Play, seat: int, move: Roll) -> None:
    state = play.state
    dice = play.chance.dice()
    doubles, tries = dice[0] == dice[1], state.jail[seat]
    again = doubles and tries is None and state.doubles < DOUBLES_ALLOWED
    play.emit(facts.Rolled(seat, dice, again))
    if tries is None:
        if doubles and not again:
            play.emit(facts.Jailed(seat, "doubles"))
        else:
            walk(play, seat)
    elif doubles:
        play.emit(facts.LeftJail(seat, "doubles"))
        walk(play, seat)
    elif tries + 1 < JAIL_TRIES:
        play.emit(facts.StayedInJail(seat, tries + 1))
    else:
        charge(play, seat, (play.pot,), JAIL_FEE, "jail_fee")


def pay_jail(play: Play, seat: int, move: PayJail) -> None:
    if play.state.jail[seat] is None:
        raise RuleViolation(_NOT_IN_JAIL)
    if play.state.cash[seat] < JAIL_FEE:
        raise RuleViolation(
            _("You need {fee} to leave. Raise it, or roll for doubles.", fee=JAIL_FEE)
        )
    play.pay(seat, play.pot, JAIL_FEE, "jail_fee")
    play.emit(facts.LeftJail(seat, "fee"))


def use_pass(play: Play, seat: int, move: UsePass) -> None:
    if play.state.jail[seat] is None:
        raise RuleViolation(_NOT_IN_JAIL)
    passes = passes_of(play.state, seat)
    if not passes:
        raise RuleViolation(
            _("You have no Jail pass. Pay {fee}, or roll for doubles.", fee=JAIL_FEE)
        )
    play.emit(facts.PassReturned(seat, passes[0]))
    play.emit(facts.LeftJail(seat, "pass"))


def end_turn(play: Play, seat: int, move: EndTurn) -> None:
    pass_turn(play)


def pass_turn(play: Play) -> None:
    state = play.state
    seats, limit = len(state.out), state.rules.round_limit
    seat = (state.turn + 1) % seats
    while state.out[seat]:
        seat = (seat + 1) % seats
    if seat > state.turn:
        play.emit(facts.TurnBegan(seat, state.round))
    elif state.last_round or (limit is not None and state.round >= limit):
        play.emit(result(state, "length_limit"))
    else:
        _begin_round(play, seat, state.round + 1)
