"""Each window nudges those it waits for, and warns only where a strike is at stake."""

import pytest
from django.test import Client

from games.rulesets.landlords.cards import ACTIONS
from games.rulesets.landlords.moves import Buy, EndTurn, PlayAction, PlayIssue, TurnOver
from games.rulesets.landlords.state import Sealed
from games.table import codec
from tests.guards.world import ticket_of
from tests.landlords import tables
from tests.service.test_nudges import open_to
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def calls(person):
    return [notice.line for notice in open_to(person) if notice.title == "Your move"]


def test_each_window_nudges_and_only_the_last_chance_warns_of_a_forfeit(later):
    game = Game(2, game="landlords")
    ada, ben = game.people
    assert calls(ada) == calls(ben) == ["The game has started. Round 1: the market is open."]
    later(hours=24)
    later(hours=24)
    assert game.view().strikes == [1, 1]
    assert calls(ben) == ["Round 2: the market is open."]
    game.move(0, "offer", to=1, clauses=[{"clause": "truce", "by": 0, "rounds": 1}])
    later(hours=24)
    assert calls(ada)[0].startswith("The council votes on")
    assert calls(ben) == [
        f"{calls(ada)[0]} Strike 1 of 2. Miss this turn and you forfeit the game."
    ]


def link(game, seat=0):
    return ticket_of(game.people[seat], game.id)


def answer(game, **form):
    return Client().post(link(game), {"decision": game.view(0).decision, **form}, follow=True)


def test_an_emailed_link_seals_a_council_answer_once_and_shows_no_hand():
    game = tables.council()
    path = link(game)
    page = Client().get(f"{path}?sheet=council").text
    assert "Seal my answer" in page
    assert not any(ACTIONS[card].name in page for card in tables.HAND)
    assert "must fit" in answer(game, read="seal", side="nay", pledge="99").text
    assert "Done." in answer(game, read="seal", side="nay", pledge="3", **{"ski_chalet-5": 9}).text
    assert game.view(0).game.own_answer == Sealed((("ski_chalet-5", 9),), "nay", 3)
    assert Client().get(path).status_code == 410


def test_an_emailed_link_bids_and_lobbies_in_turn_order():
    game = tables.crowded(rules={"turn_order": True})
    game.rig(aside=[[]] * 6)
    game.move(0, "turn_over")
    game.move(0, "auction")
    for seat in range(1, 6):
        game.move(seat, "pass")
    answer(game, read="bid", amount="2")
    tables.end_turns(game)
    answer(game, read="lobby", side="yay", amount="4")
    assert game.view().game.rent[0] == 23 - 2 - 4


@pytest.mark.parametrize("scene", [tables.issue, tables.buy])
def test_a_draw_turn_that_costs_no_strike_gets_no_link(scene):
    game = scene()
    assert calls(game.people[0])
    assert link(game) is None


def test_one_emailed_link_plays_a_whole_quick_visit_and_shows_no_action():
    game = tables.crowded([*tables.HAND, "informed_tenant"], preset="quick")
    stranger, path = Client(), link(game)

    def play(move):
        form = {"decision": game.view(0).decision, "play": codec.encode([move])}
        return stranger.post(path, form, follow=True)

    assert "Play it on…" in stranger.get(f"{path}?sheet=issue").text
    assert "Sign in to see your 5 cards" in stranger.get(path).text
    assert "This link is for one decision." in play(PlayAction("wealth_seminar")).text
    for move in PlayIssue("informed_tenant", "family_home-1"), TurnOver(), Buy(), EndTurn():
        page = play(move)
        assert not any(card in page.text or ACTIONS[card].name in page.text for card in tables.HAND)
        path = page.redirect_chain[-1][0]
    sealed = {"decision": game.view(0).decision, "read": "seal", "side": "nay", "pledge": "3"}
    assert "Done." in stranger.post(path, sealed, follow=True).text
    assert game.view(0).game.owners["ski_chalet-5"] == 0
