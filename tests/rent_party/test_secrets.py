"""Two games that differ only in a secret look the same to all who may not know it."""

import pytest

from games.rulesets.base import Fact, Forfeit, RuleViolation
from games.rulesets.chance import FastChance
from games.rulesets.rent_party import RENT_PARTY, facts
from games.rulesets.rent_party.moves import (
    Accept,
    Bid,
    Bundle,
    Decline,
    Mortgage,
    Offer,
    Pass,
    Reject,
    Roll,
    Withdraw,
)
from games.rulesets.rent_party.rules import Rules
from tests.rent_party.helpers import Game, copy_of


def seen_by(game, viewer):
    seen = [game.view(viewer), game.log(viewer), RENT_PARTY.asks(game.state)]
    seen.append(RENT_PARTY.proposals(game.state))
    if viewer is not None:
        seen.append(RENT_PARTY.legal(game.state, viewer))
        probes = [Offer(1, take=Bundle(cash)) for cash in (1, 364, 500, 501)]
        seen += [outcome(game, viewer, move) for move in [*probes, Roll(), Accept(0), Reject(1)]]
    return seen


def outcome(game, seat, move):
    try:
        RENT_PARTY.decide(copy_of(game.state), seat, move, FastChance(0))
    except RuleViolation as refusal:
        return str(refusal)
    return "accepted"


def sealed_auction(answer):
    game = Game(cash=[500] * 4, dice=[(2, 4)], rules={"sealed_bids": True})
    return game.play((0, Roll()), (0, Decline()), (1, answer))


@pytest.mark.parametrize("viewer", [None, 0, 2])
@pytest.mark.parametrize("other_answer", [Pass(), Bid({6: 1})])
def test_a_sealed_answer_stays_secret_through_a_trade_and_a_forfeit(viewer, other_answer):
    games = sealed_auction(Bid({6: 137})), sealed_auction(other_answer)
    for turn in (
        (0, Offer(1, take=Bundle(400))),
        (1, Accept(0)),
        (2, Pass()),
        (1, Forfeit()),
        (0, Pass()),
        (3, Pass()),
    ):
        first, second = (seen_by(game.play(turn), viewer) for game in games)
        assert first == second


@pytest.mark.parametrize("viewer", [None, 0, 2])
@pytest.mark.parametrize("other_answer", [Pass(), Bid({1: 120})])
@pytest.mark.parametrize("tabs", [False, True])
def test_a_price_stays_secret_through_a_trade_and_a_forfeit(viewer, other_answer, tabs):
    rules = {"market_days": True, "tabs": tabs, "round_limit": 15}
    games = [
        Game(cash=[500] * 4, market=True, rules=rules).play((1, answer))
        for answer in (Bid({1: 1400 if tabs else 500}), other_answer)
    ]
    trade = (0, Offer(1, take=Bundle(300))), (1, Accept(0))
    for turn in *trade, (2, Pass()), (1, Forfeit()), (0, Pass()), (3, Pass()):
        first, second = (seen_by(game.play(turn), viewer) for game in games)
        assert first == second
    assert [facts.BidVoided(1) in game.log(1) for game in games] == [True, False]


def test_a_bidder_sees_their_own_bid_and_is_warned_when_it_is_void():
    game = sealed_auction(Bid({6: 137}))
    assert (game.view(1).auction.own_bids, game.view(1).reserved) == ({6: 137}, 137)

    game.play((0, Offer(1, take=Bundle(400))), (1, Accept(0)))

    assert (game.view(1).auction.own_bids, game.view(1).reserved) == ({}, 0)
    assert facts.BidVoided(1) in game.log(1)


def test_the_last_answer_shows_them_all():
    game = sealed_auction(Bid({6: 137})).play((0, Pass()), (2, Bid({6: 5})), (3, Pass()))
    assert facts.BidsShown({0: {}, 1: {6: 137}, 2: {6: 5}, 3: {}}) in game.log()


@pytest.mark.parametrize("viewer", [None, 2])
@pytest.mark.parametrize("ending", [(1, Reject(0)), (0, Withdraw(1)), (1, Forfeit())])
def test_terms_that_are_not_accepted_stay_private(viewer, ending):
    games = [Game(cash=[500] * 3, owners={5: 0}, dice=[(4, 6)]) for _ in range(2)]
    games[0].play((0, Offer(1, Bundle(deeds=(5,)), Bundle(300))))
    games[1].play((0, Offer(1, Bundle(7))))
    assert seen_by(games[0], viewer) == seen_by(games[1], viewer)
    assert games[0].view(1).offers[0].terms.take.cash == 300
    assert seen_by(games[0].play(ending), viewer) == seen_by(games[1].play(ending), viewer)


def test_only_the_parties_are_told_of_a_lapse():
    game = Game(cash=[500] * 3, owners={5: 0})
    game.play((0, Offer(1, Bundle(deeds=(5,)))), (0, Mortgage(5)))
    assert game.story(1)[-1] == "Seat 0’s offer to Seat 1 lapsed."
    assert game.story(2)[-1] == "Seat 0 mortgaged Train Station for 100."


def test_accepted_terms_are_public():
    game = Game(cash=[500] * 3, owners={5: 0})
    game.play((0, Offer(1, Bundle(deeds=(5,)), Bundle(300))), (1, Accept(0)))
    assert game.story() == [
        "Seat 0 made Seat 1 an offer.",
        "It’s a deal: Seat 0 gave Seat 1 Train Station for 300 bucks.",
    ]


@pytest.mark.parametrize("viewer", [None, 0])
def test_nobody_sees_the_order_of_a_deck(viewer):
    games = Game(cash=[0, 0]), Game(cash=[0, 0])
    for seed, game in enumerate(games):
        game.state = RENT_PARTY.blank(Rules(), 2)
        game.facts = RENT_PARTY.begin(game.state, FastChance(seed))
    assert games[0].state.decks != games[1].state.decks
    assert seen_by(games[0], viewer) == seen_by(games[1], viewer)


def test_the_percentage_is_not_counted_out_before_the_choice():
    game = Game(cash=[770, 500], dice=[(1, 3)], rules={"city_tax_choice": True}).play((0, Roll()))
    assert game.log(0)[-1] == facts.TaxAssessed(0)
    assert "77" not in RENT_PARTY.prompt(game.view(), 0).render()


def test_an_unknown_fact_is_shown_to_nobody():
    class Rumor(Fact, frozen=True):
        pass

    assert RENT_PARTY.reveal(Rumor(), 0) is None


def test_a_view_shares_nothing_mutable_with_the_state():
    game = sealed_auction(Bid({6: 137}))
    before, view = copy_of(game.state), game.view(1)
    for holder in view, view.auction:
        for field in holder.__struct_fields__:
            if isinstance(value := getattr(holder, field), list | dict):
                assert value is not getattr(game.state, field, None)
                value.clear()
    assert game.state == before
