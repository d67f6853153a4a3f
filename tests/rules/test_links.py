"""Whatever the dock shows links to its rule, and brings up the tips that go with it."""

import re

import pytest
from django.urls import reverse

from games.pages import guide
from games.pages.registry import GAME_PAGES
from tests.pages import scenes
from tests.support.people import client_for
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def links(game, seat=0):
    """The anchors that the dock links to, each checked against its page, and the tips due."""
    client = client_for(game.people[seat])
    page = client.get(game.url).text
    found = re.findall(r'class="rule-link" href="([^#]+)#([^"]+)"', page)
    for path, anchor in found:
        assert f' id="{anchor}"' in client.get(path).text
    return [anchor for _path, anchor in found], " ".join(
        re.findall('data-tips="(.*?)"', page)
    ).split()


@pytest.mark.parametrize(
    ("scene", "anchors", "tip"),
    [
        (scenes.roll, ["turn"], "building"),
        (scenes.jail, ["jail"], "jail"),
        (scenes.buy, ["buying"], "buying"),
        (scenes.buy_when_short, ["buying"], "mortgages"),
        (scenes.card, ["turn"], "cards"),
        (scenes.tax, ["taxes"], None),
        (scenes.sealed_bid, ["sealed-bids"], "sealed-bids"),
        (scenes.open_bid, ["auctions"], "auctions"),
        (scenes.estate, ["estates"], "sealed-bids"),
        (scenes.debt, ["debt"], "debt"),
        (scenes.ruin, ["bankruptcy"], "rent"),
        (scenes.offer, ["turn"], "trades"),
        (scenes.market, ["market-days"], "tabs"),
        (scenes.vote, ["pause-vote", "turn"], None),
        (scenes.paused, ["paused"], None),
    ],
)
def test_a_decision_links_to_its_rule(dice, scene, anchors, tip):
    linked, tips = links(scene(dice))
    assert linked == anchors
    assert tip is None or tip in tips


def test_a_new_game_has_nothing_to_explain_yet():
    game = Game(2)
    assert links(game) == (["turn"], [])
    assert links(game, 1) == (["clocks"], [])
    assert client_for(game.people[0]).get(game.url).text.count("Everyone arrived with 1,500") == 1


def test_a_strike_and_a_vote_to_stop(dice, later):
    game = Game(2)
    dice((4, 6))
    later(hours=25)
    assert links(game) == (["clocks"], ["strikes"])
    game.move(1, "call_it_a_day")
    assert links(game) == (["call-it-a-day", "clocks"], [])


def test_a_final_call(dice, later):
    game = scenes.paused(dice)
    later(days=15)
    game.move(1, "final_call")
    assert links(game) == (["final-call"], [])


@pytest.mark.parametrize("key", GAME_PAGES)
def test_every_tip_of_every_game_has_its_rule(client, key):
    assert GAME_PAGES[key].guide
    for path, anchor in re.findall(r'<a href="([^#]+)#([^"]+)"', guide.tips(GAME_PAGES[key].guide)):
        assert f' id="{anchor}"' in client.get(path).text


def test_the_menu_links_to_the_rules():
    game = Game(2)
    page = client_for(game.people[0]).get(f"{game.url}?sheet=menu").text
    assert f'class="list-link" href="{reverse("rules")}"' in page


def test_landlords_links_to_its_own_rules():
    game = Game(3, game="landlords", preset="official")
    assert all(len(links(game, seat)[0]) == 1 for seat in range(3))
