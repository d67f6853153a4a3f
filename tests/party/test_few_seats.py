"""Party's numbers for two or three players."""

import pytest

from games.actions import rebuild, rematch
from games.pages.summary import describe
from games.pages.table_info import TableInfo
from games.rulesets.rent_party.rules import PRESETS
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db

USUAL, FOR_TWO = PRESETS["party"].rules, PRESETS["party"].for_seats[2]


def numbers(rules):
    return {key: getattr(rules, key) for key in FOR_TWO}


@pytest.mark.parametrize(("seats", "bucks"), [(2, 7000), (3, 5000)])
def test_the_lobby_says_so_and_they_get_them_at_the_start(seats, bucks):
    said = describe(TableInfo.of(open_lobby(2, preset="party"))).house_rules
    assert f"With {seats} players (Starting bucks: {bucks:,})" in said
    game = Game(seats, preset="party")
    assert game.table.house_rules.starting_bucks == game.view().game.rules.starting_bucks == bucks
    assert game.view().game.cash == [bucks] * seats
    assert rebuild.matches_log(game.table)


@pytest.mark.parametrize(
    ("seats", "chosen"), [(4, {}), (2, {"starting_bucks": 1000}), (3, FOR_TWO)]
)
def test_other_tables_and_a_hosts_own_numbers_are_left_alone(seats, chosen):
    rules = Game(seats, preset="party", rules=chosen).table.house_rules
    assert numbers(rules) == {key: USUAL[key] for key in FOR_TWO} | chosen


def test_a_rematch_opens_with_the_usual_numbers_since_more_may_come():
    game = Game(2, preset="party")
    game.move(1, "forfeit")
    again = rematch.rematch(game.id, game.people[0])
    assert numbers(again.house_rules).items() <= USUAL.items()
    assert again.fits_seats


@pytest.mark.parametrize(
    ("room", "changes"),
    [
        ({}, []),
        ({"rules": {"tabs": False, "salary": 300}}, ["Salary: 300", "Tabs: Off"]),
        ({"orders": False}, ["No standing orders"]),
        ({"last_strike": "forfeit"}, ["Last strike: a forfeit"]),
    ],
)
def test_a_lobby_names_its_preset_and_only_what_differs_from_it(room, changes):
    summary = describe(TableInfo.of(open_lobby(2, preset="party", **room)))
    assert (summary.preset, sorted(summary.changes)) == ("Party", changes)
    assert "Market days" in summary.house_rules
