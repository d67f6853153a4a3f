"""How many days a Quick game takes among friends who look in now and then, under each plan.

The key `landlords` is for that game's Quick preset, with every move made by hand.
Under `one_away`, one of the four players is away for ten days, and a stand-in plays.

It plays the product's own table logic on a simulated clock, and redraws docs/pace.svg.
"""

import os
import statistics
from pathlib import Path
from typing import Any

import django
from tqdm import tqdm

from benchmarks._pace_chart import chart
from benchmarks.support import report
from benchmarks.support.away_visitors import GameWithOneAway
from benchmarks.support.landlords_visitors import LandlordsGame
from benchmarks.support.visitors import ONCE_A_DAY, TWICE_A_DAY, Game, Outcome, Windows
from games.rulesets.landlords import LANDLORDS
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.orders.sheet import PLANS

CHART = Path(__file__).parent.parent / "docs" / "pace.svg"
GAMES = 200
QUICK = RENT_PARTY.choose_rules("quick", {}, over_days=True)
SETTINGS = {
    "four_players": (4, TWICE_A_DAY),
    "two_players": (2, TWICE_A_DAY),
    "six_players": (6, TWICE_A_DAY),
    "one_visit_a_day": (4, ONCE_A_DAY),
}


def measure(
    plan: str, players: int, windows: Windows, games: int, table: type[Game] = Game
) -> dict[str, float]:
    outcomes = [table(QUICK, plan, players, windows, seed).run() for seed in range(games)]
    return summary(outcomes, players)


def measure_landlords(preset: str, players: int, windows: Windows, games: int) -> dict[str, float]:
    rules = LANDLORDS.choose_rules(preset, {}, over_days=True)
    outcomes = [LandlordsGame(rules, players, windows, seed).run() for seed in range(games)]
    return summary(outcomes, players)


def summary(outcomes: list[Outcome], players: int) -> dict[str, float]:
    games = len(outcomes)
    days = [outcome.days for outcome in outcomes]
    deciles = statistics.quantiles(days, n=10)
    return {
        "median_days": round(statistics.median(days), 1),
        "p10_days": round(deciles[0], 1),
        "p90_days": round(deciles[-1], 1),
        "nudges_per_player": round(sum(one.nudges for one in outcomes) / games / players, 1),
        "strikes_per_game": round(sum(one.strikes for one in outcomes) / games, 2),
        "share_by_hand": round(
            sum(one.by_hand for one in outcomes) / sum(one.decisions for one in outcomes), 2
        ),
    }


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="any other number draws no chart")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rentparty.settings")
    django.setup()
    results: dict[str, dict[str, Any]] = {setting: {} for setting in SETTINGS}
    for setting, plan in tqdm([(setting, plan) for setting in SETTINGS for plan in PLANS]):
        results[setting][plan] = measure(plan, *SETTINGS[setting], options.games)
    for setting in tqdm(SETTINGS):
        results[setting]["landlords"] = measure_landlords(
            "quick", *SETTINGS[setting], options.games
        )
    results["one_away"] = {
        plan: measure(plan, *SETTINGS["four_players"], options.games, GameWithOneAway)
        for plan in tqdm(PLANS)
    }
    headline = results["four_players"]
    if options.games == GAMES:
        CHART.write_text(chart({PLANS[plan].title.render(): headline[plan] for plan in PLANS}))
    report.show({key: row["median_days"] for key, row in headline.items()} | results, options)


if __name__ == "__main__":
    main()
