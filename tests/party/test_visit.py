"""A visit to a game of Party, with no JavaScript."""

import re
from html import unescape

import pytest

from games.actions import history
from games.models import Seat
from games.rulesets.rent_party.orders.sheet import Orders
from games.table.terms import Mode
from tests.guards.world import ticket_of
from tests.pages import scenes, tour
from tests.pages.plain import Plain
from tests.rules.test_links import links
from tests.support.local import LocalGame
from tests.support.people import client_for, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db

OLD_MARKET, SCHOOL_HILL = 6, 11


def small_market(seats=2, **room):
    """Seat 0 holds Turnip Street, 100 of Old Market's 320, and has 200 in cash."""
    game = Game(seats, preset="party", **room)
    owners = dict.fromkeys(range(40)) | {6: 0, 8: 1, 37: 0, 39: 0}
    game.rig(on_sale=(OLD_MARKET, SCHOOL_HILL), owners=owners, cash={0: 200})
    return game


def answer(game, seat=0, **fields):
    decision = {"read": "market", "decision": game.view(seat).decision}
    return decision | {name.replace("_", "-"): value for name, value in fields.items()}


def words(response):
    return " ".join(unescape(re.sub("<[^>]+>", "", response.text)).split())


def orders_of(game, seat) -> Orders:
    return Seat.objects.get(table=game.id, number=seat).orders_state.orders


def test_the_market_is_on_the_page_with_nothing_filled_in():
    page = Plain(scenes.party())
    for said in ["Old Market from 320", "You can win only one", "Little to gain", "Next time:"]:
        assert said in page.text
    assert re.findall(r'name="bid-\d+" value="(.*?)"', page.html) == ["", ""]
    standings = re.findall(r'id="score-\d">([\d,]+)<', page.html)
    standings = [worth.replace(",", "") for worth in standings]
    assert [int(worth) for worth in standings] == sorted(map(int, standings), reverse=True)
    assert len(standings) == 6
    assert "−120 Cash on the tab" in page.text


@pytest.mark.parametrize("preview", ["part", "page"])
@pytest.mark.parametrize(
    ("price", "said"),
    [
        ("480", "you pay 330 for the deeds that you lack. Your tab grows by 143. Until it is paid"),
        ("480", "can bid less at markets. If you are outbid, you get at least 150"),
        ("319", "A price for Old Market is at least 320."),
        ("lots", "is not a whole number"),
        ("", "If it sells, you get at least 100"),
    ],
)
def test_a_price_is_quoted_without_being_sealed(preview, price, said):
    game = small_market()
    form = answer(game, bid_6=price, preview=preview)
    assert said in words(client_for(game.people[0]).post(game.url, form))
    assert game.view(0).game.market.own_prices is None


def test_sealed_prices_are_shown_to_their_player_alone():
    game = small_market(3)
    page = Plain(game).post(answer(game, bid_6="347", bid_11=""))
    assert "Old Market 347 School Hill No bid" in page.text
    assert f"Still to answer: {game.people[1].name} and {game.people[2].name}" in page.text
    for sheet in "", "sheet=lots", "sheet=prices", "sheet=story":
        assert not re.search(r"\b347\b", Plain(game, 1).open(sheet).text)


def test_a_refused_price_keeps_the_form_and_changes_no_order():
    game = small_market()
    page = Plain(game).post(answer(game, bid_6="340", bid_11="9", order_reserve="600"))
    assert 'id="bid-11_error" role="alert">A price for School Hill is at least 440' in page.html
    assert 'name="bid-6" value="340"' in page.html
    assert 'value="600" checked' in page.html
    assert orders_of(game, 0).reserve != 600


def test_the_last_to_answer_still_chooses_where_to_build(later):
    game = small_market()
    game.rig(cash={0: 600})
    game.move(1, "pass")
    form = answer(game, bid_6="320", order_build_first="Old Market", order_reserve="300")
    assert "You won Old Market!" in Plain(game).post(form).text
    later(minutes=2)
    built = [fact for move in seen(game) for fact in move if type(fact).__name__ == "Built"]
    assert built[0].seat == 0
    assert built[0].space in (6, 8, 9)
    assert (orders_of(game, 0).reserve, orders_of(game, 0).keep) == (300, 300)


