"""What a Landlords page says is what then happens."""

import re

import pytest
from django.test import Client

from games.pages.landlords.ending import last_rounds, tax_outlook
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords.rents import income
from games.rulesets.landlords.rules import Rules
from tests.guards.world import ticket_of
from tests.landlords import tables
from tests.landlords.test_random_games import GAMES, played
from tests.pages.plain import Page, Plain
from tests.support.people import make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_the_dock_shows_a_sealed_answer_as_a_later_deal_leaves_it():
    game = tables.council()
    game.move(0, "seal")
    page = Plain(game)
    assert "You are sitting this one out." in page.text
    game.move(1, "offer", to=0, clauses=[{"clause": "lobby", "by": 0, "side": "yay", "amount": 5}])
    game.move(0, "accept", by=1)
    assert "to keep your promises and fit your cash. 5 on Yay." in page.open().text
    assert "sitting this one out" not in page.text


def lot_pays(html):
    lots = re.search(r'class="estate lots".*?</section>', html, re.DOTALL)[0]
    return Page(lots).words[-1]


def test_a_property_on_sale_shows_each_player_the_rent_that_it_would_bring_them():
    game = Game(3, game="landlords")
    owners = {"family_home-1": 0, "family_home-2": 0, "family_home-3": 1, "family_home-4": 1}
    game.rig(
        owners=owners | {"penthouse-1": 1},
        lots={"family_home-5": 2},
        slots=[None, None, "empire_levy"],
        policy="light_rail",
        phase="policy",
        drawing=[],
    )
    # Buying it would give seat 0 as many as anyone, and so bring the levy on all three.
    pages = [Plain(game, seat) for seat in range(3)]
    assert [lot_pays(page.html) for page in pages] == ["2", "2", "3"]
    assert (
        "It would pay you 2 a round. Your other rents would change by −2."
        in pages[0].open("sheet=council").text
    )
    sheet = pages[0].open("sheet=property&id=family_home-5").text
    assert "It would pay you 2 Your other properties would change by −2" in sheet
    game.table.watchers.create(person=(watcher := make_person("Wes")))
    assert lot_pays(Plain(game, person=watcher).html) == "2–3"

    before = income(game.view().game, 0)
    game.move(0, "seal", maxima={"family_home-5": 0})
    assert lot_pays(Client().get(ticket_of(game.people[2], game.id)).text) == "3"
    game.move(1, "seal")
    game.move(2, "seal")
    assert income(game.view().game, 0) == before + 2 - 2


@pytest.mark.parametrize(
    ("state", "outlook"),
    [
        ({"round": 6}, "in round 6 to 10"),
        ({"round": 6, "phase": "policy", "policy": "light_rail"}, "in round 7 to 10"),
        ({"round": 7, "phase": "jury"}, "in round 8 to 10"),
        ({"round": 8}, "in round 8 to 10"),
        ({"round": 7, "tax_defeats": 1}, "in round 7 to 8"),
        ({"round": 7, "policy": "top_land_tax", "tax_defeats": 1}, "next round without a vote"),
        ({"round": 7, "phase": "jury", "tax_defeats": 2}, "passes next round"),
        ({"round": 8, "tax_defeats": 2}, "passes this round"),
    ],
)
def test_the_land_tax_is_foretold_only_for_rounds_in_which_it_can_come(state, outlook):
    view = LANDLORDS.view(LANDLORDS.blank(Rules(), 2), None)
    for name, value in state.items():
        setattr(view, name, value)
    assert outlook in tax_outlook(view)


def test_a_game_ends_in_one_of_the_rounds_that_the_table_has_shown_all_along():
    ended_by_tax = [states for _facts, states in map(played, GAMES) if states[-1].last_round]
    assert len(ended_by_tax) > 5
    for states in ended_by_tax:
        assert all(states[-1].round in last_rounds(state) for state in states)


def test_more_cash_is_not_said_to_help_when_no_property_is_left_to_turn_over():
    game = tables.market()
    game.rig(rent={0: 4})
    assert "With 6 more in cash you could buy" in Plain(game).text
    game.rig(stopped=[0])
    assert "You can turn over no more properties" in Plain(game).text


def test_a_council_with_no_vote_speaks_of_none():
    game = tables.council()
    game.rig(policy="top_land_tax", tax_defeats=2)
    text = Plain(game).text
    assert "Make a bid" in text
    assert "If it passes" not in text
