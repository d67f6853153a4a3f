import pytest

from games.rulesets.cpu.levels import Level
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.moves import (
    Bid,
    Build,
    Buy,
    Decline,
    EndTurn,
    Mortgage,
    PayJail,
    PayTax,
    Roll,
    Unmortgage,
)
from tests.cpus.helpers import finish_turn, think
from tests.rent_party.helpers import Game

HARBORSIDE = {16: 0, 18: 0, 19: 0}
THEATERS = {21: 1, 23: 1, 24: 1}


def after_rolling(**position):
    """Seat 0 has rolled and is just passing by Jail."""
    return Game(dice=[(4, 6)], **position).play((0, Roll()))


def auction(**position):
    """Of Lighthouse Road, printed at 200."""
    game = Game(**{"cash": [1500] * 4, "at": [14, 0, 0, 0], "dice": [(2, 3)]} | position)
    return game.play((0, Roll()), (0, Decline()))


@pytest.mark.parametrize("level", Level)
def test_every_level_buys_and_builds_when_it_has_the_cash(level):
    assert think(Game(cash=[1500] * 4, dice=[(2, 4)]).play((0, Roll())), 0, level).move == Buy()
    game = after_rolling(cash=[1500] * 4, owners=HARBORSIDE)
    finish_turn(game, 0, level)
    assert sum(game.state.houses) >= 9


@pytest.mark.parametrize("level", Level)
def test_an_open_auction_is_over_in_a_few_bids(level):
    game, bids = auction(), 0
    while game.state.auction:
        seat = RENT_PARTY.awaited(game.state)[0]
        move = think(game, seat, level).move
        bids += isinstance(move, Bid)
        game.play((seat, move))
    assert 2 <= bids <= 12
    assert 100 < 1500 - min(game.state.cash) < 500


def test_it_bids_more_for_the_last_street_of_a_set():
    plain, last = (
        think(auction(owners=owners, rules={"sealed_bids": True}), 1).move.bids[19]
        for owners in ({}, {16: 1, 18: 1})
    )
    assert last > 1.5 * plain


def test_character_shows_in_bids_and_in_cash_kept():
    game = auction(rules={"sealed_bids": True})
    olive, duchess = (think(game, 1, "normal", key).move.bids[19] for key in ("olive", "duchess"))
    assert duchess > 1.4 * olive
    kept = {}
    for key in "mabel", "rocco":
        game = after_rolling(cash=[1000] * 4, owners=HARBORSIDE)
        finish_turn(game, 0, "normal", key)
        kept[key] = game.state.cash[0]
    assert kept["mabel"] >= kept["rocco"] + 200


def test_it_mortgages_spare_deeds_to_build():
    played, _ = finish_turn(after_rolling(cash=[50] * 4, owners=HARBORSIDE | {31: 0, 39: 0}), 0)
    assert {Mortgage, Build} <= set(map(type, played))


def test_an_expert_keeps_its_houses_when_rivals_need_them():
    houses = dict.fromkeys([16, 18, 19, 6, 8, 9], 4) | dict.fromkeys(THEATERS, 2)
    owners = HARBORSIDE | THEATERS | dict.fromkeys([6, 8, 9], 2)
    game = after_rolling(cash=[3000] * 4, owners=owners, houses=houses)
    assert think(game, 0, "expert").move == EndTurn()
    assert isinstance(think(game, 0, "normal").move, Build)


def test_it_leaves_jail_early_in_the_game_and_stays_once_rents_are_high():
    jailed = {"cash": [800] * 2, "at": [10, 0], "jail": {0: 0}}
    assert think(Game(**jailed), 0).move == PayJail()
    built = Game(**jailed, owners=THEATERS, houses=dict.fromkeys(THEATERS, 5))
    assert think(built, 0).move == Roll()


def test_in_debt_it_mortgages_before_it_sells_houses():
    owners, houses = HARBORSIDE | {39: 0}, dict.fromkeys(HARBORSIDE, 3)
    game = Game(cash=[50, 500], owners=owners, houses=houses, dice=[(1, 3)]).play((0, Roll()))
    assert think(game, 0).move == Mortgage(39)


@pytest.mark.parametrize(("cash", "choice"), [(1500, "percent"), (2500, "flat")])
def test_it_pays_the_smaller_tax(cash, choice):
    game = Game(cash=[cash] * 2, dice=[(1, 3)], rules={"city_tax_choice": True})
    assert think(game.play((0, Roll())), 0).move == PayTax(choice)


@pytest.mark.parametrize(("now", "move"), [(2, Unmortgage(39)), (20, EndTurn())])
def test_it_pays_no_interest_that_it_has_no_time_to_earn_back(now, move):
    rules = {"round_limit": 20}
    game = after_rolling(cash=[2000] * 2, owners={39: 0}, mortgaged=[39], round=now, rules=rules)
    assert think(game, 0).move == move


def test_in_the_last_round_it_bids_by_net_worth():
    game = auction(owners={16: 1}, round=20, rules={"round_limit": 20, "sealed_bids": True})
    assert think(game, 1).move.bids[19] <= 200
