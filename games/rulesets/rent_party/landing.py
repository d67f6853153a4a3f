"""What happens where a token stops, and the choices that it can leave open."""

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.auction import offer_declined
from games.rulesets.rent_party.board import CITY_TAX, SPACES
from games.rulesets.rent_party.cards import NEAREST_STATION_FACTOR, NEAREST_UTILITY_FACTOR, draw
from games.rulesets.rent_party.debt import charge
from games.rulesets.rent_party.movement import move_token
from games.rulesets.rent_party.moves import Buy, Decline, PayTax
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.tabs import to_raise
from games.rulesets.rent_party.worth import percent_tax, rent


def walk(play: Play, seat: int) -> None:
    """Move by the dice as they lie, and resolve the space."""
    assert play.state.dice is not None
    roll = play.state.dice[0] + play.state.dice[1]
    move_token(play, seat, roll)
    _land(play, seat, roll)


def _land(play: Play, seat: int, roll: int, card_effect: str | None = None) -> None:
    state = play.state
    at = state.at[seat]
    space = SPACES[at]
    kind = space.kind
    if space.price:
        owner = state.owners[at]
        if owner is None:
            play.emit(facts.FoundForSale(seat, at))
        elif owner != seat and not state.mortgaged[at]:
            charge(play, seat, (owner,), _rent_due(play, seat, roll, card_effect), "rent", at)
    elif kind == "lucky" or kind == "mail":
        if card := draw(play, seat, kind):
            _land(play, seat, roll, card.effect)
    elif kind == "tax":
        if at == CITY_TAX and state.rules.city_tax_choice:
            play.emit(facts.TaxAssessed(seat, percent_tax(state, seat)))
        else:
            charge(play, seat, (play.pot,), space.amount, "tax", at)
    elif kind == "go_to_jail":
        play.emit(facts.Jailed(seat, "space"))
    elif kind == "town_square" and state.rules.piggy_bank:
        play.pay("piggy_bank", seat, state.piggy_bank, "piggy_bank")


def _rent_due(play: Play, seat: int, roll: int, card_effect: str | None) -> int:
    if card_effect == "nearest_utility":
        dice = play.chance.dice()
        play.emit(facts.RolledForRent(seat, dice))
        return NEAREST_UTILITY_FACTOR * sum(dice)
    usual = rent(play.state, play.state.at[seat], roll)
    return NEAREST_STATION_FACTOR * usual if card_effect == "nearest_station" else usual


def buy(play: Play, seat: int, move: Buy) -> None:
    deed, cash = SPACES[play.state.at[seat]], play.state.cash[seat]
    if deed.price > cash:
        raise RuleViolation(
            _(
                "You’re {short} short of the price. Sell, mortgage or trade first, or decline.",
                short=to_raise(play.state, seat, deed.price),
            )
        )
    play.emit(facts.Bought(seat, deed.at, deed.price))
    play.pay(seat, "bank", deed.price, "purchase", deed.at)
    play.note_sets(seat, [deed.at])


def decline(play: Play, seat: int, move: Decline) -> None:
    space = play.state.at[seat]
    play.emit(facts.Declined(seat, space))
    offer_declined(play, space)


def pay_tax(play: Play, seat: int, move: PayTax) -> None:
    amount = play.state.percent_tax if move.choice == "percent" else SPACES[CITY_TAX].amount
    play.emit(facts.TaxChosen(seat, move.choice))
    charge(play, seat, (play.pot,), amount, "tax", CITY_TAX)
