"""Where "Since you left" starts, whichever way a player comes back."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from games.actions import presence
from games.rulesets.landlords.sentences.names import copy_name
from games.table.terms import Mode
from tests.guards.world import ticket_of
from tests.orders.helpers import give
from tests.pages.plain import Page, Plain
from tests.support.people import client_for
from tests.support.tables import Game
from tests.table.bench import PLAIN, TURNIP

pytestmark = pytest.mark.django_db

BOUGHT = "Cash −100 Net worth ±0 You bought Turnip Street for 100."


def card(html):
    found = re.search(r'<details class="since".*?</details>', html, re.DOTALL)
    return " ".join(Page(found[0]).words) if found else ""


def visit(game, seat=1, **headers):
    return card(client_for(game.people[seat]).get(game.url, headers=headers).text)


def roll_by_link(game, seat=1):
    path, client = ticket_of(game.people[seat], game.id), Client()
    [roll] = [one for one in Page(client.get(path).text).controls if one.name == "Roll the dice"]
    fields = {one["name"]: one["value"] for one in (*roll.form.inputs, roll.attributes)}
    return client.post(path, fields, follow=True)


@pytest.fixture
def away(dice, later):
    """Seat 1's orders have bought a deed for it, and now its turn waits."""
    game = Game(2)
    Plain(game, 1)
    give(game, 1, build=False, turns_ahead=1)
    presence.note_gone(game.id, game.people[1].pk)
    later(hours=5)
    dice(PLAIN, TURNIP, PLAIN, (1, 3))
    for _turn in range(2):
        game.move(0, "roll")
        later(minutes=3)
    return game


def test_it_is_told_once_on_any_device(away, later):
    assert BOUGHT in visit(away)
    later(hours=1)
    assert "Turnip Street" not in visit(away)


def test_a_quick_return_counts_from_the_last_card_shown():
    game = Game(2, game="landlords")
    home = next(home for home, owner in game.view().game.owners.items() if owner == 1)

    def give(by, **gift):
        game.move(by, "offer", to=1 - by, clauses=[{"clause": "give", "by": by, **gift}])
        game.move(1 - by, "accept", by=by)

    give(0, rent=5)
    for _reload in range(2):
        assert "Cash +5" in visit(game)
    give(1, rent=2, properties=[home])
    told = visit(game)
    assert "Cash −2" in told
    assert f"You give {game.people[0].name} {copy_name(home).render()} and 2 in cash." in told


def test_a_link_tells_it_without_the_orders_and_a_scanner_does_not_use_it_up(away):
    path = ticket_of(away.people[1], away.id)
    for _opening in range(2):
        assert BOUGHT in card(Client().get(path).text)
    sheet = Client().get(f"{path}?sheet=since").text
    assert "bought Turnip Street" in strip_tags(sheet)
    assert "Your order" not in sheet
    assert "played for you" not in sheet
    assert BOUGHT in visit(away)


def test_a_move_by_link_ends_it_there_and_leaves_the_orders_to_be_told_at_the_table(away):
    assert card(roll_by_link(away).text) == ""
    assert BOUGHT in visit(away)
    assert "2 played for you" in visit(away)


def test_a_link_that_told_everything_is_not_repeated_at_the_table(dice, later):
    game = Game(2)
    dice(PLAIN, PLAIN)
    game.move(0, "roll")
    later(minutes=3)
    assert "it cost you nothing" in card(Client().get(ticket_of(game.people[1], game.id)).text)
    roll_by_link(game)
    assert visit(game) == ""


def test_a_move_from_a_notification_or_a_program_erases_nothing(away):
    assert Client().post(ticket_of(away.people[1], away.id) + "tap").status_code == 200
    assert BOUGHT in visit(away)


def test_a_plain_post_from_an_old_page_is_followed_by_what_it_missed(dice, later):
    game = Game(2)
    page = Plain(game, 0)
    game.move(1, "offer", to=0, give={"cash": 5})
    game.move(1, "withdraw", to=0)
    dice(PLAIN)
    assert "withdrew their offer" in card(page.press("Roll the dice").html)


def test_a_page_that_nobody_saw_does_not_use_it_up(away, later):
    client = client_for(away.people[1])
    client.head(away.url)
    visit(away, **{"Sec-Purpose": "prefetch;prerender"})
    later(hours=1)
    assert BOUGHT in visit(away)
    assert client.post(away.url + "seen", {"until": away.table.version}).status_code == 204
    later(hours=1)
    assert BOUGHT in visit(away)


