"""Whole games between CPUs, on the real rules and with no table around them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean, median
from typing import Any, TypeAlias

from msgspec import Struct

from games.rulesets.base import AnyRuleset, Memory, Move, Player, RuleViolation
from games.rulesets.chance import FastChance
from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.seat import situation
from games.rulesets.phrase import phrase as _

MOST_ROUNDS = 1000

Entrant: TypeAlias = Callable[[Random], Player]
"""Makes a fresh player for each game."""


class Outcome(Struct, frozen=True):
    winners: list[int]
    """Places in the list of entrants, or none if the game was stopped."""
    rounds: int
    turns: int
    statistics: Mapping[str, float]


class Report(Struct, frozen=True):
    games: int
    finished: int
    wins: list[int]
    """A shared win counts for each who shares it."""
    intervals: list[tuple[float, float]]
    """95% bounds on each entrant's share of all the games."""
    median_rounds: float
    turns: int
    statistics: dict[str, float]


class Cpu:
    """Thinks as it would at a table: from its seat's view alone."""

    def __init__(self, ruleset: AnyRuleset, level: Level, character: str, random: Random) -> None:
        self.ruleset, self.level, self.random = ruleset, level, random
        self.character = character or random.choice(list(CAST))
        self.memory: Memory = {}

    def __call__(self, state: Any, seat: int) -> Move:
        seed = self.random.getrandbits(63)
        thought = self.ruleset.think(
            situation(self.ruleset, state, seat, self.character, self.level, seed, self.memory)
        )
        self.memory = thought.memory
        assert thought.move is not None
        return thought.move


def entrant(ruleset: AnyRuleset, name: str) -> Entrant:
    """A yardstick, `level:character`, or a level with a character drawn for each game."""
    if yardstick := ruleset.yardsticks.get(name):
        return lambda random: yardstick()
    level, _colon, character = name.partition(":")
    if level not in list(Level):
        known = [*Level, *ruleset.yardsticks]
        raise RuleViolation(
            _("“{name}” is not a player. There are {known}.", name=name, known=known)
        )
    if character and character not in CAST:
        raise RuleViolation(
            _("“{name}” is not a character. There are {known}.", name=character, known=list(CAST))
        )
    return lambda random: Cpu(ruleset, Level(level), character, random)


def play_games(
    ruleset: AnyRuleset, rules: Any, entrants: Sequence[Entrant], games: int, seed: int
) -> Iterator[Outcome]:
    """Everyone moves up a seat after each game."""
    count = len(entrants)
    for game in range(games):
        places = [(seat + game) % count for seat in range(count)]
        random = Random(f"players {seed} {game}")
        players = [entrants[index](random) for index in places]
        state = play_game(ruleset, rules, players, FastChance(f"dice {seed} {game}"))
        rounds, turns = ruleset.progress(state)
        winners = [places[seat] for seat in ruleset.winners(state)]
        yield Outcome(winners, min(rounds, MOST_ROUNDS), turns, ruleset.statistics(state))


def play_game(
    ruleset: AnyRuleset, rules: Any, players: Sequence[Player], chance: FastChance
) -> Any:
    state = ruleset.blank(rules, len(players))
    ruleset.begin(state, chance)
    awaited, decide = ruleset.awaited, ruleset.decide
    while (rounds_left := MOST_ROUNDS + 1 - ruleset.progress(state)[0]) > 0:
        for _move in range(rounds_left):  # Every round takes a move, so these can't overshoot.
            if not (seats := awaited(state)):
                return state
            seat = seats[0]
            decide(state, seat, players[seat](state, seat), chance)
    return state


def summarize(outcomes: Iterable[Outcome], entrants: int) -> Report:
    games = list(outcomes)
    wins = [sum(index in game.winners for game in games) for index in range(entrants)]
    names = dict.fromkeys(name for game in games for name in game.statistics)
    return Report(
        games=len(games),
        finished=sum(bool(game.winners) for game in games),
        wins=wins,
        intervals=[interval(won, len(games)) for won in wins],
        median_rounds=median(game.rounds for game in games),
        turns=sum(game.turns for game in games),
        statistics={
            name: fmean(game.statistics[name] for game in games if name in game.statistics)
            for name in names
        },
    )


def simulate(
    ruleset: AnyRuleset, rules: Any, players: Sequence[str], games: int, seed: int
) -> Report:
    entrants = [entrant(ruleset, name) for name in players]
    return summarize(play_games(ruleset, rules, entrants, games, seed), len(entrants))


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    z = 1.96
    middle = successes + z * z / 2
    spread = z * sqrt(successes * (trials - successes) / trials + z * z / 4)
    scale = trials + z * z
    return round(abs(middle - spread) / scale, 4), round((middle + spread) / scale, 4)
