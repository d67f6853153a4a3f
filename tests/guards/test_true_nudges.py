"""Nudges stay true, and keep working, through outages and changes of account."""

from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts import lifecycle
from games.actions import uptime
from games.actions.locking import lock_table
from games.models import Outage
from notifications import planner
from notifications.channels.wording import clock_time
from notifications.models import Notice
from tests.guards.world import ticket_of
from tests.notifications.helpers import work
from tests.support.local import LocalGame
from tests.support.people import client_for, make_guest, make_person
from tests.support.push import PushService
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(later, settings):
    settings.EMAIL_IS_PRINTED = False
    started = Game(2)
    Notice.objects.filter(kind="lobby").delete()
    later(minutes=5)
    return started


def come_back():
    uptime.beat("web_at")
    uptime.beat("sweep_at")


def test_a_reminder_waits_for_the_time_that_an_outage_took(game, later, time_machine):
    work()
    later(hours=10)
    time_machine.shift(timedelta(hours=10))
    work()  # The workers are back first.
    come_back()
    work()
    assert len(mail.outbox) == 1
    later(hours=8)
    work()
    [_first, reminder] = mail.outbox
    assert clock_time(game.view(0).deadline, game.people[0].zone) in reminder.body
    assert game.view(0).deadline - game.table.started_at == timedelta(hours=34)


def test_a_nudge_that_was_queued_before_an_outage_gives_the_new_deadline(game, time_machine):
    planner.plan_due()
    time_machine.shift(timedelta(hours=3))
    come_back()
    work()
    deadline = game.table.started_at + timedelta(hours=27)
    assert clock_time(deadline, game.people[0].zone) in mail.outbox[0].body


def test_a_lobbys_warning_follows_its_new_end(later, time_machine):
    table = open_lobby(1)
    later(hours=22)
    time_machine.shift(timedelta(hours=1))
    come_back()
    work()
    assert Notice.objects.get(is_open=True).deadline == table.lobby_until + timedelta(hours=1)


def test_an_outage_during_a_local_pause_is_not_given_back_twice(later):
    game = LocalGame(1, cpus=[("", "easy")], rules={"minute_limit": 30})
    seat = game.people.index(game.owner)
    game.move(seat, "pause")
    later(hours=9)
    Outage.objects.create(start=timezone.now() - timedelta(hours=8), end=timezone.now())
    game.move(seat, "ready")
    with lock_table(game.id):
        pass
    assert game.view().ends_at == timezone.now() + timedelta(minutes=30)


def test_someone_with_an_open_offer_hears_that_the_pause_is_over(game):
    game.move(0, "offer", to=1, give={"cash": 1})
    for move in "pause", "ready":
        game.move(0, move)
        game.move(1, move)
    titles = game.people[1].notices.filter(is_open=True).values_list("title", flat=True)
    assert "The pause is over." in titles


def test_an_emailed_link_works_after_a_guest_signs_in():
    game, person = Game([make_guest("Gus"), make_guest("Hal")]), make_person()
    lifecycle.merge(game.people[0], person)
    assert Client().get(ticket_of(person, game.id)).status_code == 200


def test_signing_out_elsewhere_ends_the_link_that_was_sent_but_not_the_next(game):
    sent = ticket_of(game.people[0], game.id)
    lifecycle.sign_out_everywhere(game.people[0])
    links = [sent, ticket_of(game.people[0], game.id)]
    assert [Client().get(link).status_code for link in links] == [410, 200]


def test_signing_out_stops_that_browsers_notifications_alone(tmp_path, settings):
    person = make_person()
    browsers = [client_for(person), client_for(person)]
    with PushService(tmp_path) as service:
        settings.PUSH_HOSTS = [service.host]
        added = [
            browser.post("/nudges/devices/", service.subscribe(settings.VAPID_PUBLIC_KEY)).json()
            for browser in browsers
        ]
    browsers[0].post("/sign-out/")
    assert [device.pk for device in person.devices.all()] == [added[1]["device"]]


def test_the_badge_follows_a_move_at_the_table(site, phone, dice):
    people = [make_person("Ada"), make_person("Ben")]
    here, there = Game(people), Game(people)
    if there.people[0] != here.people[0]:
        dice((4, 6))
        there.move(0, "roll")
    page = phone(here.people[0])
    page.add_init_script("navigator.setAppBadge = async (count) => { window.badge = count; }")
    page.goto(site + here.url)
    page.wait_for_selector("[data-online=true]")
    assert page.evaluate("badge") == 2
    dice((4, 6))
    page.get_by_role("button", name="Roll").click()
    page.wait_for_function("() => window.badge === 1")