@pytest.mark.parametrize(("skipped", "is_told"), [(0, False), (1, True)])
def test_moves_that_were_watched_without_a_gap_are_not_told(dice, later, skipped, is_told):
    game = Game(2)
    client, after = Plain(game, 1).client, game.table.version
    dice(TURNIP)
    game.move(0, "roll")
    game.move(0, "buy")
    seen = {"after": after + skipped, "until": game.table.version}
    client_for(game.people[1]).post(game.url + "seen", seen)
    later(hours=1)
    assert bool(card(client.get(game.url).text)) == is_told


@pytest.mark.parametrize("form", [{}, {"until": "x"}, {"until": 99}, {"after": 10**30, "until": 1}])
def test_a_report_of_moves_that_do_not_exist_is_refused(form):
    game = Game(2)
    assert client_for(game.people[0]).post(game.url + "seen", form).status_code == 400


def test_each_strike_says_what_the_next_costs_and_the_end_is_told(dice, later):
    game = Game(2)
    told = []
    for _turn in range(2):
        dice(PLAIN, PLAIN)
        later(hours=40)
        told.append(visit(game, 0))
        if not game.view().winners:
            game.move(1, "roll")
            later(minutes=3)
    assert "strike 1 of 2" in told[0]
    assert "Miss your next turn and you forfeit the game." in told[0]
    assert "strike 1 of 2" not in told[1]
    assert "You missed too many turns in a row. You left the party." in told[1]


def test_a_live_table_has_a_card_only_once_something_was_played_for_you(dice, later):
    game = Game(2, mode=Mode.LIVE)
    dice(PLAIN, PLAIN)
    game.move(0, "roll")
    game.move(0, "end_turn")
    assert visit(game) == ""
    later(seconds=91)
    assert "Miss 2 more turns and you forfeit the game." in visit(game)


def test_landlords_tells_of_a_deal_by_link_too():
    game = Game(2, game="landlords")
    game.rig(hands=[[], []])
    game.move(0, "offer", to=1, clauses=[{"clause": "give", "by": 0, "rent": 3}])
    game.move(1, "accept", by=0)
    for seat in [seat for seat, ask in game.view().asks.items() if ask.kind == "draw"]:
        game.move(seat, "end_turn")
    by_link = card(Client().get(ticket_of(game.people[1], game.id)).text)
    for told in by_link, visit(game):
        assert "Cash +3 It’s a deal." in told


def test_all_that_was_played_is_listed(dice, later):
    game = Game(2, rules={"round_limit": 40})
    dice(*[(1, 2)] * 200)
    for _visit in range(4):
        give(game, 0, turns_ahead=10, buy="never")
        give(game, 1, turns_ahead=10, buy="never")
        later(hours=1)
    page = Plain(game, 1)
    count = int(re.search(r"(\d+) played for you", page.text)[1])
    assert count > 30
    assert page.press(f"{count} played for you").html.count("Your order:") == count


@pytest.mark.parametrize("answered", [False, True])
def test_every_link_on_an_emailed_page_leads_somewhere(away, answered):
    client, path = Client(), ticket_of(away.people[1], away.id)
    if answered:
        path = roll_by_link(away).redirect_chain[-1][0]
        assert "Done. We will tell you" in client.get(path).text
    links = {one.attributes.get("href") for one in Page(client.get(path).text).controls}
    kinds = {re.sub(r"\d+", "", link): link for link in links if link and link[0] != "#"}
    assert len(kinds) > 3
    for link in kinds.values():
        address = path + link if link.startswith("?") else link
        assert client.get(address, follow=True).status_code == 200, link
    assert "bought Turnip Street" in strip_tags(client.get(f"{path}?sheet=story").text)


def test_the_page_after_a_move_lasts_an_hour_and_then_leads_to_the_table(away, later):
    client, path = Client(), roll_by_link(away).redirect_chain[-1][0]
    assert client.get(re.sub(r"/\d+/$", "/2/", path)).status_code == 410
    later(minutes=61)
    assert client.get(path).status_code == 410
    assert client.get(f"{path}?sheet=story").url == f"{away.url}?sheet=story"
