"""Party's numbers for two players."""

import pytest

from games.actions import rebuild, rematch
from games.pages.summary import describe
from games.pages.table_info import TableInfo
from games.rulesets.rent_party.rules import PRESETS
from tests.support.local import MABEL, LocalGame, play_out
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db

USUAL, FOR_TWO = PRESETS["party"].rules, PRESETS["party"].for_seats[2]


def numbers(rules):
    return {key: getattr(rules, key) for key in FOR_TWO}


def test_the_lobby_says_so_and_two_get_them_at_the_start():
    said = describe(TableInfo.of(open_lobby(2, preset="party"))).house_rules
    assert "With 2 players (Starting bucks: 300; Salary: 1,000)" in said
    game = Game(2, preset="party")
    assert numbers(game.table.house_rules) == numbers(game.view().game.rules) == FOR_TWO
    assert game.view().game.cash == [FOR_TWO["starting_bucks"]] * 2
    assert rebuild.matches_log(game.table)


@pytest.mark.parametrize(("seats", "chosen"), [(3, {}), (2, {"salary": 350}), (3, FOR_TWO)])
def test_other_tables_and_a_hosts_own_numbers_are_left_alone(seats, chosen):
    rules = Game(seats, preset="party", rules=chosen).table.house_rules
    assert numbers(rules) == {key: USUAL[key] for key in FOR_TWO} | chosen


def test_a_rematch_opens_with_the_usual_numbers_since_more_may_come():
    game = Game(2, preset="party")
    game.move(1, "forfeit")
    again = rematch.rematch(game.id, game.people[0])
    assert numbers(again.house_rules).items() <= USUAL.items()


def test_the_small_start_does_not_cost_the_players_their_coins():
    game = LocalGame(cpus=MABEL, preset="party", rules={"round_limit": 5})
    play_out(game)
    assert game.table.seats.get(number=game.people.index(game.owner)).coins > 0
