"""Setting a game up, and what a table can impose on it."""

import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.chance import FastChance
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.moves import Bid, Decline, EndTurn, Pass, Roll
from games.rulesets.rent_party.rules import Rules
from tests.rent_party.helpers import Game


def test_house_rules_go_on_top_of_a_preset_and_days_seal_the_bids():
    changes = {"round_limit": None, "sealed_bids": False, "minute_limit": 365 * 24 * 60}
    assert RENT_PARTY.choose_rules("quick", changes, over_days=True) == Rules(
        quick_deal=True, sealed_bids=True, minute_limit=525_600
    )


def test_every_house_rule_has_an_option():
    assert tuple(option.key for option in RENT_PARTY.options) == Rules.__struct_fields__


@pytest.mark.parametrize(
    ("preset", "changes", "reason"),
    [
        ("speedy", {}, "no such preset"),
        ("official", {"free_lunch": True}, "no such house rule"),
        ("official", {"piggy_bank": 1}, "on or off"),
        ("official", {"starting_bucks": 99}, "100 to 10,000"),
        ("official", {"salary": None}, "0 to 1,000"),
        ("official", {"round_limit": True}, "whole number"),
    ],
)
def test_unknown_or_out_of_bounds_rules_are_refused(preset, changes, reason):
    with pytest.raises(RuleViolation, match=reason):
        RENT_PARTY.choose_rules(preset, changes, over_days=False)


def test_a_quick_deal_is_two_free_deeds_each():
    state = RENT_PARTY.blank(Rules(quick_deal=True, starting_bucks=700), 6)
    RENT_PARTY.begin(state, FastChance(1))
    assert state.cash == [700] * 6
    assert [state.owners.count(seat) for seat in range(6)] == [2] * 6


def test_raised_stakes_take_a_tenth_more_for_that_lot_only():
    game = Game(cash=[500] * 2, dice=[(3, 3), (1, 2)])
    game.play((0, Roll()), (0, Decline()), (0, Bid({6: 41})))
    assert RENT_PARTY.raise_stakes(game.state)
    assert not RENT_PARTY.raise_stakes(game.state)
    with pytest.raises(RuleViolation, match="at least 46"):
        game.play((1, Bid({6: 45})))
    game.play((1, Bid({6: 46})), (0, Pass()), (0, Roll()), (0, Decline()), (0, Bid({9: 41})))
    assert game.view().auction.lowest_bid == 42


def test_the_last_round_is_played_out():
    game = Game(cash=[500, 600], dice=[(4, 6), (4, 6)])
    RENT_PARTY.call_last_round(game.state)
    assert not game.play((0, Roll()), (0, EndTurn()), (1, Roll())).state.winners
    assert game.play((1, EndTurn())).state.winners == [1]


def test_settling_ranks_only_those_still_in():
    game = Game(cash=[0, 0, 0], out=[1])
    RENT_PARTY.settle(game.state)
    assert RENT_PARTY.winners(game.state) == [0, 2]
    assert RENT_PARTY.asks(game.state) == []


def test_seats_removed_together_leave_one_estate():
    game = Game(
        cash=[0, 9, 9, 9],
        owners={1: 0, 5: 1},
        mortgaged=[1],
        dice=[(2, 3)],
        rules={"sealed_bids": True},
    ).play((0, Roll()))
    RENT_PARTY.remove(game.state, [0, 1], game.dice)
    assert (game.view().auction.spaces, game.view().estates) == ((1, 5), [])


def test_a_removal_that_ends_the_game_charges_the_winner_no_interest():
    game = Game(cash=[0, 9, 9], owners={1: 0, 5: 1}, mortgaged=[1], dice=[(2, 3)])
    RENT_PARTY.remove(game.play((0, Roll())).state, [0, 2], game.dice)
    assert (game.state.winners, game.state.cash) == ([1], [0, 9, 0])


def test_not_everyone_can_be_removed():
    game = Game(cash=[5, 5])
    with pytest.raises(RuleViolation, match="one must stay"):
        RENT_PARTY.remove(game.state, [0, 1], game.dice)
