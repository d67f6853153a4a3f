import json
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from msgspec import structs
from tqdm import tqdm

from games.rulesets.base import RuleViolation
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.rulesets.simulation import MOST_ROUNDS, Report, entrant, play_games, summarize

MOST_GAMES = 1_000_000


class Command(BaseCommand):
    help = f"Plays CPUs against each other, seats rotated, for {MOST_ROUNDS:,} rounds at most."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", choices=list(RULESETS), default=DEFAULT_GAME)
        parser.add_argument(
            "--players",
            required=True,
            help="with commas between: easy, normal, hard, expert, LEVEL:CHARACTER, "
            "collector, judge or passer",
        )
        parser.add_argument("--games", type=int, default=100)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--preset", help="by default, the game's first")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        ruleset, games = RULESETS[options["game"]], options["games"]
        names = [name.strip().lower() for name in options["players"].split(",")]
        counts = ruleset.seat_counts
        if len(names) not in counts:
            raise CommandError(f"Name {counts[0]} to {counts[-1]} players, with commas between.")
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games must be from 1 to {MOST_GAMES:,}.")
        try:
            entrants = [entrant(ruleset, name) for name in names]
            preset = options["preset"] or next(iter(ruleset.presets))
            rules = ruleset.choose_rules(preset, {}, over_days=False)
            rules = ruleset.presets[preset].seated(rules, len(names))
        except RuleViolation as refusal:
            raise CommandError(str(refusal)) from refusal

        outcomes = play_games(ruleset, rules, entrants, games, options["seed"])
        with tqdm(outcomes, total=games, unit="game") as progress:
            began = time.process_time()
            report = summarize(progress, len(names))
            speed = round(report.turns / (time.process_time() - began))
        if options["json"]:
            figures = {"players": names, **structs.asdict(report), "turns_per_cpu_second": speed}
            self.stdout.write(json.dumps(figures))
        else:
            self._describe(names, report, speed)

    def _describe(self, names: list[str], report: Report, speed: int) -> None:
        write = self.stdout.write
        for name, wins, (low, high) in zip(names, report.wins, report.intervals, strict=True):
            share = wins / report.games
            write(f"{name:<16}{wins:>7,} wins {share:>7.1%}  (95%: {low:.1%} to {high:.1%})")
        write(f"{report.finished:,} of {report.games:,} games finished.")
        write(f"Median rounds: {report.median_rounds:g}. Turns per CPU-second: {speed:,}.")
        for name, average in report.statistics.items():
            write(f"Average {name.replace('_', ' ')}: {average:,.2f}")
