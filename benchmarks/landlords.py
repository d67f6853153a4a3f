"""Landlords' balance, from whole games between CPUs on the real rules.

python -m benchmarks.landlords [--games N] [--seed S] [--json]
"""

import argparse
import json
import os
from collections.abc import Sequence
from random import Random
from statistics import median
from typing import Any, TypeAlias

import django
from tqdm import tqdm

from benchmarks.support.landlords_visitors import LandlordsGame
from benchmarks.support.visitors import TWICE_A_DAY
from games.rulesets.base import Move, Player
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords.cards import CARDS, POLICIES
from games.rulesets.landlords.moves import PlayAction, PlayIssue
from games.rulesets.landlords.rules import SEAT_COUNTS, Rules
from games.rulesets.landlords.state import State
from games.rulesets.simulation import Entrant, Report, entrant, interval, play_games, summarize

WAYS = {"turn_order": Rules(turn_order=True), "windows": Rules(), "quick": Rules(one_visit=True)}
LADDER = [("normal", "easy"), ("hard", "normal"), ("expert", "hard")]


Share: TypeAlias = tuple[float, float, float]
"""In percent, with its 95% bounds."""


def _share(part: float, games: int) -> Share:
    low, high = interval(round(part * games), games)
    return round(100 * part, 1), round(100 * low, 1), round(100 * high, 1)


class Tournament:
    def __init__(self, games: int, seed: int) -> None:
        self.games, self.seed = games, seed
        self.few_games = games // 4
        """For a figure that is far from its target."""
        self.played: set[str | None] = set()
        self.unfinished = 0

    def match(self, rules: Rules, names: Sequence[str], games: int) -> Report:
        entrants = [self._watched(name) for name in names]
        outcomes = play_games(LANDLORDS, rules, entrants, games, self.seed)
        report = summarize(tqdm(outcomes, ",".join(names), games, leave=False), len(names))
        self.unfinished += report.games - report.finished
        return report

    def share(self, rules: Rules, first: str, others: str, seats: int, games: int) -> Share:
        """Of all wins."""
        report = self.match(rules, [first] + [others] * (seats - 1), games)
        return _share(report.wins[0] / sum(report.wins), games)

    def balance(self, rules: Rules, seats: int) -> dict[str, Any]:
        # A seat's share is noisiest at a small table, where games are also cheapest.
        report = self.match(rules, ["normal"] * seats, self.games * SEAT_COUNTS[-1] // seats)
        shares = [100 * report.statistics[f"win_share_of_seat_{seat}"] for seat in range(seats)]
        # Lobbying matters least at a large table, so it takes more games to see it there.
        lobbying_games = self.games * seats // SEAT_COUNTS[-1]
        return {
            "games": report.games,
            "median_rounds": report.median_rounds,
            "seat_wins": [_share(share / 100, report.games) for share in shares],
            "worst_seat_gap": round(max(abs(share - 100 / seats) for share in shares), 1),
            "never_buys": self.share(rules, "never_buys", "normal", seats, self.few_games),
            "never_lobbies": self.share(rules, "never_lobbies", "normal", seats, lobbying_games),
        }

    def _watched(self, name: str) -> Entrant:
        def sit_down(random: Random) -> Player:
            player = entrant(LANDLORDS, name)(random)

            def move(state: State, seat: int) -> Move:
                chosen = player(state, seat)
                self.played.update(state.slots)
                if isinstance(chosen, PlayAction | PlayIssue):
                    self.played.add(chosen.card)
                return chosen

            return move

        return sit_down


def measure(games: int, seed: int) -> dict[str, Any]:
    tournament = Tournament(games, seed)
    figures: dict[str, Any] = {}
    for way, rules in WAYS.items():
        for seats in SEAT_COUNTS:
            figures[f"{way}_{seats}"] = tournament.balance(rules, seats)
            tqdm.write(f"{way}, {seats} players: {figures[f'{way}_{seats}']}")
    for way, rules in WAYS.items():
        figures[f"{way}_levels"] = {
            level: tournament.share(rules, level, below, 4, games // 2) for level, below in LADDER
        }
    for way, rules in WAYS.items():
        seeds = range(1 + games // 20 if rules.turn_order else tournament.few_games)
        outcomes = [LandlordsGame(rules, 4, TWICE_A_DAY, seed + game).run() for game in seeds]
        figures[f"{way}_pace"] = {
            "games": len(outcomes),
            "median_days": round(median(outcome.days for outcome in outcomes), 1),
            "longest_days": round(max(outcome.days for outcome in outcomes), 1),
            "games_with_a_strike": sum(bool(outcome.strikes) for outcome in outcomes),
        }
    enactable = [key for key, policy in POLICIES.items() if not policy.ends_game]
    return figures | {
        "games": games,
        "seed": seed,
        "unfinished": tournament.unfinished,
        "cards_never_played": sorted({*CARDS, *enactable} - tournament.played),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=270, help="of six players; more of fewer")
    parser.add_argument("--seed", type=int, default=11)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rentparty.settings")
    django.setup()
    figures = measure(max(SEAT_COUNTS[-1], options.games), options.seed)
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
