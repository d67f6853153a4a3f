"""Every figure in the board game's rules, read from where the game itself reads it."""

from games.pages.rent_party.town import USUAL_ROLL
from games.pages.rules.figures import one_of
from games.rulesets.phrase import Value
from games.rulesets.rent_party import board, cards, lots, rules, trade_sides, turn


def game_figures() -> dict[str, Value]:
    usual = rules.Rules()
    city_tax, party_tax = (space.amount for space in board.SPACES if space.kind == "tax")
    return {
        "fewest": rules.SEAT_COUNTS[0],
        "most": rules.SEAT_COUNTS[-1],
        "bucks": usual.starting_bucks,
        "salary": usual.salary,
        "start_bonus": board.START_BONUS,
        "set_premium": trade_sides.LEAST_FOR_A_SET,
        "spaces": board.SIZE,
        "deeds": len(board.DEEDS),
        "sets": len(board.COLOR_SETS),
        "doubles": turn.DOUBLES_ALLOWED + 1,
        "city_tax": city_tax,
        "party_tax": party_tax,
        "station_rents": one_of(*board.STATION_RENTS),
        "stations": len(board.STATIONS),
        "one_utility": board.UTILITY_FACTORS[0],
        "both_utilities": board.UTILITY_FACTORS[1],
        "usual_roll": USUAL_ROLL,
        "card_station": cards.NEAREST_STATION_FACTOR,
        "card_utility": cards.NEAREST_UTILITY_FACTOR,
        "cards": len(board.DECKS["lucky"]),
        "jail_fee": board.JAIL_FEE,
        "jail_tries": board.JAIL_TRIES,
        "houses": board.HOUSE_SUPPLY,
        "hotels": board.HOTEL_SUPPLY,
        "before_hotel": board.HOTEL - 1,
        "hotel_steps": board.HOTEL,
        "percent": board.tenth(100),
        "dealt": turn.QUICK_DEAL_DEEDS,
        "market_rounds": lots.ROUNDS_BETWEEN_MARKETS,
        "market_lots": lots.LOTS_AT_A_MARKET,
        "tab_limit": board.TAB_LIMIT,
    }
