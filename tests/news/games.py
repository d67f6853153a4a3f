"""Whole seeded games of both kinds, played once for all the tests here."""

from functools import cache
from random import Random
from typing import NamedTuple

from games.rulesets.registry import RULESETS
from games.rulesets.simulation import entrant
from games.table import leads, play
from games.table.engine import apply_facts
from games.table.state import TableState
from games.table.view import seen
from tests.since.test_adding_up import PRESETS, SEATS, random_game
from tests.table.bench import Bench

MOST_MOVES = 900
SENSIBLE = [
    *(("rent_party", "party", "judge", seed) for seed in range(3)),
    *(("rent_party", "official", "collector", seed) for seed in range(3)),
    *(("landlords", preset, "easy", 1) for preset in RULESETS["landlords"].presets),
]
GAMES = [*SENSIBLE, *PRESETS]
"""After the sensible ones come the random ones, with their strikes, leavers and odd trades."""


class Log(NamedTuple):
    ruleset: object
    entries: list
    moves: dict
    """As the public saw them, by number."""
    leaders: dict
    """After each move."""


def _sensible(game, preset, player, seed):
    ruleset = RULESETS[game]
    bench = Bench(SEATS, ruleset=ruleset, preset=preset, seed=seed)
    engine, players = bench.engine, [entrant(ruleset, player)(Random(n)) for n in range(SEATS)]
    while not engine.over and len(engine.entries) < MOST_MOVES:
        seat = ruleset.awaited(engine.game)[0]
        play.move(engine, seat, players[seat](engine.game, seat), bench.view(seat).decision)
    return bench


@cache
def log_of(key):
    bench = _sensible(*key) if key in SENSIBLE else random_game(*key)
    ruleset, entries = bench.engine.ruleset, bench.engine.entries
    state, game, leaders = TableState.blank(SEATS), ruleset.blank(bench.rules, SEATS), {}
    for number, entry in enumerate(entries, 1):
        apply_facts(ruleset, state, game, entry.facts)
        leaders[number] = leads.leader(ruleset.scores(game), ruleset.still_in(game))
    moves = {number: seen(ruleset, entry, None) for number, entry in enumerate(entries, 1)}
    return Log(ruleset, entries, moves, leaders)
