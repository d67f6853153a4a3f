"""Nobody is asked for a decision that has one possible answer."""

import json
from collections import Counter
from random import Random

import msgspec
import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.chance import FastChance
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords import facts as f
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cards import ACTIONS
from games.rulesets.landlords.rules import Rules
from games.rulesets.landlords.state import State
from games.rulesets.offers import Accept, Reject
from tests.landlords.scenes import HOMES, Scene
from tests.landlords.test_random_games import clone, sampled

WAYS = {
    "turn order": {"turn_order": True},
    "two windows": {"turn_order": False},
    "one visit": {"turn_order": False, "one_visit": True},
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
with_a_later_vote = pytest.mark.parametrize("turn_order", [True, False])


def accepted_answers(state, seat):
    """Up to two, found by trying them. Unlike `legal`, it knows no rule."""
    cash = state.rent[seat]
    amounts = {1, cash - 1, cash} - {0, -1}
    tries = [m.Pass(), m.Seal(), m.EndTurn(), m.TurnOver(), m.Buy(), m.SendToAuction()]
    tries += [m.Bid(state.high_bid[1] + 1 if state.high_bid else 0)]
    tries += [m.Lobby(side, amount) for side in c.SIDES for amount in amounts]
    tries += [m.Seal({}, side, amount) for side in c.SIDES for amount in amounts]
    tries += [m.Seal({lot: 0}) for lot in state.lots]
    tries += [m.Seal({lot: 0}, side, cash) for lot in state.lots for side in c.SIDES if cash]
    tries += [m.PlayIssue(card, home) for card in set(state.hands[seat]) for home in state.owners]
    found, trial = [], clone(state)
    for move in tries:
        try:
            LANDLORDS.decide(trial, seat, move, FastChance(0))
        except RuleViolation:
            continue
        found, trial = [*found, move], clone(state)
        if len(found) == 2:
            break
    return found


def eager_games():
    """Everyone buys all that they can, as newcomers do, and so is often left with no cash."""
    for number, way in enumerate([*WAYS.values()] * 3):
        state, chance = LANDLORDS.blank(Rules(**way), 2 + number % 5), FastChance(number)
        random = Random(number)
        LANDLORDS.begin(state, chance)
        while state.round < 4:
            yield clone(state)
            seat = random.choice(LANDLORDS.asks(state)).seat
            legal = LANDLORDS.legal(state, seat)
            move = next((it for it in legal if isinstance(it, m.PlayAction)), legal[0])
            LANDLORDS.decide(state, seat, random.choice([move, legal[0]]), chance)


def test_every_open_ask_has_two_answers_or_a_card_or_an_offer_that_could_change_it():
    checked = Counter()
    for state in [*sampled(5), *eager_games()]:
        for ask in LANDLORDS.asks(state):
            has_cards = any(card in ACTIONS for card in state.hands[ask.seat])
            has_offer = any(ask.seat in (offer.by, offer.to) for offer in state.offers)
            if ask.kind in ("draw", "buy"):
                could_do_more = has_cards or has_offer
            else:
                could_do_more = has_cards and ask.seat not in state.excused
            if ask.kind != "verdict" and not could_do_more:
                assert len(accepted_answers(state, ask.seat)) == 2, (ask, state)
                checked[ask.kind] += 1
    assert set(checked) == {"draw", "buy", "bid", "lobby", "council"}


def spend_all(game, *seats, stay=False, hand=("long_lunch",)):
    for seat in seats:
        game.state.hands[seat] = list(hand)
        game.play(seat, m.TurnOver(), m.Buy(), m.EndTurn(stay))


@every_way
def test_round_one_asks_only_the_player_who_kept_their_cash(way):
    game = Scene(4, **way)
    spend_all(game, 0, 1, 2)
    game.play(3, m.EndTurn())
    assert list(game.waiting) == [3]
    game.play(3, LANDLORDS.safe_move(game.state, 3))
    assert game.state.round == 2


@with_a_later_vote
def test_someone_who_asks_to_stay_gets_to_play_their_cards_at_the_vote(turn_order):
    game = Scene(2, turn_order=turn_order)
    spend_all(game, 0, stay=True)
    spend_all(game, 1)
    assert list(game.waiting) == [0]
    game.play(0, m.PlayAction("long_lunch", side="yay"))
    assert game.state.slots[-1] == "rent_cap"


def test_with_one_visit_votes_can_be_added_before_the_turn_ends():
    game = Scene(2, **WAYS["one visit"])
    game.card(0, "long_lunch", side="yay")
    spend_all(game, 0, 1)
    assert game.state.slots[-1] == "rent_cap"


@every_way
def test_who_is_asked_does_not_depend_on_which_actions_they_hold(way):
    def public_story(card):
        game, story = Scene(2, **way), []
        for seat in 0, 1:
            game.state.hands[seat] = [card]
            for move in m.TurnOver(), m.Buy(), m.EndTurn(stay=seat == 0):
                story += [LANDLORDS.reveal(fact, None) for fact in game.play(seat, move)]
                story.append(LANDLORDS.asks(game.state))
        return story

    # The last has no use, since no property has an issue.
    assert public_story("long_lunch") == public_story("admin_fee") == public_story("real_plumber")


def test_someone_with_no_cash_is_asked_about_a_lot_since_a_bid_of_0_counts():
    game = Scene(2, turn_order=False)
    spend_all(game, 0)
    game.play(1, m.TurnOver(), m.SendToAuction(), m.EndTurn())
    assert list(game.waiting) == [0, 1]


def test_someone_who_was_passed_over_is_asked_once_they_have_cash():
    game = Scene(2, turn_order=False)
    spend_all(game, 0, hand=["admin_fee"])
    game.play(1, m.EndTurn())
    assert list(game.waiting) == [1]
    game.play(0, m.PlayAction("admin_fee"))
    assert list(game.waiting) == [0, 1]


@every_way
def test_a_promise_of_all_ones_cash_is_kept_without_asking(way):
    game = Scene(2, **way)
    game.deal(0, 1, c.LobbyFor(0, "yay", 10))
    game.play(1, m.EndTurn())
    assert list(game.waiting) == [1]
    game.finish_round()
    assert (game.state.slots[-1], game.state.rent[0]) == ("rent_cap", 3)


def test_an_issue_with_one_place_to_go_is_played_and_the_turn_ends():
    game = Scene(2)
    game.state.hands[0] = ["stuck_elevator", "wet_summer"]
    game.state.reserve.insert(0, "family_home-2")
    game.play(0, m.TurnOver(), m.Buy())
    assert (game.state.attached, game.waiting) == ({HOMES[1]: ("stuck_elevator",)}, {1: "draw"})


@pytest.mark.parametrize(("reply", "asked"), [(Accept(0), 0), (Reject(0), 1)])
def test_a_turn_stays_open_for_an_offer_that_could_pay_for_a_property(reply, asked):
    game = Scene(2)
    game.play(0, m.Offer(1, (c.Give(1, 10),)), m.TurnOver(), m.Buy())
    assert game.waiting == {0: "draw"}
    game.play(1, reply)
    assert game.waiting == {asked: "draw"}


@with_a_later_vote
def test_a_game_stored_in_a_vote_of_people_with_no_cash_plays_on(turn_order):
    game = Scene(3, turn_order=turn_order)
    game.to_policy()
    stored = msgspec.to_builtins(game.state) | {"rent": [0, 0, 0]}
    del stored["excused"], stored["next_lots"], stored["rules"]["one_visit"]
    game.state = msgspec.json.decode(json.dumps(stored), type=State)
    assert 0 in game.waiting
    facts = game.play(0, LANDLORDS.safe_move(game.state, 0))
    assert f.RoundBegan(2) in facts
