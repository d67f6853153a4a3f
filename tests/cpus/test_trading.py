from itertools import pairwise

import pytest

from games.rulesets.chance import FastChance
from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.talk import Occasion
from games.rulesets.rent_party.moves import (
    Accept,
    Bundle,
    EndTurn,
    Offer,
    Reject,
    Withdraw,
)
from tests.cpus.helpers import finish_turn, said, think
from tests.rent_party.helpers import Game

# Seat 0 lacks Lighthouse Road (19), and seat 1 lacks Encore Avenue (24).
ONE_STREET_SHORT = {16: 0, 18: 0, 24: 0, 19: 1, 21: 1, 23: 1}


def offered(give, take, **position):
    game = Game(**{"cash": [1500] * 4, "owners": ONE_STREET_SHORT} | position)
    return game.play((0, Offer(1, give, take)))


@pytest.mark.parametrize("character", CAST)
@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize(
    ("give", "take", "position"),
    [
        (Bundle(300), Bundle(deeds=(19,)), {}),
        (Bundle(220), Bundle(deeds=(19,)), {"owners": {19: 1}}),
        (Bundle(deeds=(31,)), Bundle(225), {"owners": {31: 0, 32: 2}, "mortgaged": [31]}),
        (Bundle(), Bundle(1), {}),
    ],
    ids=["last street", "first street", "mortgaged deed", "begging"],
)
def test_a_strong_cpu_takes_no_bad_deal(level, character, give, take, position):
    assert not isinstance(think(offered(give, take, **position), 1, level, character).move, Accept)


@pytest.mark.parametrize("character", CAST)
@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
def test_any_cpu_takes_a_gift_or_a_plainly_good_deal(level, character):
    for give, take in (Bundle(5), Bundle()), (Bundle(900, (24,)), Bundle(deeds=(19,))):
        assert think(offered(give, take), 1, level, character).move == Accept(0, 1)


def test_it_counters_with_its_price_and_tells_only_the_maker_why():
    thought = think(offered(Bundle(200), Bundle(deeds=(19,)), cash=[3000, 900, 900, 900]), 1)
    assert thought.move.give == Bundle(deeds=(19,))
    assert thought.move.take.cash > 400
    assert (thought.remark.occasion, thought.remark.to) == (Occasion.COUNTER, 0)
    assert "Lighthouse Road would complete your color set" in said(thought)


def test_it_takes_the_price_that_it_named():
    game = offered(Bundle(100), Bundle(deeds=(19,)), owners={19: 1})
    counter = think(game, 1)
    game.play((1, counter.move), (0, Offer(1, counter.move.take, counter.move.give)))
    assert isinstance(think(game, 1, memory=counter.memory).move, Accept)


def test_haggling_comes_to_an_end():
    game, memory, answers = Game(cash=[1500] * 4, owners={19: 1}), {}, []
    for _ in range(3):
        game.play((0, Offer(1, Bundle(100), Bundle(deeds=(19,)))))
        [answer], memory = finish_turn(game, 1, memory=memory)
        answers.append(type(answer))
    assert answers == [Offer, Offer, Reject]


def test_it_refuses_where_it_may_not_counter():
    game = offered(Bundle(100), Bundle(deeds=(19,)), rules={"turn_only_trading": True})
    assert think(game, 1).move == Reject(0, 1)


def test_a_seat_with_nothing_to_answer_does_nothing():
    assert think(Game(cash=[1500] * 2), 1).move is None


def turns_of_seat_zero(rounds, level):
    """Its moves by round, at a table where nothing else happens and nobody answers."""
    game, memory = Game(cash=[1500] * 4, owners=ONE_STREET_SHORT), {}
    game.dice = FastChance(0)
    for number in range(1, rounds + 1):
        state = game.state
        state.round, state.turn, state.rolling = number, 0, True
        played = []
        if isinstance(first := think(game, 0, level, memory=memory).move, Withdraw):
            game.play((0, first))
            played.append(first)
        state.rolling = False
        rest, memory = finish_turn(game, 0, level, memory=memory)
        yield played + rest


def test_it_plays_on_after_an_offer_and_withdraws_it_next_turn():
    first, second = turns_of_seat_zero(2, "expert")
    assert [type(move) for move in first] == [Offer, EndTurn]
    assert 19 in first[0].take.deeds or 21 in first[0].take.deeds
    assert second == [Withdraw(1, 1), EndTurn()]


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_it_asks_less_and_less_often_when_ignored(level):
    turns = turns_of_seat_zero(60, level)
    rounds = [number for number, moves in enumerate(turns) if Offer in map(type, moves)]
    gaps = [later - earlier for earlier, later in pairwise(rounds)]
    assert 2 <= len(rounds) <= 10
    assert min(gaps) >= 3
    assert gaps[-1] >= 8