def seen(game):
    table = game.table
    return [entry.facts for _number, entry in history.entries(table, 0, table.version)]


def test_choices_outlast_the_question_about_a_wild_price():
    game = small_market()
    page = Plain(game).post(answer(game, bid_6="900", order_build_first="The Heights"))
    assert "That is 900 for Old Market" in page.text
    page.press("Yes, seal 900")
    assert game.view(0).game.market.own_prices == {OLD_MARKET: 900}
    assert orders_of(game, 0).build_first == "The Heights"


def test_orders_are_left_as_they_were_unless_changed_and_can_be_changed_later():
    game = small_market()
    before = orders_of(game, 0)
    page = Plain(game).post(answer(game, order_build_first="", order_reserve="") | {"pass": "1"})
    assert ("You passed." in page.text, orders_of(game, 0)) == (True, before)
    page.post({"read": "orders", "order-build-first": "The Heights"})
    assert "Building on The Heights first" in page.text
    assert page.post({"read": "orders", "order-build-first": "Mars"}).status == 400


def test_a_price_that_a_trade_has_made_a_pass_is_said_to_be_one():
    game = small_market(3)
    game.rig(cash={0: 600})
    game.move(0, "bid", bids={SCHOOL_HILL: 1400})
    game.move(0, "offer", to=1, give={"cash": 500}, take={})
    game.move(1, "accept", by=0, offer=1)
    assert "your answer is now a pass" in Plain(game).text


def test_a_player_who_can_pay_for_neither_lot_is_told_so_and_can_pass():
    game = small_market()
    game.rig(cash={0: 0}, tabs={0: 950})
    page = Plain(game)
    assert "Nothing is within your reach" in page.text
    assert "take your tab to 1,192, past the limit of 1,000. Raise 192 to bid." in page.text
    assert "If it sells, you get at least 100" in page.text
    assert "Nothing is built until your tab of 950 is paid off." in page.text
    assert "Seal my prices" not in page.names
    assert "You passed." in page.press("Pass").text


def test_raising_the_sum_named_brings_a_lot_within_reach():
    game = small_market()
    game.rig(cash={0: 0}, tabs={0: 950})
    assert "Mortgage or sell" in Plain(game).text
    game.move(0, "mortgage", space=39)
    assert "Seal my prices" in Plain(game).names
    game.rig(tabs={0: 950}, owners={37: 1})
    page = Plain(game)
    assert ("Mortgage or sell" in page.text, "Trade for cash" in page.text) == (False, True)


def test_the_advice_gives_its_reason_and_names_a_holder_who_can_pay_more():
    game = small_market(4)
    game.rig(cash={0: 900, 1: 900}, owners={11: 1})
    text = Plain(game).text
    assert re.search(r"up to 3 a street, expect about \d+.*\d+ to \d+ is sensible", text)
    assert text.count(f"{game.people[1].name} holds part of it, and can afford a higher") == 1


def test_a_wild_price_is_asked_about_where_there_is_little_to_gain():
    game = small_market()
    game.rig(round=13)
    assert "where you have little to gain" in Plain(game).post(answer(game, bid_6="900")).text


def test_a_quote_says_which_of_two_lots_would_be_won_and_why_a_bill_is_rounded():
    game = small_market()
    form = answer(game, bid_6="330", bid_11="451", preview="part")
    said = words(client_for(game.people[0]).post(game.url, form))
    assert "you pay 450, as each deed’s share is rounded down." in said
    assert "If both of your prices win, you get School Hill." in said


def test_a_set_that_was_lost_is_no_longer_built_on_first():
    game = small_market()
    game.rig(cash={1: 600}, owners={1: 1, 3: 1})
    page = Plain(game, 1).post(answer(game, 1, bid_6="320", order_build_first="Old Market"))
    assert "Building on Old Market first if you win it" in page.text
    game.move(0, "bid", bids={OLD_MARKET: 330})
    page = Plain(game, 1).open("sheet=meanwhile")
    assert "Building where it pays" in page.text
    assert re.findall(r'name="order-build-first" value="(.*?)"', page.html) == ["", "Lumber End"]


def test_a_missed_market_is_warned_of_above_the_lots_and_has_no_tip_about_turns(later):
    game = small_market()
    game.move(1, "pass")
    later(hours=24, minutes=1)
    while not game.view().game.market:
        later(minutes=6)
    text = Plain(game).text
    assert text.count("Miss this market") == 1
    assert "See the sets Strike 1 of 2. Miss this market" in text
    assert "strikes" not in links(game)[1] + links(game, 1)[1]


