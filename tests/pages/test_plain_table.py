"""Votes, pauses, leaving, watching and the story, with no JavaScript."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.actions import lobby
from games.actions.locking import lock_table
from games.pages import log
from games.table import extensions
from tests.pages import scenes
from tests.pages.plain import Plain
from tests.support.people import client_for, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_from_asking_for_a_pause_to_playing_on():
    game = Game(2)
    day = timezone.localdate() + timedelta(days=3)
    first = Plain(game).press("Menu").press("Ask for a pause")
    first.press("Ask everyone to pause", note=" <b>Camping</b> ", return_on=day.isoformat())
    assert f"Waiting for {game.people[1].name}, until" in first.text
    second = Plain(game, 1)
    assert "<b>Camping</b>" in second.text
    second.press("Agree to pause").press("I’m ready").press("I’m not ready").press("I’m ready")
    assert game.view().pause.return_at.date() == day
    assert f"Waiting for {game.people[0].name} to be ready." in second.text
    assert "Roll the dice" in first.open().press("I’m ready").names


def test_keep_playing_ends_the_vote(dice):
    game = scenes.vote(dice)
    Plain(game).press("Keep playing")
    assert game.view().vote is None


def test_the_final_call_is_confirmed_and_says_until_when(dice, later):
    game = scenes.paused(dice)
    later(days=14, minutes=1)
    page = Plain(game, 1).press("Final call")
    assert game.view().status == "paused"
    page.press("Give the final call")
    assert "Whoever is not ready by" in page.text
    assert game.view().pause.final_call.until.isoformat() in page.html


def test_calling_it_a_day_leads_to_the_final_screen():
    game = Game(2)
    game.rig(cash=[900, 1700])
    Plain(game).press("Menu").press("Call it a day").press("Ask everyone to end the game")
    page = Plain(game, 1).press("Agree to end it")
    winner, loser = (person.name for person in reversed(game.people))
    assert f"{winner} wins! Net worth {winner} Winner 1,700 {loser} 900" in page.text


def test_leaving_is_confirmed():
    game = Game(3)
    page = Plain(game, 1).press("Menu").press("Leave the game")
    assert game.view().still_in == [0, 1, 2]
    page.press("Forfeit and leave")
    assert game.view().still_in == [0, 2]


def test_a_spectator_has_no_move_and_can_stop_watching(dice):
    game, fan = scenes.buy(dice), make_person("Fan")
    lobby.watch(game.id, fan)
    page = Plain(game, person=fan)
    assert "You are watching." in page.text
    assert 'name="play"' not in page.html
    page.press("Menu").press("Stop watching")
    assert page.open().status == 404


def test_strangers_find_no_table_and_the_signed_out_are_sent_to_sign_in():
    game = Game(2)
    assert client_for(make_person()).get(game.url).status_code == 404
    assert Client().get(game.url).url.startswith("/sign-in/?next=")


def test_the_story_is_paged_back_to_the_start():
    game = scenes.crowded()
    for _ in range(log.STORY_PAGE // 2 + 1):
        game.move(2, "mortgage", space=23)
        game.move(2, "unmortgage", space=23)
    page = Plain(game).press("The whole story").press("Show every step")
    assert "Round 1: " not in page.text
    assert "Round 1: " in page.press("Earlier").text
    assert "Round 1: " not in page.press("Later").text


def test_a_missed_turn_shows_as_a_strike(later):
    game = Game(2)
    later(hours=25)
    assert "strike 1 of 2" in Plain(game).text.split("Lately in town")[0]


def test_a_sped_up_table_says_so(settings):
    assert "Demo table" not in Plain(Game(2)).text
    settings.CLOCK_SPEED = 60
    assert "Demo table: clocks run 60 times as fast." in Plain(Game(2)).text


def test_an_outage_that_mattered_is_announced(later):
    game = Game(2)
    start = timezone.now()
    later(hours=23, minutes=50, sweep=False)
    with lock_table(game.id) as locked:
        extensions.credit_outage(locked.engine, start, locked.now)
    assert '<p class="notice">The server was down for 24 hours.' in Plain(game).html


def test_over_days_ending_a_turn_shows_no_countdown(db, dice):
    game = Game(2)
    game.rig(owners={1: 0, 3: 0})
    dice((4, 6))
    game.move(0, "roll")
    assert game.view().asks[0].kind == "end_turn"
    browsers = [client_for(person) for person in game.people]
    assert "it soon ends by itself" in browsers[0].get(game.url).text
    for browser in browsers:
        assert "data-countdown" not in browser.get(game.url).text
