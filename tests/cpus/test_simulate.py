import json

import pytest
from django.core.management import CommandError, call_command

from games.rulesets.registry import RULESETS
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.rules import Rules
from games.rulesets.simulation import entrant, interval, play_games, simulate
from tests.cpus.tricksters import TRICKS, Tally, trickster


def run(capsys, *arguments):
    call_command("simulate", *arguments)
    return capsys.readouterr()


@pytest.mark.parametrize("game", RULESETS)
def test_the_same_seed_gives_the_same_games(capsys, game):
    arguments = "--game", game, "--players", "easy, Normal:olive,easy", "--games", "2", "--json"
    output = run(capsys, *arguments)
    first, second = json.loads(output.out), json.loads(run(capsys, *arguments).out)
    assert "2/2" in output.err
    assert first.pop("turns_per_cpu_second") > 0 < second.pop("turns_per_cpu_second")
    assert first == second
    assert (first["games"], len(first["wins"])) == (2, 3)
    assert sum(first["wins"]) >= first["finished"] > 0


def test_a_preset_applies(capsys):
    output = run(capsys, "--players", "collector,collector", "--games", "5", "--preset", "quick")
    assert "5 of 5 games finished.\nMedian rounds: 20." in output.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "easy"], "Name 2 to 6 players"),
        (["--players", "easy,genius"], "“genius” is not a player"),
        (["--players", "easy,easy:nobody"], "“nobody” is not a character"),
        (["--players", "easy,easy", "--games", "0"], "--games must be from 1"),
        (["--players", "easy,easy", "--preset", "slow"], "no such preset"),
        (["--players", "easy,easy", "--game", "chess"], "invalid choice"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("simulate", *arguments)


def test_an_endless_game_is_stopped():
    rich = Rules(salary=1000, starting_bucks=10_000)
    report = simulate(RENT_PARTY, rich, ["collector"] * 4, games=1, seed=0)
    assert (report.finished, report.wins, report.median_rounds) == (0, [0] * 4, 1000)


def test_the_interval_is_wilsons():
    assert interval(50, 100) == (0.4038, 0.5962)
    assert interval(0, 10) == (0, 0.2775)


@pytest.mark.parametrize(("one", "three"), [("expert", "collector"), ("expert", "easy")])
def test_a_strong_cpu_wins_clearly_more_than_its_share(one, three):
    report = simulate(RENT_PARTY, Rules(), [one, three, three, three], games=40, seed=1)
    assert report.intervals[0][0] > 0.25


@pytest.mark.parametrize("trick", TRICKS)
def test_an_expert_turns_down_most_crooked_offers(trick):
    tally, expert = Tally(), entrant(RENT_PARTY, "expert")
    entrants = [trickster(expert, TRICKS[trick], tally), expert, expert, expert]
    list(play_games(RENT_PARTY, Rules(), entrants, games=3, seed=1))
    assert tally.accepted < tally.offers / 4
