import pytest
from django.db import IntegrityError

from accounts import coins, lifecycle
from accounts.models import CoinEntry
from games.actions import local, rewards
from games.actions.locking import lock_table
from games.rulesets.registry import RULESETS
from games.rulesets.rent_party.rules import Rules
from games.table import interventions
from tests.support.local import LocalGame
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def finish(game, winner=0, rounds=20):
    """End it on the scores, that many rounds in."""
    game.rig(round=rounds, cash={winner: 9000})
    with lock_table(game.id) as locked:
        interventions.end(locked.engine)
    return balances(game)


def balances(game):
    return [coins.balance(person) for person in game.people if person]


def against(level, **room):
    return LocalGame(cpus=[("olive", level), ("bruno", "easy")], **room)


@pytest.mark.parametrize(
    ("level", "finished", "won"),
    [("easy", 20, 40), ("normal", 30, 60), ("hard", 40, 80), ("expert", 60, 120)],
)
def test_winning_and_harder_cpus_pay_more(level, finished, won):
    assert finish(against(level), winner=1) == [finished]
    assert finish(against(level)) == [won]


def test_an_online_game_pays_everyone_but_a_leaver_and_says_so():
    game = Game(3)
    game.move(2, "forfeit")
    assert finish(game) == [80, 40, 0]
    assert "You earned 80 coins" in client_for(game.people[0]).get(game.url).text
    assert "A forfeit earns no coins" in client_for(game.people[2]).get(game.url).text


def test_going_bankrupt_is_finishing(dice):
    game = against("normal")
    game.rig(round=10, cash={0: 1})
    dice((1, 3))
    game.move(0, "roll")
    assert balances(game) == [15]


def test_a_game_pays_once():
    game = Game(2)
    finish(game)
    lifecycle.erase(game.people[1])
    with lock_table(game.id):
        pass
    assert coins.balance(game.people[0]) == 80
    with pytest.raises(IntegrityError):
        coins.pay(game.people[0], 80, game.id, 0)


def test_a_payment_that_fails_leaves_the_game_unfinished(monkeypatch):
    game = Game(2)
    monkeypatch.setattr(coins, "pay", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        finish(game)
    assert game.table.is_running


def test_two_seats_of_one_person_are_paid_as_one():
    guest, person = make_guest(), make_person()
    game = Game([guest, person, make_person()])
    lifecycle.merge(guest, person)
    finish(game, winner=1)
    assert coins.balance(person) == 80


def test_cutting_a_game_short_pays_nothing():
    forfeited, agreed, abandoned = Game(2), against("expert"), against("expert")
    forfeited.move(0, "forfeit")
    agreed.move(0, "call_it_a_day")
    abandoned.rig(round=20)
    local.abandon(abandoned.id, abandoned.owner)
    finish(against("expert", rules={"round_limit": 1}), rounds=1)
    assert not CoinEntry.objects.exists()


def test_a_short_game_pays_no_faster_than_a_whole_one():
    assert finish(against("expert"), rounds=5) == [30]
    assert finish(against("expert"), rounds=500) == [120]


def test_stopping_while_ahead_of_a_cpu_is_no_win():
    game = against("expert")
    game.rig(round=20, cash={0: 9000})
    game.move(0, "call_it_a_day")
    assert balances(game) == [60]


@pytest.mark.parametrize("rules", [{"starting_bucks": 100}, {"salary": 0}])
def test_a_game_with_next_to_no_money_pays_nothing(rules):
    assert finish(against("expert", rules=rules)) == [0]


def test_a_low_number_that_is_not_money_withholds_nothing(monkeypatch):
    game = against("expert", rules={"round_limit": 30})
    usual = Rules(round_limit=100)
    monkeypatch.setattr(type(game.table.ruleset), "plain_rules", lambda self, over_days: usual)
    assert finish(game) == [120]


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_numeric_rule_says_what_it_counts(ruleset):
    assert all(bool(option.bounds) == bool(option.unit) for option in ruleset.options)


def test_pass_and_play_and_sped_up_tables_pay_nothing(settings):
    shared = LocalGame(2, [("olive", "expert")])
    assert finish(shared) == [0, 0]
    assert "just for fun" in client_for(shared.owner).get(shared.url).text
    settings.CLOCK_SPEED = 2
    assert finish(Game(2)) == [0, 0]


def test_a_day_has_a_limit(later):
    person = make_person()
    for _game in range(6):
        finish(against("expert", owner=person))
    assert coins.balance(person) == rewards.MOST_A_DAY
    later(hours=25)
    assert finish(against("expert", owner=person)) == [rewards.MOST_A_DAY + 120]


def test_the_profile_shows_the_record_without_pass_and_play():
    person = make_person()
    finish(against("expert", owner=person))
    finish(against("hard", owner=person), winner=1)
    finish(LocalGame(2, owner=person))
    page = client_for(person).get("/profile/")
    assert page.context["total"] == {"played": 2, "won": 1}
    levels = {title: (row["won"], row["played"]) for title, row in page.context["levels"]}
    assert levels == {"Easy": (1, 2), "Hard": (0, 1), "Expert": (1, 1)}
    assert "+120" in page.text
