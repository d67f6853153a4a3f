from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.rules import rating, scoring
from clubs.rules.scoring import Score


def points_at(places, forfeited=(), stood_in=()):
    return [
        scoring.points(places, seat, forfeited=seat in forfeited, stood_in=seat in stood_in)
        for seat in range(len(places))
    ]


@given(st.lists(st.integers(1, 6), min_size=2, max_size=6))
def test_a_seat_averages_the_same_at_any_table_with_any_ties(places):
    assert fmean(points_at(places)) == 40


@pytest.mark.parametrize(
    ("table", "points"),
    [
        ({"places": [2, 1]}, [10, 70]),
        ({"places": [1, 2, 3, 4]}, [70, 50, 30, 10]),
        ({"places": [1, 1, 3, 4]}, [60, 60, 30, 10]),
        ({"places": [3, 1, 2], "forfeited": [0]}, [0, 70, 40]),
        ({"places": [1, 1], "forfeited": [0, 1]}, [0, 0]),
        ({"places": [1, 2, 3], "stood_in": [0]}, [35, 40, 10]),
    ],
)
def test_points_follow_placing(table, points):
    assert points_at(**table) == points


def places_after(scores, final=None):
    players = {score.player for score in scores}
    rows = scoring.standings(players, scores, final or {})
    return {player: row.place for player, row in rows.items()}


def test_ties_go_to_wins_and_then_to_whoever_met_stronger_opponents():
    scores = [
        *(Score(1, 1, "a", 40, True), Score(2, 1, "a", 10, False)),
        *(Score(3, 1, "b", 40, False), Score(4, 1, "b", 70, True)),
        *(Score(5, 1, "c", 40, False), Score(6, 1, "c", 40, False)),
    ]
    assert places_after(scores) == {4: 1, 1: 2, 3: 3, 5: 4, 6: 4, 2: 6}
    assert places_after(scores, final={1: 1, 4: 2}) == {1: 1, 4: 2, 3: 3, 5: 4, 6: 4, 2: 6}


def test_an_upset_moves_ratings_more_and_a_tie_keeps_equals_equal():
    skills = {1: rating.Skill(32, 4), 2: rating.Skill(20, 4)}
    upset, expected = (rating.after_game(skills, order) for order in ({1: 2, 2: 1}, {1: 1, 2: 2}))
    assert upset[2].mu - 20 > expected[1].mu - 32 > 0
    tied = rating.after_game(dict.fromkeys([1, 2, 3], rating.Skill()), {1: 1, 2: 1, 3: 3})
    assert tied[1].rating == tied[2].rating > rating.FIRST_RATING > tied[3].rating
