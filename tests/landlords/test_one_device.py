"""Pass-and-play and games against CPUs, through the page."""

import re

import pytest
from django.core.management import call_command
from django.urls import reverse

from games.rulesets.landlords.cards import CARDS
from tests.pages.plain import Plain
from tests.support.local import LocalGame, move_cpus, play_out

pytestmark = pytest.mark.django_db
STEPS = ["I’m ", "Put it on", "Auction it", "Pass", "Turn over", "End turn"]


def hand_on_screen(page):
    return sorted(re.findall(r'class="face [^>]*value="sheet=card&amp;card=(\w+)&', page.html))


def test_a_hand_shows_only_while_its_owner_holds_the_device():
    game = LocalGame(3, game="landlords")
    page, holders = Plain(game, person=game.owner), set()
    while game.view().game.round < 2:
        seat, is_shown = game.device
        assert hand_on_screen(page) == (sorted(game.view(seat).game.hand) if is_shown else [])
        holders |= {seat} if is_shown else set()
        if not is_shown:
            for card in game.view(seat).game.hand:
                assert f"drew {CARDS[card].name}" not in page.text
                assert 'id="sheet-title"' not in page.open(f"sheet=card&card={card}").html
        page.open()
        page.press(next(it for it in STEPS if any(name.startswith(it) for name in page.names)))
        assert page.status == 200
    assert holders == {0, 1, 2}


def test_cpus_answer_an_offer_and_play_to_the_end():
    game = LocalGame(cpus=[("fenn", "expert"), ("mabel", "easy")], game="landlords")
    move_cpus(game)
    me = game.people.index(game.owner)
    game.move(me, "offer", to=(me + 1) % 3, clauses=[{"clause": "give", "by": me, "rent": 2}])
    move_cpus(game)
    assert "It’s a deal." in Plain(game, me).text
    play_out(game)
    assert game.view().game.slots[-1] == "top_land_tax"
    assert Plain(game, me).status == 200
    call_command("verify")


def test_anyone_can_take_the_device_during_an_auction():
    game = LocalGame(3, game="landlords")
    game.rig(hands=[[], [], ["fine_print"]])
    game.take(0)
    game.move(0, "turn_over")
    game.move(0, "auction")
    page = Plain(game, person=game.owner).press("Take the device")
    name = game.table.seats.get(number=2).name
    page.press(name).press(f"I’m {name}")
    assert hand_on_screen(page) == ["fine_print"]
    game.move(2, "play_action", card="fine_print")
    page.open().press("Done, hand it back").press("Bid 0")
    assert game.view().game.high_bid == (1, 0)


def test_no_house_rules_are_offered_where_there_are_none(client):
    for path in reverse("new_solo"), reverse("new_shared"):
        assert "Add house rules" in client.get(path).text
        assert "Add house rules" not in client.get(f"{path}?game=landlords").text
