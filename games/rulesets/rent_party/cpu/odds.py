"""Where tokens stop, worked out from the dice and the printed cards."""

from collections import defaultdict
from itertools import product

from games.rulesets.rent_party.board import DECKS, JAIL, SIZE, SPACES
from games.rulesets.rent_party.cards import steps_for

ROLLS_PER_TURN = 1.19
AVERAGE_ROLL = 7


def _after_one_roll(start: int) -> dict[int, float]:
    stops: dict[int, float] = defaultdict(float)
    for dice in product(range(1, 7), repeat=2):
        at = (start + sum(dice)) % SIZE
        kind = SPACES[at].kind
        if kind == "lucky" or kind == "mail":
            for card in DECKS[kind]:
                to = JAIL if card.effect == "jail" else (at + steps_for(card, at)) % SIZE
                stops[to] += 1 / 36 / len(DECKS[kind])
        else:
            stops[JAIL if kind == "go_to_jail" else at] += 1 / 36
    return dict(stops)


NEXT_STOP = tuple(map(_after_one_roll, range(SIZE)))
"""By space: the chance of each place where one roll from there can end."""


def _in_the_long_run() -> list[float]:
    shares = [1 / SIZE] * SIZE
    for _ in range(30):
        before, shares = shares, [0.0] * SIZE
        for share, stops in zip(before, NEXT_STOP, strict=True):
            for to, chance in stops.items():
                shares[to] += share * chance
    return shares


VISITS = tuple(share * ROLLS_PER_TURN for share in _in_the_long_run())
"""By space: how often one player stops there in a turn."""
