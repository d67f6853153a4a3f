"""The page with no JavaScript: every move is a plain form post."""

import re

import pytest
from django.urls import reverse

from games.pages.landlords.guide import _RULES, LANDLORDS_GUIDE
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords.cards import CARDS, PILE, POLICIES, PROPERTIES
from tests.landlords import tables
from tests.pages.plain import Plain

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("scene", tables.SCENES)
def test_every_scene_draws_for_its_player_and_keeps_their_secrets_from_a_rival(scene):
    game = scene()
    mine, theirs = Plain(game), Plain(game, 4)
    for query in ["", *tables.SCENES[scene]]:
        assert mine.open(query).status == theirs.open(query).status == 200
        assert ('id="sheet-title"' in mine.html) == bool(query)
        assert "<b>not</b>" not in mine.html
        # The builder lists every action that there is, to ask for.
        secrets = [] if "draft" in query else ["Informed Tenant", "Long Lunch", "Up to 9 for"]
        secrets += ["gazebo"] if scene is tables.offer else []
        assert not [secret for secret in secrets if secret in theirs.html]


def test_a_market_turn():
    game = tables.issue()
    page = Plain(game)
    page.press("Choose").press("Hilltop Manor")
    assert re.search(r"stopped your [\w ]+ with Fine Print", page.text)
    page.press("Turn over").press("Buy Ski Chalet for 10")
    page.open("sheet=card&card=handy_cousin").press("!Family Home")
    assert "Family Home is rid of Black Mold" in page.text
    assert game.view().game.attached["family_home-1"] == ("coat_of_gray",)
    page.press("End turn")
    assert (game.view().game.rent[0], 0 in game.view().asks) == (13, False)


def test_a_rent_is_worked_out_and_a_policy_shows_what_it_would_do():
    page = Plain(tables.council())
    assert "Family Home #1 , freehold, with an issue, pays 6" in page.text
    assert "It would replace Backyard Dream Act" in page.text
    assert "If it passes, you collect 2 less a round." in page.text
    assert re.findall(r"</bdi><b>(.+?)</b>", page.html) == ["−2", "−4", "−6", "0", "+4", "0"]
    page.open("sheet=property&id=family_home-1")
    workings = re.findall(r"</span><b>(.+?)</b></li>", page.html)
    assert workings == ["3", "−1", "+1", "+2", "+1", "6"]


def test_a_refused_council_answer_says_why_and_keeps_what_was_typed():
    game = tables.council()
    page = Plain(game).press("Bid and pledge")
    page.press("Seal", **{"ski_chalet-5": "20"}, side="nay", pledge="٤")
    assert "must fit in your 23 in cash" in page.text
    assert 'value="20"' in page.html
    page.press("Seal", **{"rustic_yurt-5": " 0 "}, side="nay", pledge="3").press("Yes, seal 23")
    answer = game.view(0).game.own_answer
    assert (dict(answer.maxima), answer.pledge) == ({"ski_chalet-5": 20, "rustic_yurt-5": 0}, 3)


def test_a_typed_bid():
    game = tables.bid()
    Plain(game).press("Raise", amount="7")
    assert game.view().game.high_bid == (0, 7)


def test_lobbying_takes_a_side_and_an_amount():
    game = tables.lobby()
    page = Plain(game).press("Nay", amount="lots")
    assert "is not a whole number" in page.text
    assert "spent 4 on Nay" in page.press("Nay", amount="4").text


def test_the_builder_makes_every_clause_and_a_counter_offer_starts_from_them():
    game = tables.council()
    page = Plain(game).open(
        "sheet=review&to=1&rent-0=2&give-0=harbor_glimpse-1&give-0=long_lunch&pay-0=3&pay_round-0=6"
        "&share-0=family_home-1&share_percent-0=25&share_rounds-0=2&stake-0=1"
        "&lobby-1=2&lobby_side-1=nay&no_bid-1=ski_chalet-5&truce-1=3&wager-1=4&wager_policy-1=fails"
    )
    assert (
        f"You give {game.people[1].name} Harbor Glimpse #1, Long Lunch and 2 in cash." in page.text
    )
    assert "Write down what is promised" in page.press("Send the offer").text
    page.press("Send the offer", note="Cake")
    clauses = game.view(1).game.offers[0].clauses
    assert set(map(type, clauses)) == set(c.Term.__subclasses__())

    other = Plain(game, 1).press("See ")
    assert "Cake" in other.text
    sentence = other.press("Counter").press("Read it back").text
    assert "You lobby Nay with at least 2 this round. You do not bid on Ski Chalet #5." in sentence
    other.open("sheet=offer&id=1").press("Accept")
    assert len(game.view().game.promises) == 7


@pytest.mark.parametrize(
    ("query", "why"),
    [("", "from 1 to 16 clauses"), ("rent-1=99", "has only 14"), ("pay-0=1.5", "whole number")],
)
def test_an_impossible_draft_says_why_in_the_builder(query, why):
    page = Plain(tables.market()).open(f"sheet=review&to=1&{query}")
    assert why in page.text
    assert "Read it back" in page.names


def test_a_juror_reads_the_promise_and_votes():
    page = Plain(tables.verdict())
    assert "Cake" in page.text
    assert "kept the promise" in page.press("Kept").text


def test_a_new_room_can_be_landlords(client):
    for name in ("home", "new_room"):
        assert b"?game=landlords" in client.get(reverse(name)).content
    form = {"name": "Ada", "pace": "24", "preset": "official", "turn_order": "on"}
    lobby = client.post(reverse("new_room") + "?game=landlords", form, follow=True)
    assert b"Strict turn order" in lobby.content


def test_the_rules_credit_the_original_and_hold_every_card_and_every_linked_rule(client):
    html = client.get(reverse("landlords_rules")).content.decode()
    assert "https://kingston802.itch.io/rent-racket" in html
    assert all(card.name in html for card in [*CARDS.values(), *POLICIES.values()])
    for anchor in [*_RULES.values(), *(tip.anchor for tip in LANDLORDS_GUIDE.tips)]:
        assert f'id="{anchor}"' in html


def test_the_paper_game_has_every_piece(client):
    html = client.get(reverse("landlords_paper")).content.decode()
    assert html.count('class="face ') == len(PROPERTIES) + len(PILE) + len(POLICIES) + 3
    assert html.count(">Family Home<") == 5
    assert (html.count("worth-1"), html.count("worth-5")) == (100, 40)
