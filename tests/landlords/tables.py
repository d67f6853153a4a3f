"""Crowded tables on the test database, each stopped at a decision of seat 0's."""

from games.rulesets.landlords.cards import PROPERTIES
from games.table.terms import Mode
from tests.pages.scenes import LONG_NAMES
from tests.support.people import make_person
from tests.support.tables import Game

HAND = ["wealth_seminar", "handy_cousin", "long_lunch", "boundary_dispute"]
WORDS = "I will <b>not</b> mention the gazebo again"


def crowded(hand=HAND, **room):
    people = [make_person(name) for name in LONG_NAMES]
    game = Game(people, game="landlords", title="Sunday cousins", **room)
    homes = [home for copy in "123" for home in PROPERTIES if home.endswith(copy)]
    seats = [0, 1, 2, 3, 0, 4, 1, 5, 0, 2, 1, 0, 3, 0, 2, 4, 1, 0, 5, 1, 3, 2, 1]
    game.rig(
        round=4,
        rent=[23, 14, 31, 8, 112, 10],
        owners=dict(zip(homes, seats, strict=False)),
        reserve=homes[24:],
        aside={0: ["ski_chalet-5", "party_flat-5"], 1: ["rustic_yurt-5"]},
        hands=[list(hand), ["fine_print"], [], [], [], []],
        pile=["admin_fee"] * 20,
        attached={homes[0]: ("black_mold", "coat_of_gray"), homes[2]: ("cold_showers",)},
        shields={2: ("fine_print",)},
        slots=["backyard_dream", "luxury_loophole", "online_lectures"],
        policy_deck=["light_rail", "top_land_tax"],
    )
    return game


def end_turns(game):
    while game.view().game.phase == "draw":
        game.move(next(iter(game.view().asks)), "end_turn")
    return game


def issue():
    return crowded([*HAND, "informed_tenant"])


def market():
    return crowded()


def buy():
    game = crowded()
    game.move(0, "turn_over")
    return game


def council():
    game = buy()
    game.move(0, "auction")
    game.move(1, "turn_over")
    game.move(1, "auction")
    return end_turns(game)


def sealed():
    game = council()
    game.move(0, "seal", maxima={"ski_chalet-5": 9}, side="nay", pledge=3)
    return game


def one_visit():
    game = crowded(preset="quick")
    game.rig(lots={"beach_shack-5": 3}, next_lots={"penthouse-5": 4})
    game.move(0, "turn_over")
    return game


def bid():
    game = crowded(mode=Mode.LIVE)
    game.rig(aside=[[]] * 6)
    game.move(0, "turn_over")
    game.move(0, "auction")
    game.move(1, "bid", amount=4)
    for seat in range(2, 6):
        game.move(seat, "pass")
    return game


def lobby():
    game = crowded(mode=Mode.LIVE)
    game.rig(aside=[[]] * 6)
    return end_turns(game)


def offer():
    game = crowded()
    clauses = [
        {"clause": "give", "by": 1, "rent": 5, "cards": ["fine_print"]},
        {"clause": "word", "by": 1, "stake": 2},
        {"clause": "share", "by": 0, "property": "family_home-1", "rounds": 3},
        {"clause": "truce", "by": 0, "rounds": 2},
    ]
    game.move(1, "offer", to=0, clauses=clauses, note=WORDS)
    return game


def verdict():
    game = offer()
    game.move(0, "accept", by=1)
    game.move(2, "offer", to=3, clauses=[{"clause": "word", "by": 2, "stake": 1}], note="Cake")
    game.move(3, "accept", by=2)
    game.move(3, "call_vote", promise=4)
    end_turns(game)
    for seat in range(6):
        game.move(seat, "seal")
    return game


def finished():
    game = crowded()
    for seat in range(6):
        game.move(seat, "call_it_a_day")
    return game


SCENES = {
    issue: ["sheet=card&card=informed_tenant", "sheet=property&id=family_home-1"],
    market: ["sheet=card&card=boundary_dispute", "sheet=policies", "sheet=draft&to=1&truce-0=2"],
    buy: [],
    council: ["sheet=council"],
    sealed: [],
    one_visit: [],
    bid: [],
    lobby: ["sheet=card&card=long_lunch"],
    offer: ["sheet=offer&id=1", "sheet=review&to=2&give-0=family_home-1&rent-2=12&stake-0=1"],
    verdict: ["sheet=deals", "sheet=player&seat=1"],
    finished: [],
}
"""Each scene, with the sheets worth opening in it."""
