"""The rules of a round, in turn order and in two windows."""

import pytest

from games.rulesets.base import Forfeit
from games.rulesets.chance import FastChance
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cards import LAND_TAX
from games.rulesets.landlords.rents import income, swing
from games.rulesets.landlords.rules import Rules
from tests.landlords.scenes import HOMES, Scene


def test_the_set_up():
    places = set()
    for seed in range(30):
        state = LANDLORDS.blank(Rules(turn_order=True), 4)
        LANDLORDS.begin(state, FastChance(seed))
        places.add(state.policy_deck.index(LAND_TAX) + 1)
    assert places == {6, 7, 8}
    assert (state.rent, state.slots) == ([10] * 4, [None] * 3)
    assert sorted(state.owners.values()) == [0, 0, 1, 1, 2, 2, 3, 3]
    assert [len(hand) for hand in state.hands] == [3, 0, 0, 0]


def test_only_a_room_over_days_plays_in_windows():
    assert LANDLORDS.choose_rules("official", {}, over_days=False).turn_order
    assert not LANDLORDS.choose_rules("official", {}, over_days=True).turn_order
    assert LANDLORDS.choose_rules("official", {"turn_order": True}, over_days=True).turn_order


def test_a_base_of_3_an_issue_of_1_and_a_policy_of_2_pay_4():
    game = Scene(2, policies=["backyard_dream"])
    game.state.hands[1] = ["mice"]
    game.to_policy()
    assert swing(game.state, "backyard_dream", 0) == 2
    game.play(0, m.Lobby("yay", 1))
    game.finish_round()
    assert game.state.rent[0] == 10 - 1 + 4
    assert income(game.state, 0) == 5


def test_issues_must_be_played_where_they_can_be_and_some_stay():
    game = Scene(2)
    game.state.hands[0] = ["black_mold", "ceiling_falls", "cold_showers", "wet_summer"]
    game.refused(0, m.EndTurn(), "Play Black Mold, Ceiling Falls In and Cold Showers before")
    game.refused(0, m.PlayIssue("wet_summer", HOMES[1]), "only on vacation rentals")
    game.finish_round()
    assert game.state.rent == [13, 10]
    assert game.state.attached == {HOMES[1]: ("black_mold",)}
    assert "wet_summer" not in game.state.hands[0]
    game.card(1, "handy_cousin", HOMES[1])
    assert game.state.attached == {}


def test_a_safe_issue_goes_on_the_richest_rivals_best_property():
    game = Scene(3)
    game.state.rent, game.state.hands[0] = [50, 12, 11], ["mice"]
    game.state.owners["rustic_yurt-1"] = 1
    assert LANDLORDS.safe_move(game.state, 0) == m.PlayIssue("mice", HOMES[1])


def test_turning_over_takes_10_rent_and_may_be_repeated():
    game = Scene(2)
    game.state.rent[0] = 29
    game.keep_turn_open(0)
    game.play(0, m.TurnOver(), m.Buy(), m.TurnOver())
    game.refused(0, m.EndTurn(), "First buy")
    game.play(0, m.Buy())
    game.refused(0, m.TurnOver(), "You need 10 in cash")
    assert (game.state.rent[0], len(game.state.owners)) == (9, 4)


def test_an_open_auction_goes_clockwise_from_0_and_a_pass_is_final():
    game = Scene(3)
    lot = game.state.reserve[0]
    game.play(0, m.TurnOver(), m.SendToAuction())
    game.refused(0, m.Bid(1), "Nothing is asked")
    game.refused(1, m.Bid(11), "only 10 in cash")
    game.play(1, m.Bid(0))
    game.play(2, m.Pass())
    game.refused(0, m.Bid(0), "lowest bid is 1")
    game.play(0, m.Bid(3))
    game.play(1, m.Bid(4))
    game.play(0, m.Pass())
    assert (game.state.owners[lot], game.state.rent, game.waiting) == (1, [10, 6, 10], {0: "draw"})


