"""Whether a Party game over days is short, and has a real choice at every visit.

It plays the product's own table logic on a simulated clock. Everyone is on Full orders, answers
markets as the judge does, and never trades.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, median, quantiles
from typing import Any, NamedTuple

import django
from tqdm import tqdm

from benchmarks.support import report
from benchmarks.support.visitors import ONCE_A_DAY, TWICE_A_DAY, Game, Windows
from games.rulesets.base import Move
from games.rulesets.rent_party import RENT_PARTY, moves
from games.rulesets.rent_party.building import could_build
from games.rulesets.rent_party.cpu.judge import judges_answer
from games.rulesets.rent_party.cpu.sets import whole_sets
from games.rulesets.rent_party.facts import GameFact
from games.rulesets.rent_party.state import State
from games.rulesets.rent_party.worth import net_worths
from games.rulesets.simulation import interval

GAMES = 400
MORE_FOR_SEATS = 5
"""It takes this many times the games to tell a seat's luck from its place."""


class Setting(NamedTuple):
    preset: str
    players: int
    windows: Windows = TWICE_A_DAY


FOUR_PLAYERS = Setting("party", 4)
SETTINGS = {
    "two_players": Setting("party", 2),
    "three_players": Setting("party", 3),
    "six_players": Setting("party", 6),
    "one_visit_a_day": Setting("party", 4, ONCE_A_DAY),
    "quick_on_full_orders": Setting("quick", 4),
}
WITH_A_PASSER = ("two_players", "three_players")
"""These have numbers of their own, under which bidding must still pay."""


class Call(NamedTuple):
    """What a player could do when they were nudged."""

    bid: bool
    build: bool
    swap: bool


@dataclass(frozen=True)
class Result:
    days: float
    strikes: int
    calls: list[Call]
    sets: list[int]
    """By seat, at the end."""
    houses: int
    """A hotel counts as five."""
    winners: list[int]
    halfway_leader: int


class JudgedGame(Game):
    def __init__(self, setting: Setting, seed: int, passer: int | None = None) -> None:
        rules = RENT_PARTY.choose_rules(setting.preset, {}, over_days=True)
        rules = RENT_PARTY.presets[setting.preset].seated(rules, setting.players)
        super().__init__(rules, "full_orders", setting.players, setting.windows, seed)
        self.passer = passer
        self.calls: list[Call] = []

    def choice(self, seat: int) -> Move | None:
        if (ask := self.engine.asks.get(seat)) and ask.kind == "market":
            view = RENT_PARTY.view(self.engine.game, seat)
            return moves.Pass() if seat == self.passer else judges_answer(view, seat)
        return super().choice(seat)

    def called(self, seat: int) -> None:
        from games.pages.rent_party.outlook import swaps  # It needs Django set up.

        game = self.engine.game
        can_bid = any(isinstance(move, moves.Bid) for move in RENT_PARTY.legal(game, seat))
        can_swap = bool(swaps(RENT_PARTY.view(game, seat), seat))
        self.calls.append(Call(can_bid, could_build(game, seat), can_swap))

    def result(self) -> Result:
        outcome = self.run()
        game: State = self.engine.game
        seats, worths = range(len(game.out)), net_worths(self.halfway())
        return Result(
            days=outcome.days,
            strikes=outcome.strikes,
            calls=self.calls,
            sets=[len(whole_sets(game.owners, seat)) for seat in seats],
            houses=sum(game.houses),
            winners=game.winners,
            halfway_leader=max(seats, key=worths.__getitem__),
        )

    def halfway(self) -> State:
        """The game as its log has it after half the rounds, rounded down."""
        rules = self.engine.game.rules
        state = RENT_PARTY.blank(rules, len(self.engine.game.out))
        for fact in (fact for entry in self.engine.entries for fact in entry.facts):
            if state.round > rules.round_limit // 2:
                break
            if isinstance(fact, GameFact):
                fact.apply(state)
        return state


def play(setting: Setting, seeds: range, title: str = "") -> list[Result]:
    return [JudgedGame(setting, seed).result() for seed in tqdm(seeds, title, unit="game")]


def share(happened: Sequence[bool]) -> float:
    return round(fmean(happened), 3)


def figures(results: Sequence[Result]) -> dict[str, Any]:
    days = [result.days for result in results]
    calls = [call for result in results for call in result.calls]
    sets = [count for result in results for count in result.sets]
    leads = [result.halfway_leader in result.winners for result in results]
    return {
        "days": round(median(days), 1),
        "p90_days": round(quantiles(days, n=10)[-1], 1),
        "no_set": share([not any(result.sets) for result in results]),
        "with_a_set": share([count > 0 for count in sets]),
        "visits_with_a_choice": share([any(call) for call in calls]),
        "visits_with_a_bid": share([call.bid for call in calls]),
        "calls_per_player": round(len(calls) / len(sets), 1),
        "strikes_per_game": round(fmean(result.strikes for result in results), 2),
        "sets_at_the_end": round(sum(sets) / len(results), 1),
        "houses_at_the_end": round(fmean(result.houses for result in results), 1),
        "halfway_leader_wins": share(leads),
        "halfway_leader_interval": interval(sum(leads), len(leads)),
        **seat_figures(results),
    }


def seat_figures(results: Sequence[Result]) -> dict[str, Any]:
    """A shared win is split. The margin is how far luck alone moves one seat, 19 times in 20."""
    players = len(results[0].sets)
    fair = 1 / players
    wins = [
        fmean((seat in result.winners) / len(result.winners) for result in results)
        for seat in range(players)
    ]
    return {
        "worst_seat": round(max(abs(won - fair) for won in wins), 3),
        "wins_by_seat": [round(won, 3) for won in wins],
        "seat_margin": round(1.96 * sqrt(fair * (1 - fair) / len(results)), 3),
    }


def passer_figures(setting: Setting, seeds: range) -> dict[str, Any]:
    """The passer takes each seat in turn."""
    won = []
    for seed in tqdm(seeds, "a passer", unit="game"):
        passer = seed % setting.players
        won.append(passer in JudgedGame(setting, seed, passer).result().winners)
    return {"passer_wins": share(won), "passer_interval": interval(sum(won), len(won))}


def measure(games: int, seed: int) -> dict[str, Any]:
    seeds = range(seed, seed + games * MORE_FOR_SEATS)
    results = play(FOUR_PLAYERS, seeds, "four_players")
    others = {name: figures(play(it, seeds[:games], name)) for name, it in SETTINGS.items()}
    for name in WITH_A_PASSER:
        others[name] |= passer_figures(SETTINGS[name], seeds[:games])
    return {
        **figures(results[:games]),
        **seat_figures(results),
        **passer_figures(FOUR_PLAYERS, seeds[:games]),
        **others,
    }


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="for each setting")
    parser.add_argument("--seed", type=int, default=2027, help="of the first game")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rentparty.settings")
    django.setup()
    report.show(measure(options.games, options.seed), options)


if __name__ == "__main__":
    main()
