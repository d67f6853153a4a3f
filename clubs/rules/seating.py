"""Who sits with whom in a round, and in what order."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, combinations
from math import ceil
from random import Random

from clubs.rules.rotation import Table, rotated

Round = Sequence[Table]

# Each of these outweighs any amount of the next, and repeated opponents come last.
_BLOCKED = 10**12
_FIRST_SEAT = 10**8
MOST_SWAPS = 20_000
_CHANCE_OF_A_WORSE_SWAP = 0.01


def table_count(players: int, most: int) -> int:
    """Nobody sits alone, so an odd number at tables of two makes one table of three."""
    return min(ceil(players / most), players // 2)


def seat_round(
    players: Collection[int],
    most: int,
    earlier: Sequence[Round] = (),
    blocked: Collection[tuple[int, int]] = (),
    seed: str = "",
) -> list[list[int]]:
    """Tables of at most `most`, whose sizes differ by one at most. Fewer than two make none.

    `earlier` holds the rounds so far, and `blocked` the pairs to keep apart.
    """
    count, random = table_count(len(players), most), Random(seed)
    if not count:
        return []
    costs = _Costs(players, earlier, blocked)
    order = sorted(players)
    random.shuffle(order)
    order.sort(key=costs.firsts.__getitem__)
    # Dealt like cards, so that each table begins with someone who is owed a first seat.
    tables = [order[number::count] for number in range(count)]
    if earlier and len(earlier[0]) == count:
        tables = min(rotated(earlier[0], len(earlier), players) or tables, tables, key=costs.of_all)
    least = _FIRST_SEAT * sum(costs.firsts[player] for player in order[:count])
    if count > 1:
        tables = _improved(tables, costs, least, min(MOST_SWAPS, 40 * len(order) ** 2), random)
    return [costs.in_playing_order(table, random) for table in tables]


class _Costs:
    def __init__(
        self,
        players: Collection[int],
        earlier: Sequence[Round],
        blocked: Collection[tuple[int, int]],
    ) -> None:
        tables = list(chain.from_iterable(earlier))
        self.firsts = Counter(table[0] for table in tables)
        self.opening_seats = {
            player: seat for table in chain(*earlier[:1]) for seat, player in enumerate(table)
        }
        self.lateness: Counter[int] = Counter()
        for table in tables:
            for seat, player in enumerate(table):
                self.lateness[player] += 2 * seat - (len(table) - 1)
        met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
        # Cubed, so that a third meeting is worse than several second ones.
        weights = {pair: times**3 for pair, times in met.items()} | dict.fromkeys(blocked, _BLOCKED)
        self.pairs = {player: dict.fromkeys(players, 0) for player in players}
        for (one, other), weight in weights.items():
            if one in self.pairs and other in self.pairs:
                self.pairs[one][other] = self.pairs[other][one] = max(
                    weight, self.pairs[one][other]
                )

    def of(self, table: Table) -> int:
        together = sum([self.pairs[one][other] for one, other in combinations(table, 2)])
        return together + _FIRST_SEAT * min([self.firsts[player] for player in table])

    def of_all(self, tables: Round) -> int:
        return sum(map(self.of, tables))

    def in_playing_order(self, table: Table, random: Random) -> list[int]:
        """After the first seat, those who have sat late so far come early."""
        order = sorted(random.sample(table, len(table)), key=lambda one: -self.lateness[one])
        # Each table of a rotation has one from every opening seat, so all tables choose alike.
        first = min(order, key=lambda one: (self.firsts[one], -self.opening_seats.get(one, 0)))
        return [first, *(player for player in order if player != first)]


def _improved(
    tables: list[list[int]], costs: _Costs, least: int, swaps: int, random: Random
) -> list[list[int]]:
    """Swaps two players at a time. A slightly worse swap now and then gets it out of a dead end."""
    each = [costs.of(table) for table in tables]
    total = lowest = sum(each)
    best = list(tables)
    for _swap in range(swaps):
        if lowest == least:
            break
        here = random.randrange(len(tables))
        there = (here + random.randrange(1, len(tables))) % len(tables)
        one, other = tables[here].copy(), tables[there].copy()
        seat, other_seat = random.randrange(len(one)), random.randrange(len(other))
        one[seat], other[other_seat] = other[other_seat], one[seat]
        new = costs.of(one), costs.of(other)
        change = sum(new) - each[here] - each[there]
        if change <= 0 or (change == 1 and random.random() < _CHANCE_OF_A_WORSE_SWAP):
            tables[here], tables[there], (each[here], each[there]) = one, other, new
            total += change
            if total < lowest:
                best, lowest = list(tables), total
    return best