def test_an_unwanted_property_goes_under_the_reserve_and_stops_the_turning():
    game = Scene(2)
    game.keep_turn_open(0)
    lot = game.state.reserve[0]
    game.play(0, m.TurnOver(), m.SendToAuction())
    game.play(1, m.Pass())
    game.play(0, m.Pass())
    assert game.state.reserve[-1] == lot
    game.refused(0, m.TurnOver(), "no more this round")


@pytest.mark.parametrize(("nay", "discarded"), [(2, "bed_tax"), (3, "rent_cap")])
def test_all_lobbying_is_spent_and_a_tie_fails(nay, discarded):
    game = Scene(2)
    game.state.slots = ["bed_tax", "campus_expansion", "tourism_drive"]
    game.to_policy()
    game.play(0, m.Lobby("yay", 3))
    game.play(1, m.Lobby("nay", nay))
    assert game.state.rent == [7, 10 - nay]
    game.finish_round()
    assert game.state.dead_policies == [discarded]


@pytest.mark.parametrize("turn_order", [True, False])
def test_a_defeated_land_tax_returns_and_is_enacted_the_third_time(turn_order):
    game = Scene(3, turn_order=turn_order, policies=[])
    game.state.rent = [16, 10, 13]
    game.drift(lambda state: state.winners)
    assert (game.state.round, game.state.rent, game.state.winners) == (3, [25, 22, 25], [0, 2])


def council(*maxima):
    """Seat 1 has sent a property to auction. Gives the game after these answers, and the lot."""
    game = Scene(len(maxima), turn_order=False)
    game.play(1, m.TurnOver(), m.SendToAuction())
    game.to_policy()
    (lot,) = game.state.lots
    for seat, most in enumerate(maxima):
        game.play(seat, m.Seal({} if most is None else {lot: most}))
    return game, lot


@pytest.mark.parametrize(
    ("maxima", "winner", "price"),
    [
        ((9, 4, 2), 0, 5),
        ((None, 7, None), 1, 0),
        ((0, None, None), 0, 0),
        ((6, 6, 6), 2, 6),
        ((6, 6, 1), 0, 6),
    ],
)
def test_the_council_sells_at_one_more_than_the_second_maximum(maxima, winner, price):
    game, lot = council(*maxima)
    assert game.state.owners[lot] == winner
    assert game.state.rent[winner] == 10 - price + income(game.state, winner)


def test_maxima_and_a_pledge_must_fit_together():
    game = Scene(2, turn_order=False)
    game.play(0, m.TurnOver(), m.SendToAuction())
    game.to_policy()
    (lot,) = game.state.lots
    game.refused(0, m.Seal({lot: 8}, "yay", 3), "together must fit in your 10 in cash")
    game.refused(0, m.Seal({}, None, 3), "Yay or for Nay")
    game.refused(0, m.Seal({HOMES[1]: 1}), "not up for auction")


def test_arriving_first_at_the_market_gains_nothing():
    bought = []
    for order in ([0, 1], [1, 0]):
        game = Scene(2, turn_order=False)
        for seat in order:
            game.state.rent[seat] = 50
            game.keep_turn_open(seat)
            game.play(seat, *[m.TurnOver(), m.Buy()] * 3)
            game.refused(seat, m.TurnOver(), "no more properties")
        bought.append(game.state.owners)
    assert bought[0] == bought[1]


def test_a_leavers_properties_go_under_the_reserve_and_their_bid_is_void():
    game = Scene(3)
    game.play(0, m.TurnOver(), m.SendToAuction())
    game.play(1, m.Bid(9))
    game.play(1, Forfeit())
    assert (game.state.reserve[-1], game.state.high_bid) == (HOMES[1], None)
    game.play(2, Forfeit())
    assert game.state.winners == [0]


def test_a_short_reserve_is_set_aside_from_a_new_seat_each_round():
    game, firsts = Scene(3, turn_order=False), []
    for _round in range(6):
        game.to_policy()
        game.state.reserve = game.state.reserve[:1]
        game.finish_round()
        firsts += [seat for seat, aside in enumerate(game.state.aside) if aside]
    assert firsts == [1, 2, 0, 1, 2, 0]
