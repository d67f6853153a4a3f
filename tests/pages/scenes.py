"""Crowded games, each stopped at a decision of seat 0's."""

from games.table.terms import Mode
from tests.support.people import make_person
from tests.support.tables import Game

LONG_NAMES = ["Maximiliana Featherstone", "Bo", "Grandpa Wojciechowski", "Priya", "Zoë", "Kwabena"]
OWNERS = {
    **dict.fromkeys([1, 3, 5, 8, 9, 21, 28], 0),
    **dict.fromkeys([11, 13, 14, 15, 25], 1),
    **dict.fromkeys([16, 18, 19, 23, 24], 2),
    **dict.fromkeys([37, 39, 12], 3),
    **dict.fromkeys([26, 27, 31, 32, 35], 4),
    34: 5,
}


def crowded(**room):
    game = Game([make_person(name) for name in LONG_NAMES], title="Sunday cousins", **room)
    game.rig(
        cash=[1240, 385, 2210, 96, 730, 15],
        at=[0, 24, 24, 24, 24, 10],
        jail={5: 1},
        passes={"lucky": 2},
        owners=dict.fromkeys(range(40)) | OWNERS,
        houses={1: 2, 3: 1, 11: 4, 13: 4, 14: 5, 16: 1, 18: 2, 19: 2, 37: 5, 39: 5},
        bank_houses=16,
        bank_hotels=9,
        mortgaged={21: True, 25: True, 31: True, 12: True},
        round=12,
    )
    return game


def live(**room):
    return crowded(mode=Mode.LIVE, **room)


def land(game, dice, space, **position):
    """Seat 0 rolls a three, and stops on that space."""
    game.rig(at={0: (space - 3) % 40}, **position)
    dice((1, 2))
    game.move(0, "roll")
    return game


def to_auction(game, dice):
    land(game, dice, 6).move(0, "decline")
    return game


def roll(dice):
    return crowded(preset="quick")


def jail(dice):
    game = crowded()
    game.rig(at={0: 10}, jail={0: 0}, passes={"mail": 0})
    return game


def buy(dice):
    return land(crowded(), dice, 6)


def buy_when_short(dice):
    return land(crowded(), dice, 29, cash={0: 150})


def card(dice):
    decks = {"lucky": [13, *range(13), 14, 15], "mail": list(range(16))}
    return land(crowded(preset="classic_family"), dice, 7, decks=decks)


def card_and_deed(dice):
    decks = {"lucky": [7, *range(7), *range(8, 16)], "mail": list(range(16))}
    return land(live(), dice, 7, decks=decks, owners={12: None}, mortgaged={12: False})


def tax(dice):
    return land(crowded(rules={"city_tax_choice": True}), dice, 4)


def sealed_bid(dice):
    game = to_auction(crowded(), dice)
    game.move(1, "bid", bids={6: 77})
    game.move(3, "pass")
    return game


def open_bid(dice):
    game = to_auction(live(), dice)
    game.move(2, "bid", bids={6: 85})
    game.move(3, "pass")
    return game


def estate(dice):
    game = crowded()
    game.move(4, "forfeit")
    return game


def debt(dice):
    return land(crowded(), dice, 13, cash={0: 300})


def ruin(dice):
    return land(crowded(), dice, 39, cash={0: 300})


def shortage(dice):
    game = crowded()
    game.rig(houses={1: 5, 3: 5}, bank_houses=3)
    return game


def offer(dice):
    game = crowded()
    give, take = {"deeds": [23, 24], "passes": ["lucky"]}, {"deeds": [21, 5], "cash": 1200}
    game.move(2, "offer", to=0, give=give, take=take)
    return game


def vote(dice):
    game = crowded()
    game.move(1, "pause", note="Camping until Tuesday, no signal")
    return game


def paused(dice):
    game = vote(dice)
    for seat in (0, 2, 3, 4, 5):
        game.move(seat, "pause")
    game.move(1, "ready")
    return game


def finished(dice):
    game = crowded()
    game.move(5, "forfeit")
    for seat in range(5):
        game.move(seat, "call_it_a_day")
    return game


def party(on_sale=(6, 21), **room):
    """Seat 0 has a tab and a share in both lots, and some have answered."""
    game = crowded(preset="party", **room)
    game.rig(on_sale=on_sale, round=10, cash={0: 0}, tabs={0: 120}, jail={5: None})
    game.move(2, "bid", bids={6: 410, 21: 860})
    game.move(3, "pass")
    return game


def market(dice):
    return party()


def envelopes(dice):
    game = party()
    game.move(1, "bid", bids={6: 410})
    game.move(4, "bid", bids={6: 350, 21: 700})
    game.move(5, "pass")
    game.move(0, "bid", bids={6: 410, 21: 680})
    return game


SCENES = {
    roll: ["sheet=menu", "sheet=deeds&seat=0", "sheet=space&at=3", "sheet=board", "sheet=pause"],
    jail: ["sheet=space&at=10", "sheet=leave"],
    buy: [],
    buy_when_short: [],
    card: [],
    card_and_deed: [],
    tax: [],
    sealed_bid: ["sheet=remind", "sheet=story"],
    open_bid: [],
    estate: ["sheet=estate"],
    debt: [],
    ruin: ["sheet=bankrupt"],
    shortage: ["sheet=sell_hotel&at=1"],
    offer: ["sheet=trade", "sheet=offer&id=1", "sheet=draft&to=2&take=23"],
    vote: [],
    paused: [],
    finished: [],
    market: ["sheet=lots", "sheet=meanwhile"],
    envelopes: [],
}
"""Each scene, with the sheets worth opening in it."""
