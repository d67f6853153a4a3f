"""An offer or a draft that the game has overtaken says so, and none loses a term."""

import pytest

from tests.landlords import tables as landlords
from tests.pages import scenes
from tests.pages.plain import Plain
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("rent_party", {"give": {"cash": 5}}),
        ("landlords", {"clauses": [{"clause": "give", "by": 1, "rent": 1}]}),
    ],
)
def test_an_offer_that_is_being_read_says_how_it_ended(name, terms):
    game = Game(3, game=name)
    maker = game.people[1].name
    game.move(1, "offer", to=0, **terms)
    page = Plain(game).press("See ")
    game.move(1, "offer", to=0, **terms)
    assert "A newer offer replaced it." in page.reload().text
    assert "Accept" not in page.names
    assert "Accept" in page.press("See ").names
    game.move(1, "withdraw", to=0)
    assert f"{maker} withdrew it." in page.reload().text
    assert 'id="sheet-title"' not in Plain(game, 2).open("sheet=offer&id=2").html

    game.move(1, "offer", to=0, **terms)
    page.open().press("See ")
    game.move(1, "forfeit")
    assert "It lapsed" in page.reload().text
    assert f"{maker} is out of the game" in page.open("sheet=draft&to=1").text


def test_an_empty_offer_does_not_pass_review():
    page = Plain(Game(2)).open("sheet=draft&to=1").press("Review the offer")
    assert "Add a deed, some bucks or a Jail pass" in page.text
    assert "Send the offer" not in page.names


def test_change_it_keeps_the_note_before_and_after_sending():
    page = Plain(Game(2)).open("sheet=draft&to=1").press("Review the offer", give_cash="7")
    page.press("Change it", note="A & b").press("Review the offer").press("Send the offer")
    page.press("Trade").press("See your offer").press("Change it").press("Review the offer")
    assert "7 bucks" in page.text
    assert 'value="A &amp; b"' in page.html


@pytest.mark.parametrize(("price", "is_voided"), [(240, False), (241, True)])
def test_an_offer_that_would_void_a_sealed_bid_says_so_first(dice, price, is_voided):
    game = scenes.sealed_bid(dice)
    game.move(0, "bid", bids={6: 1000})
    game.move(2, "offer", to=0, give={"deeds": [23]}, take={"cash": price})
    page = Plain(game).press("See ")
    assert ("becomes a pass" in page.text) == is_voided
    assert ("becomes a pass" in page.press("Counter").press("Review").text) == is_voided
    assert "becomes a pass" not in Plain(game, 2).open("sheet=offer&id=1").text
    game.move(0, "accept", by=2)
    assert (game.view(0).game.auction.own_bids == {}) == is_voided


def test_a_deal_that_would_change_a_sealed_answer_says_so_first():
    game = landlords.sealed()
    page = Plain(game)
    for rent, is_changed in (11, False), (12, True):
        game.move(1, "offer", to=0, clauses=[{"clause": "give", "by": 0, "rent": rent}])
        assert ("sealed answer changes" in page.open().press("See ").text) == is_changed


def test_a_counter_offer_keeps_every_term():
    game = landlords.council()
    game.rig(hands={1: ["fine_print", "fine_print", "long_lunch"]})
    clauses = [
        {"clause": "give", "by": 0, "cards": ["handy_cousin", "long_lunch"]},
        {"clause": "share", "by": 0, "property": "family_home-1", "rounds": 3, "percent": 33},
        {"clause": "share", "by": 0, "property": "harbor_glimpse-1", "rounds": 1, "percent": 5},
        {"clause": "give", "by": 1, "cards": ["fine_print", "fine_print", "long_lunch"]},
        {"clause": "pay_later", "by": 1, "amount": 2, "round": 5},
        {"clause": "pay_later", "by": 1, "amount": 3, "round": 6},
        {"clause": "word", "by": 1, "stake": 0},
    ]
    game.move(1, "offer", to=0, clauses=clauses, note=landlords.WORDS)
    offered = game.view(0).game.offers[0].clauses
    page = Plain(game).press("See ")
    for name in ("Counter", "Read it back", "Change it", "Read it back", "Send the offer"):
        page.press(name)
    [counter] = game.view(0).game.offers
    assert (counter.by, counter.clauses) == (0, offered)
    assert "mention the gazebo" in Plain(game, 1).press("See ").text


def test_a_contract_tells_two_copies_apart_and_says_when_one_has_changed():
    game = landlords.market()
    game.rig(owners=game.view().game.owners | {"family_home-2": 0})
    page = Plain(game).open("sheet=draft&to=1")
    page.press("Read it back", **{"give-0": ["family_home-1", "family_home-2"]})
    assert f"You give {game.people[1].name} Family Home #1 and Family Home #2." in page.text
    assert "has changed" not in page.text
    game.move(0, "play_action", card="handy_cousin", property="family_home-1")
    assert "Family Home #1 has changed: it paid 6, and now pays 7." in page.reload().text


def _seal_all(game):
    for seat in list(game.view().asks):
        game.move(seat, "seal")


@pytest.mark.parametrize(
    ("field", "warning"),
    [
        ("wager-0", "round 5’s policy"),
        ("lobby-1", "5’s policy"),
        ("truce-0", "means round 5"),
    ],
)
def test_a_draft_about_this_round_is_not_sent_in_the_next_unasked(field, warning):
    game = landlords.council()
    review = Plain(game).open("sheet=draft&to=1").press("Read it back", **{field: "1"})
    assert "Send the offer" in review.names
    _seal_all(game)
    assert warning in review.reload().text
    assert warning in review.press("Change it").text
    assert "Send the offer" not in review.press("Read it back").names
    review.press("Use these terms for round 5").press("Send the offer")
    assert len(game.view(0).game.offers) == 1


def test_a_new_round_leaves_an_undated_draft_alone_and_tells_of_an_open_truce():
    game = landlords.council()
    game.move(1, "offer", to=0, clauses=[{"clause": "truce", "by": 0, "rounds": 1}])
    offer = Plain(game).open("sheet=offer&id=1&round=4")
    draft = Plain(game).open("sheet=draft&to=2&round=4&rent-0=1&pay_round-0=4")
    assert "is over" not in offer.text
    _seal_all(game)
    assert "“This round” now means round 5." in offer.reload().text
    assert "at collection 4" not in draft.reload().text
    assert "Send the offer" in draft.press("Read it back").names


def test_a_property_that_has_gone_keeps_its_row_switched_off():
    game = landlords.market()
    home = min(key for key, owner in game.view().game.owners.items() if owner == 1)
    page = Plain(game).open("sheet=draft&to=1").press("Read it back")
    game.move(1, "offer", to=2, clauses=[{"clause": "give", "by": 1, "properties": [home]}])
    game.move(2, "accept", by=1)
    assert f'value="{home}" disabled' in page.reload().html
    assert f'value="{home}"' not in page.open("sheet=draft&to=1").html


def test_a_sheet_whose_decision_has_ended_says_so(dice):
    game = landlords.council()
    council = Plain(game).open("sheet=council")
    game.move(0, "seal")
    assert "already sealed" in council.reload().text
    _seal_all(game)
    assert "The council has ended." in council.reload().text

    game = scenes.estate(dice)
    estate, pause = Plain(game).open("sheet=estate"), Plain(game).open("sheet=pause")
    for seat in list(game.view().asks):
        game.move(seat, "pass")
    assert "The auction has ended." in estate.reload().text
    game.move(1, "pause")
    assert "A vote has begun" in pause.reload().text
