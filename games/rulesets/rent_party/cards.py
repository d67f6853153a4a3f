"""What the cards do."""

from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import DECKS, HOTEL, SIZE, STATIONS, UTILITIES, Card, Deck
from games.rulesets.rent_party.debt import charge
from games.rulesets.rent_party.movement import move_token
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.worth import deeds_of, others

NEAREST_STATION_FACTOR, NEAREST_UTILITY_FACTOR = 2, 10


def draw(play: Play, seat: int, deck: Deck) -> Card | None:
    """Draw a card and do as it says. Returns it if it leads to a space that must be resolved."""
    state = play.state
    top = state.decks[deck][0]
    card = DECKS[deck][top]
    play.emit(facts.CardDrawn(seat, deck, top))
    if steps := steps_for(card, state.at[seat]):
        move_token(play, seat, steps)
        return card

    match card.effect:
        case "collect":
            play.pay("bank", seat, card.figures[0], "card")
        case "pay":
            charge(play, seat, (play.pot,), card.figures[0], "card")
        case "pay_each":
            guests = tuple(others(state, seat))
            charge(play, seat, guests, card.figures[0] * len(guests), "pay_each")
        case "collect_each":
            for other in others(state, seat):
                charge(play, other, (seat,), card.figures[0], "collect_each")
        case "repairs":
            per_house, per_hotel = card.figures
            built = [state.houses[space] for space in deeds_of(state, seat)]
            bill = sum(per_hotel if houses == HOTEL else houses * per_house for houses in built)
            charge(play, seat, (play.pot,), bill, "repairs")
        case "jail":
            play.emit(facts.Jailed(seat, "card"))
        case "jail_pass":
            play.emit(facts.PassKept(seat, deck))
    return None


def steps_for(card: Card, at: int) -> int:
    match card.effect:
        case "goto":
            return (card.figures[0] - at) % SIZE
        case "back":
            return -card.figures[0]
        case "nearest_station":
            return min((station - at) % SIZE for station in STATIONS)
        case "nearest_utility":
            return min((utility - at) % SIZE for utility in UTILITIES)
    return 0
