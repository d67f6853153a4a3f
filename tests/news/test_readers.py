"""The same news reaches a table's page, a nudge and a list of games."""

import pytest
from django.test import Client

from accounts import lifecycle
from games.actions.latest_news import latest_news
from games.actions.nudges.briefing import briefing
from games.models import Seat, Table
from games.models.sql import seats_at
from games.pages.context import EMPTY_REQUEST
from games.pages.renderer import TableRenderer
from notifications.models import Notice
from tests.guards.world import ticket_of
from tests.landlords import tables as landlords
from tests.pages.plain import Plain
from tests.service.test_market_nudges import sent, to
from tests.support.local import LocalGame
from tests.support.tables import Game
from tests.table.bench import PLAIN, TAX, TURNIP

pytestmark = pytest.mark.django_db

BIG_RENT = {"owners": {6: 1, 8: 1, 9: 1}, "houses": {6: 3}, "cash": {0: 2100}}


@pytest.fixture
def game(dice, later):
    """Seat 0 has paid a big rent to seat 1, who took the lead with it and is to roll."""
    game = Game(3)
    game.rig(**BIG_RENT)
    dice(TURNIP)
    game.move(0, "roll")
    game.names = [person.name for person in game.people]
    return game


def latest(game, seat):
    table = game.table
    seats = seats_at(table)
    told = latest_news(table, game.view(), None if seat is None else seats[seat])
    return told.render(lambda number: seats[number].name)


def regions(game, viewer):
    table = game.table
    return TableRenderer(table, seats_at(table)).regions(viewer, EMPTY_REQUEST)


def test_the_log_and_the_caption_are_written_to_each_reader(game):
    payer, owner, _other = game.names
    for viewer, told in [
        (0, f"You paid {owner} 270"),
        (1, f"{payer} paid you 270"),
        (2, f"{payer} paid {owner} 270"),
        (None, f"{payer} paid {owner} 270"),
    ]:
        drawn = regions(game, viewer)
        assert f"<b>{told}" in drawn["log"]
        assert told in drawn["middle"]
    assert f"{payer} paid you 270" in Client().get(ticket_of(game.people[1], game.id)).text


def test_a_screen_reader_hears_the_readers_dice_and_what_is_asked(game):
    payer, owner, _other = game.names
    renderer = TableRenderer(game.table, seats_at(game.table))
    assert renderer.news(0, 1) == [
        "You rolled 6 and landed on Turnip Street.",
        f"You paid {owner} 270 at Turnip Street.",
        f"{owner} took the lead from you.",
    ]
    *told, asked = renderer.news(1, 1)
    assert told == [f"{payer} paid you 270 at Turnip Street.", f"You took the lead from {payer}!"]
    assert "your turn" in asked


def test_the_whole_story_has_every_step_on_request(game):
    page = Plain(game).press("The whole story")
    assert "You rolled 2 and 4." not in page.text
    assert "You rolled 2 and 4. You landed on Turnip Street." in page.press("Show every step").text


def test_a_shared_device_reads_the_third_person(dice, later):
    game = LocalGame(3)
    game.take(0)
    game.rig(**BIG_RENT)
    dice(TURNIP)
    game.move(0, "roll")
    payer, owner, _other = (seat.name for seat in seats_at(game.table))
    assert f"{payer} paid {owner} 270" in regions(game, 0)["log"]
    assert latest(game, 0).startswith(f"{payer} paid {owner} 270")
    assert f"Since you left, {payer}" in Plain(game, 0).open("sheet=since").text


def test_a_stand_in_is_no_news_once_its_player_is_back(game):
    payer, _owner, other = game.names
    game.move(2, "leave_to_stand_in")
    assert latest(game, 0) == f"{other} left the seat to a stand-in."
    game.move(2, "come_back")
    assert "left the seat" not in latest(game, 0)
    assert latest(game, 2).startswith(f"{payer} paid ")