def test_a_swap_that_completes_a_set_is_offered():
    game = small_market()
    game.rig(owners={1: 0, 3: 1, 39: 1})
    assert "A swap would complete" in Plain(game).text


def test_the_reveal_waits_for_a_player_until_they_answer_the_next_market(later):
    game = small_market()
    game.move(0, "bid", bids={OLD_MARKET: 330})
    game.move(1, "bid", bids={OLD_MARKET: 370})
    while not game.view().game.market:
        later(minutes=6)
    page = Plain(game)
    assert "You missed Old Market by 40." in page.text
    assert "data-fresh" in page.html
    assert "The envelopes, please!" not in page.post(answer(game) | {"pass": "1"}).text
    assert "You missed Old Market by 40." in page.open("sheet=prices").text


def test_an_emailed_link_quotes_and_answers_a_market_and_shows_no_order(client):
    game = small_market()
    game.move(1, "bid", bids={OLD_MARKET: 331})
    link = tour.ticket(game)
    page = words(client.get(link))
    assert ("Cash to keep As before" in page, "331" in page) == (True, False)
    assert "you pay 220" in words(client.post(link, answer(game, bid_6="320", preview="part")))
    form = answer(game, bid_6="340", order_build_first="Old Market")
    page = words(client.post(link, form, follow=True))
    assert "You won Old Market!" in page
    assert "Done. The envelopes are open, and the rounds are playing. We will tell you" in page
    assert orders_of(game, 0).build_first == "Old Market"


def test_an_early_answer_by_link_is_said_to_be_sealed(client):
    game = small_market()
    link = ticket_of(game.people[0], game.id)
    page = words(client.post(link, answer(game, bid_6="340"), follow=True))
    assert "Done. Your answer is sealed. The envelopes open when the others" in page


def test_the_reveal_tells_its_reader_why_their_higher_price_lost():
    game = small_market()
    game.move(0, "bid", bids={OLD_MARKET: 330})
    game.move(1, "bid", bids={OLD_MARKET: 340, SCHOOL_HILL: 600})
    assert "You bid 340 for Old Market, but won the other lot" in Plain(game, 1).text
    assert f"{game.people[1].name} bid 340 for Old Market, but won the other" in Plain(game).text


def test_a_market_with_no_bid_has_no_envelopes_and_routine_auctions_are_folded(dice, later):
    game = small_market()
    game.rig(tabs={0: 900, 1: 900}, cash={0: 0, 1: 0})
    dice(*[(1, 2)] * 40)
    game.move(0, "pass")
    game.move(1, "pass")
    page = Plain(game)
    assert "Nobody bid for Old Market and School Hill." in page.text
    assert "data-beat" not in page.html
    later(minutes=10)
    lately = Plain(game).text.partition("Lately in town")[2]
    assert "Nobody bid, so the bank kept" in lately
    assert not re.search("sealed an answer|envelopes were opened", lately)


def test_a_live_market_has_a_clock_and_no_orders():
    page = Plain(small_market(mode=Mode.LIVE))
    assert 'data-span="45.0"' in page.html
    assert "Cash to keep" not in page.text


def test_a_spectator_sees_the_lots_and_can_name_no_price():
    game = small_market()
    watcher = make_person("Wanda")
    game.table.watchers.create(person=watcher)
    page = Plain(game, person=watcher)
    assert "Market day Old Market School Hill" in page.text
    assert "Seal my prices" not in page.names
    assert "On sale now" in page.open("sheet=lots").text


def test_one_device_is_handed_round_and_the_envelopes_are_opened_for_all():
    game = LocalGame(2, preset="party")
    game.rig(on_sale=(OLD_MARKET, SCHOOL_HILL), owners=dict.fromkeys(range(40)))
    page = Plain(game, person=game.owner).press("I’m").press("Seal my prices", bid_6="347")
    assert "This answer is sealed" in page.text
    assert not re.search(r"\b347\b", page.text + page.press("I’m").text)
    page.press("Seal my prices", bid_6="333")
    assert re.search(r"The envelopes, please!.*333.*347.*wins it", page.text)
