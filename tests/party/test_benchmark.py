import pytest

from benchmarks import party
from games.pages.rent_party.outlook import PARTY_DAYS_A_ROUND
from games.rulesets.rent_party.rules import PARTY_ROUNDS


def test_the_benchmark_runs_and_the_estimate_follows_it():
    found = party.measure(games=3, seed=0)
    assert found["days"] == pytest.approx(PARTY_DAYS_A_ROUND * PARTY_ROUNDS, rel=0.3)
    assert (found["no_set"], found["strikes_per_game"]) == (0, 0)
    assert found["visits_with_a_choice"] > found["quick_on_full_orders"]["visits_with_a_choice"]
    assert sum(found["wins_by_seat"]) == pytest.approx(1, abs=0.01)
    assert found.keys() >= {"with_a_set", "passer_wins", "halfway_leader_wins", "worst_seat"}


def test_halfway_is_the_end_of_round_7():
    game = party.JudgedGame(party.FOUR_PLAYERS, seed=0)
    game.run()
    assert (game.halfway().round, game.halfway().turn) == (8, 0)
