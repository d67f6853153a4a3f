"""Landlords on phones."""

from django.urls import reverse
from playwright.sync_api import expect

from games.table.terms import Mode
from tests.journeys.phones import button, dock, is_over, link, offered, press, version
from tests.landlords import tables
from tests.support.browser import check_page
from tests.support.tables import Game
from tests.support.waiting import until

ANSWERS = ["Put it on", "Buy ", "Sit it out", "End turn"]


def in_step(game, *pages):
    until(lambda: {version(page) for page in pages} == {game.table.version}, what="the phones")


def make_a_deal(game, ada, ben):
    link(ada, "Deals").click()
    ada.get_by_role("dialog").get_by_role("link", name="10 in cash").click()
    ada.get_by_text("You promise to…").click()
    ada.get_by_label("Cash to pay later").first.fill("2")
    ada.get_by_text(" promises to…").click()
    ada.get_by_label("How long the truce lasts").last.select_option(label="for 2 rounds")
    button(ada, "Read it back").click()
    expect(ada.locator(".contract")).to_contain_text("2 at the collection of round 1.")
    button(ada, "Send the offer").click()
    link(ben, "See .* offer").click()
    button(ben, "Accept").click()
    expect(ada.locator(".log")).to_contain_text("It’s a deal.")


def pledge(page):
    link(page, "Make a pledge").click()
    page.get_by_role("radio", name="Yay").check()
    page.get_by_label("Cash to pledge").fill("1")
    button(page, "Seal my answer").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_two_friends_play_over_days_to_the_end(site, phone):
    game = Game(2, game="landlords")
    ada, ben = pages = [phone(person) for person in game.people]
    for page in pages:
        page.goto(site + game.url)
    make_a_deal(game, ada, ben)
    in_step(game, *pages)
    # Hurry the Land Tax along, to the third round.
    deck = sorted(game.table.load_engine().game.policy_deck, key=lambda it: it != "top_land_tax")
    game.rig(policy_deck=[*deck[1:3], deck[0], *deck[3:]])
    while not is_over(ada):
        page = ada if dock(ada).locator("[name=decision]").count() else ben
        labels = offered(page)
        if page is ada and "Make a pledge" in labels and game.view().game.round == 3:
            pledge(page)
        elif "Turn over a property" in labels and game.view().game.round < 3:
            press(page, "Turn over")
        else:
            press(page, next(name for name in ANSWERS if any(name in one for one in labels)))
        in_step(game, *pages)
    end = game.view().game
    assert (end.slots[-1], end.tax_defeats) == ("top_land_tax", 0)
    assert len(end.owners) > 4
    expect(ben.locator(".finale")).to_contain_text(str(max(end.rent)))


def test_a_crowded_council_and_the_rules_are_accessible_at_night(site, phone):
    game = tables.council()
    page = phone(game.people[0], color_scheme="dark")
    for query in ["", "sheet=council", "sheet=draft&to=1"]:
        page.goto(f"{site}{game.url}?{query}")
        check_page(page)
    page.goto(site + reverse("landlords_rules"))
    check_page(page, "landlords-rules")


def test_a_live_auction_and_lobbying_reach_the_other_phone(site, phone):
    game = Game(2, game="landlords", mode=Mode.LIVE)
    game.rig(hands=[[], []], pile=[], rent=[20, 10])
    ada, ben = pages = [phone(person) for person in game.people]
    for page in pages:
        page.goto(site + game.url)
    press(ada, "Turn over")
    press(ada, "Auction it")
    ben.get_by_label("A higher bid").fill("6")
    press(ben, "Raise")
    press(ada, "Bid 7")
    press(ben, "Pass")
    press(ada, "End turn")
    press(ben, "End turn")
    ada.get_by_label("Cash to spend").fill("2")
    press(ada, "Nay")
    expect(ben.locator(".tally")).to_contain_text("Nay 2")
    assert game.view().game.rent == [11, 10]
