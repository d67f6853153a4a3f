"""CPUs finish games on every level, and make and judge deals."""

from collections import Counter
from random import Random

import pytest

from games.rulesets.chance import FastChance
from games.rulesets.cpu.cast import Traits
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.seat import say, situation
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords import moves as m
from games.rulesets.landlords.cpu import lobbying
from games.rulesets.landlords.cpu.mind import SKILLS, Mind
from games.rulesets.landlords.cpu.worth import prospects
from games.rulesets.landlords.rules import Rules
from games.rulesets.offers import Accept
from games.rulesets.simulation import entrant, play_game, simulate
from tests.landlords.scenes import HOMES, Scene
from tests.landlords.test_random_games import clone, sampled


def thought(state, seat, level):
    return LANDLORDS.think(situation(LANDLORDS, state, seat, "fenn", level, 1, {}))


@pytest.mark.parametrize("turn_order", [True, False])
def test_they_finish_games_and_strike_deals_with_each_other(turn_order):
    made = Counter()

    def watched(name, random):
        player = entrant(LANDLORDS, name)(random)

        def move(state, seat):
            made[type(chosen := player(state, seat))] += 1
            return chosen

        return move

    for seed in range(3):
        players = [watched(level, Random(seed)) for level in Level]
        assert play_game(LANDLORDS, Rules(turn_order), players, FastChance(seed)).winners
    voting = m.Lobby if turn_order else m.Seal
    assert all(made[kind] for kind in (m.Offer, Accept, m.Buy, m.PlayAction, voting))


def test_they_have_a_legal_move_in_whatever_game_people_have_made():
    for number, state in enumerate(sampled(29)):
        for seat in LANDLORDS.awaited(state)[:1]:
            idea = thought(state, seat, list(Level)[number % 4])
            LANDLORDS.decide(clone(state), seat, idea.move, FastChance(0))
            assert not idea.remark or say(LANDLORDS, "fenn", idea.remark).render()


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("clauses", "is_taken"),
    [
        ((c.Give(0, 5),), True),
        ((c.Give(1, 1), c.PayLater(0, 6, 1)), True),
        ((c.Give(0, 5), c.Give(1, 0, (HOMES[1],))), False),
        ((c.PayLater(0, 9999, 10), c.Give(1, 0, (HOMES[1],))), False),
        ((c.PayIf(0, 9999, "passes"), c.Give(1, 0, (HOMES[1],))), False),
        ((c.Give(0, 3), c.Share(1, HOMES[1], 9, 100)), False),
        ((c.Give(1, 8), c.Word(0, 1)), False),
        ((c.Give(1, 12), c.Truce(0, 10)), False),
        ((c.Give(1, 8), c.Share(0, HOMES[0], 1, 100)), False),
    ],
)
def test_they_take_good_deals_and_cannot_be_talked_into_bad_ones(level, clauses, is_taken):
    game = Scene(4)
    game.state.rent[1] = 14
    game.play(0, m.Offer(1, clauses))
    idea = thought(game.state, 1, level)
    assert isinstance(idea.move, Accept) == is_taken
    assert idea.remark.to == 0


def test_a_near_miss_gets_a_counter_offer_that_the_cpu_would_take():
    game = Scene(4)
    game.play(0, m.Offer(1, (c.Give(1, 2),)))
    counter = thought(game.state, 1, Level.HARD).move
    game.play(0, m.Offer(1, counter.clauses))
    assert isinstance(thought(game.state, 1, Level.HARD).move, Accept)


@pytest.mark.parametrize(("others", "spends"), [("penthouse", False), ("shoebox_studio", True)])
def test_they_lobby_only_on_a_policy_that_moves_them_against_the_rest(others, spends):
    game = Scene(4, turn_order=False, policies=["rent_cap"])
    homes = [f"{others}-{copy}" for copy in "123"]
    game.state.owners = {f"ski_chalet-{copy}": 0 for copy in "123"}
    game.state.owners |= dict(zip(homes, [1, 2, 3], strict=True))
    if not spends:
        game.state.owners |= {f"hilltop_manor-{seat}": seat for seat in (1, 2, 3)}
        game.state.owners |= {f"nine_bed_warren-{seat}": seat for seat in (1, 2, 3)}
    game.to_policy()
    seen, normal = LANDLORDS.view(game.state, 0), SKILLS[Level.NORMAL]
    mind = Mind(0, seen, [], normal, Traits(0, 0, 0), Random(0), {})
    assert lobbying.pledge(mind, 10) == ("nay", 2 if spends else 0)


def test_a_seat_yet_to_come_to_the_market_is_the_greater_threat_and_debts_count():
    game = Scene(4, turn_order=False)
    game.state.round, game.state.tax_defeats = 8, 1
    game.play(1, m.EndTurn())
    assert prospects(game.state, 2) > prospects(game.state, 1)
    before = prospects(game.state, 1)
    game.deal(2, 1, c.PayLater(2, 5, 8))
    assert prospects(game.state, 1) == pytest.approx(before + 5)


def test_they_keep_an_improvement_until_the_issues_have_landed():
    game = Scene(3, turn_order=False)
    game.state.hands[0] = ["wide_angle_lens"]
    assert not isinstance(thought(game.state, 0, Level.EXPERT).move, m.PlayAction)
    game.to_policy()
    assert thought(game.state, 0, Level.EXPERT).move == m.PlayAction("wide_angle_lens", HOMES[0])


def test_never_buying_wins_less_than_a_fair_share():
    assert simulate(LANDLORDS, Rules(), ["never_buys", "normal", "normal"], 24, 0).wins[0] < 8