def test_a_turns_mail_has_a_line_of_news_and_the_standings(game, later):
    payer, _owner, other = game.names
    letter = to(sent(later, 10), game.people[1])
    news = f"{payer} paid you 270 at Turnip Street. You took the lead from {payer}!"
    assert f"\n{news} You lead {payer} by 410.\n" in letter.body
    assert f"Net worth\n1. You: 2,240\n2. {payer}: 1,830\n3. {other}: 1,500\n" in letter.body
    assert news in letter.alternatives[0].content
    assert ">1,830</td>" in letter.alternatives[0].content


def test_a_nudge_has_the_news_as_it_stands_when_it_is_sent(game, later):
    payer, _owner, other = game.names
    game.move(2, "offer", to=0, give={"cash": 1000})
    game.move(0, "accept", by=2)
    letter = to(sent(later, 10), game.people[1])
    assert f"You’re second, 590 behind {payer}.\n" in letter.body
    assert "You took the lead" not in letter.body
    assert f"1. {payer}: 2,830\n2. You: 2,240\n3. {other}: 500\n" in letter.body


def test_a_nudge_that_is_yet_to_go_loses_a_name_that_is_erased(game, later):
    payer = game.names[0]
    lifecycle.erase(game.people[0])
    letter = to(sent(later, 10), game.people[1])
    assert "Former player 1: Out" in letter.body
    assert payer not in letter.body.replace(game.table.title, "")


def test_a_nudge_goes_without_its_news_if_the_table_cannot_be_read(game, later):
    Table.objects.update(headlines="{damaged")
    letter = to(sent(later, 10), game.people[1])
    assert "Your move" in letter.subject
    assert "Net worth" not in letter.body


def test_a_nudge_does_not_count_for_someone_who_is_choosing_their_tax(dice):
    game = Game(2, rules={"city_tax_choice": True})
    game.rig(cash={0: 1234})
    dice(TAX)
    game.move(0, "roll")
    notice = Notice.objects.get(person=game.people[0], is_open=True)
    assert "tax" in notice.line
    told = briefing(notice)
    assert "behind" not in told.news
    assert [row.score for row in told.standings] == ["1,500", "Not counted yet"]


def test_the_latest_news_is_the_best_that_the_reader_has_not_seen(game, dice):
    payer, owner, _other = game.names
    Seat.objects.filter(number=2).update(seen_version=game.table.version)
    dice((1, 2))
    game.move(1, "roll")
    game.move(1, "buy")
    assert latest(game, None).startswith(f"{payer} paid {owner} 270 at Turnip Street.")
    assert latest(game, 2).startswith(f"{owner} bought ")


def test_a_look_at_the_table_does_not_bring_back_older_news(game, dice):
    dice((1, 2))
    game.move(1, "roll")
    game.move(1, "buy")
    Seat.objects.filter(number=0).update(seen_version=game.table.version)
    assert latest(game, 0).startswith(f"{game.names[1]} bought ")


def test_it_needs_no_query_and_an_older_game_says_how_things_stand(game, django_assert_num_queries):
    table, public = game.table, game.view()
    seats = seats_at(table)
    with django_assert_num_queries(0):
        latest_news(table, public, seats[0])
    Table.objects.update(headlines="")
    assert latest(game, 0) == f"You’re second, 410 behind {game.names[1]}."


def test_what_is_kept_stays_small_and_holds_no_secret(dice):
    game = Game(2, rules={"sealed_bids": True})
    for _loan in range(10):
        game.rig(owners={1: 0})
        game.move(0, "mortgage", space=1)
        game.move(0, "unmortgage", space=1)
    dice(TURNIP, PLAIN)
    game.move(0, "roll")
    game.move(0, "decline")
    game.move(0, "bid", bids={6: 777})
    game.move(0, "offer", to=1, give={"cash": 555})
    kept = game.table.headlines
    assert 0 < len(kept) < 1000
    assert "777" not in kept
    assert "555" not in kept


def test_a_line_has_the_token_of_whoever_acted():
    game = landlords.crowded()
    home = next(home for home, owner in game.view().game.owners.items() if owner == 2)
    game.rig(hands={0: ["dripping_tap"]}, shields={2: ()})
    game.move(0, "play_issue", card="dripping_tap", property=home)
    line = regions(game, 2)["log"].split("<li>")[1]
    assert "played Dripping Tap on your" in line
    assert "avatar seat-0" in line
