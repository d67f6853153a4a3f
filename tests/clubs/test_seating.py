from collections import Counter
from itertools import chain, combinations

import pytest

from clubs.rules.seating import seat_round


def season(players, most, rounds, seed=0, blocked=(), absent=None):
    earlier = []
    for number in range(rounds):
        present = set(range(players)) - (absent or {}).get(number, set())
        earlier.append(seat_round(present, most, earlier, blocked, f"{seed}:{number}"))
        sizes = list(map(len, earlier[-1]))
        assert (sorted(chain(*earlier[-1])), max(sizes) - min(sizes) <= 1) == (
            sorted(present),
            True,
        )
    return list(chain(*earlier))


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize("most", range(2, 7))
def test_any_number_sits_at_even_tables(most):
    for players in [*range(2, 41), 97, 199, 200]:
        tables = seat_round(range(players), most)
        sizes = sorted(map(len, tables))
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert sizes[0] >= 2
        assert sizes[-1] - sizes[0] <= 1
        assert sizes[-1] <= most or (most, sizes.count(3), players % 2) == (2, 1, 1)
        assert (len(tables) - 1) * most < players


def test_fewer_than_two_make_no_table():
    assert seat_round([], 4) == seat_round([7], 4) == []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("players", "most", "rounds"), [(20, 4, 5), (19, 4, 5), (16, 4, 4), (9, 3, 3), (42, 6, 7)]
)
def test_nobody_meets_twice_where_a_rotation_avoids_it(players, most, rounds, seed):
    assert max(meetings(season(players, most, rounds, seed)).values()) == 1


@pytest.mark.parametrize("seed", range(3))
def test_twenty_meet_at_most_twice_with_a_latecomer_absences_and_a_block(seed):
    absent = {0: {19}, 1: {0, 1, 2}, 3: {5}}
    met = meetings(season(20, 4, 5, seed, [(7, 8)], absent))
    assert (max(met.values()) <= 2, met[7, 8]) == (True, 0)


@pytest.mark.parametrize(
    ("players", "most", "rounds"), [(20, 4, 5), (7, 4, 5), (2, 2, 4), (9, 2, 8), (200, 4, 5)]
)
def test_first_seats_are_shared_evenly(players, most, rounds):
    firsts = Counter(table[0] for table in season(players, most, rounds))
    counts = [firsts[player] for player in range(players)]
    assert max(counts) - min(counts) <= 1


def test_a_large_field_meets_nobody_twice():
    assert max(meetings(season(200, 6, 5)).values()) == 1


def test_a_block_outweighs_everything_but_gives_way_when_it_must():
    assert {(0, 1), (2, 3)}.isdisjoint(meetings(season(6, 3, 6, blocked=[(1, 0), (2, 3)])))
    assert len(season(3, 4, 1, blocked=[(0, 1)])) == 1


def test_the_seed_alone_decides():
    assert season(12, 4, 3, seed=1) == season(12, 4, 3, seed=1) != season(12, 4, 3, seed=2)
