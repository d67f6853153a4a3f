"""How strong the board game's CPUs are, how their characters differ, and whether tricks work."""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from statistics import fmean, median, quantiles
from typing import Any

from tqdm import tqdm

from games.rulesets.base import Move, Player
from games.rulesets.cpu.cast import CAST
from games.rulesets.rent_party import RENT_PARTY, moves
from games.rulesets.rent_party.board import HOTEL, SPACES
from games.rulesets.rent_party.cpu.sets import whole_sets
from games.rulesets.rent_party.rules import Rules
from games.rulesets.rent_party.state import State
from games.rulesets.simulation import Entrant, Report, entrant, play_games, summarize
from tests.cpus.tricksters import TRICKS, Tally, trickster

MATCHES = (
    ("expert", "collector"),
    ("expert", "hard"),
    ("hard", "normal"),
    ("normal", "easy"),
    ("easy", "collector"),
    ("normal", "normal"),
)
PARTY_MATCHES = (("expert", "judge"), ("expert", "hard"), ("hard", "normal"), ("normal", "easy"))
OFFICIAL = Rules()
PARTY = RENT_PARTY.choose_rules("party", {}, over_days=True)


def play(title: str, entrants: Sequence[Entrant], games: int, seed: int, rules: Rules) -> Report:
    outcomes = play_games(RENT_PARTY, rules, entrants, games, seed)
    return summarize(tqdm(outcomes, title, total=games, unit="game"), len(entrants))


def first_player(report: Report) -> dict[str, Any]:
    return {"wins": round(report.wins[0] / report.games, 3), "interval": report.intervals[0]}


class Diary:
    """Enters a CPU, and notes how it plays."""

    def __init__(self, name: str) -> None:
        self.entrant = entrant(RENT_PARTY, name)
        self.notes: dict[str, list[float]] = defaultdict(list)

    def __call__(self, random: Random) -> Player:
        player = self.entrant(random)

        def watched(state: State, seat: int) -> Move:
            began = time.process_time()
            move = player(state, seat)
            self.notes["seconds"].append(time.process_time() - began)
            self._note(state, seat, move)
            return move

        return watched

    def _note(self, state: State, seat: int, move: Move) -> None:
        notes = self.notes
        if any(offer.to == seat for offer in state.offers):
            notes["accepted"].append(isinstance(move, moves.Accept))
        elif isinstance(move, moves.Offer):
            notes["offers"].append(1)
        elif isinstance(move, moves.Bid):
            notes["bids"] += [bid / SPACES[space].price for space, bid in move.bids.items()]
        elif isinstance(move, moves.EndTurn):
            notes["turns"].append(1)
            sets = whole_sets(state.owners, seat)
            if any(0 < state.houses[at] < HOTEL for streets in sets for at in streets):
                notes["kept"].append(state.cash[seat])

    def personality(self) -> dict[str, float]:
        notes = self.notes
        return {
            "bid_over_price": round(median(notes["bids"]), 2),
            "offers_per_100_turns": round(100 * len(notes["offers"]) / len(notes["turns"]), 1),
            "offers_accepted": round(fmean(notes["accepted"]), 2),
            "cash_kept": median(notes["kept"]),
        }


def match(one: str, three: str, games: int, seed: int, rules: Rules = OFFICIAL) -> dict[str, Any]:
    diary, began = Diary(one), time.process_time()
    entrants: list[Entrant] = [diary, *[entrant(RENT_PARTY, three)] * 3]
    report = play(f"{one} v {three}", entrants, games, seed, rules)
    return first_player(report) | {
        "finished": report.finished / games,
        "median_rounds": report.median_rounds,
        "thought_p99_ms": round(1000 * quantiles(diary.notes["seconds"], n=100)[-1], 1),
        "cpu_s_per_400_games": round((time.process_time() - began) * 400 / games),
    }


def party_matches(games: int, seed: int) -> dict[str, dict[str, Any]]:
    return {
        f"{one}_v_{three}": match(one, three, games, seed, PARTY) for one, three in PARTY_MATCHES
    }


def personalities(games: int, seed: int) -> dict[str, dict[str, float]]:
    """The whole cast at one table, on Normal. Bids are sealed, so that each shows a limit."""
    diaries = {key: Diary(f"normal:{key}") for key in CAST}
    play("characters", list(diaries.values()), games, seed, Rules(sealed_bids=True))
    return {key: diary.personality() for key, diary in diaries.items()}


def fleecing(trick: str, level: str, games: int, seed: int) -> dict[str, Any]:
    """The trickster otherwise plays at its victims' level, so a trick that works wins over 25%."""
    tally, honest = Tally(), entrant(RENT_PARTY, level)
    entrants = [trickster(honest, TRICKS[trick], tally), honest, honest, honest]
    report = play(f"{trick} v {level}", entrants, games, seed, OFFICIAL)
    return first_player(report) | {"offers": tally.offers, "accepted": tally.accepted}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="a match under Official rules")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    games, fewer, seed = options.games, options.games // 5, options.seed
    if games < 100:
        parser.error("--games must be 100 or more.")
    figures = {
        "matches": {f"{one}_v_{three}": match(one, three, games, seed) for one, three in MATCHES},
        "party_matches": party_matches(games // 2, seed),
        "personalities": personalities(fewer, seed),
        "fleecing": {
            f"{trick}_v_{level}": fleecing(trick, level, fewer, seed)
            for trick in TRICKS
            for level in ("hard", "expert")
        },
    }
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
