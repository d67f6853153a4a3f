"""Nobody is struck for a turn that we failed to tell them of."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from games.actions import faults, rebuild
from notifications import planner, sender
from notifications.channels import registry
from notifications.models import Notice, Preferences
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _mail_is_set_up(settings, smtp):
    settings.EMAIL_BACKEND = "notifications.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    settings.EMAIL_IS_PRINTED = False


def work():
    while planner.plan_due():
        pass
    for channel in registry.channels().values():
        while batch := sender.lease(channel):
            sender.deliver(channel, batch)


@pytest.fixture
def wait(later):
    def pass_hours(hours, step=4):
        for _ in range(hours // step):
            work()
            later(hours=step)
        work()

    return pass_hours


def friends(count=2, **room):
    game = Game([make_person() for _ in range(count)], **room)
    cache.clear()  # Redis keeps the real time, so the host would seem to be looking for days.
    return game


def notices(game):
    page = client_for(game.people[1]).get(game.url).text
    return page.partition('data-region="notices"')[2].partition("</div>")[0]


def left(game):
    return game.view().deadline - timezone.now()


@pytest.mark.parametrize("hours_down", [20, 72])
def test_the_clock_waits_for_the_mail_and_then_has_half_its_time(smtp, wait, later, hours_down):
    smtp.stop()
    game = friends()
    wait(hours_down)
    assert game.view().strikes == [0, 0]
    assert f"could not get a nudge out to {game.people[0].name}" in notices(game)
    assert [fault.kind for fault in faults.current()] == ["mail"]
    health = client_for(make_person(is_staff=True)).get("/admin/health/").text
    assert ("Email: 0" in health, "will be tried again" in health) == (False, True)

    smtp.start()
    wait(1, step=1)
    assert game.people[0].email in [letter["To"] for letter in smtp.messages]
    assert (left(game) >= timedelta(hours=12), faults.current()) == (True, [])
    wait(24)
    assert game.view().strikes == [1, 0]
    assert "could not get a nudge out" not in notices(game)
    assert rebuild.matches_log(game.table)


def test_it_waits_too_while_no_worker_sends_anything(smtp, later):
    game = friends()
    later(hours=24)
    assert (game.view().strikes, left(game)) == ([0, 0], timedelta(hours=24))
    planner.plan_due()
    later(hours=24)
    assert game.view().strikes == [0, 0]


@pytest.mark.parametrize("who", ["visited", "moved", "guest", "dead address", "live"])
def test_the_ordinary_clock_runs_for_someone_whom_we_have_not_failed(smtp, wait, later, dice, who):
    smtp.stop()
    game = (
        Game([make_guest(), make_guest()])
        if who == "guest"
        else friends(mode="live" if who == "live" else "days")
    )
    later(seconds=1)
    if who == "visited":
        client_for(game.people[0]).get(game.url)
    elif who == "moved":
        dice((2, 4))
        game.move(0, "roll")
    elif who == "dead address":
        Preferences.objects.create(person=game.people[0], bounced_address=game.people[0].email)
    wait(24)
    assert game.view().strikes[0] >= 1


def test_a_final_call_waits_too(smtp, wait, later):
    game = friends()
    for seat, move in (0, "pause"), (1, "pause"), (0, "ready"):
        game.move(seat, move)
    later(days=14)
    smtp.stop()
    game.move(0, "final_call")
    wait(96, step=12)
    assert (game.table.status, game.view().still_in) == ("final_call", [0, 1])


def test_after_seven_days_of_one_fault_play_goes_on_for_everyone(smtp, wait, dice):
    dice((4, 6), (4, 6))
    smtp.stop()
    game = friends()
    wait(7 * 24, step=12)
    assert game.view().strikes == [0, 0]
    wait(48, step=12)
    assert game.view().strikes == [1, 1]
    assert "clocks are running again" in faults.current()[0].message


def test_moderators_are_told_once(smtp, wait):
    smtp.stop()
    moderator = make_person(is_staff=True)
    friends()
    wait(4)
    for _ in range(2):
        faults.tell_moderators()
    assert "Email: nothing is getting out" in Notice.objects.get(person=moderator).line
