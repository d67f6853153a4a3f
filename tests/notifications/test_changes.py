"""What changes where, when or in which words a nudge goes also reaches those that are open."""

import pytest

from accounts import lifecycle
from games.actions import moderation
from notifications import topics
from notifications.models import Notice
from tests.notifications.helpers import HOUR, MINUTE, NOON, SECOND, news, send, statuses, turn, work
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game

PROFILE = {"name": "Ada", "quiet_from": "22:00", "quiet_until": "08:00"}


@pytest.fixture
def ruling(clock):
    return moderation.Ruling(make_person(is_staff=True), "A mistake")


def test_someone_let_back_in_is_told_and_gets_their_open_nudges(ada, ruling, mailoutbox):
    moderation.suspend(ruling, ada, 600)
    send(turn(ada))
    assert mailoutbox == []
    moderation.unbar(ruling, ada)
    work()
    assert sorted(mail.subject for mail in mailoutbox) == [
        "A moderator let you back in",
        "Your move · Sunday Club",
    ]


def test_open_nudges_go_when_a_suspension_runs_out(ada, after, mailoutbox):
    lifecycle.bar(ada, NOON + HOUR, "Rude")
    send(turn(ada))
    after(HOUR - SECOND)
    assert mailoutbox == []
    after(SECOND)
    assert statuses("mail") == ["sent"]


@pytest.mark.parametrize(
    ("change", "wait"),
    [
        ({"quiet_until": "22:00"}, 0 * HOUR),
        ({"zone": "America/Los_Angeles"}, 0 * HOUR),
        ({"quiet_until": "01:00"}, 2 * HOUR),
    ],
)
def test_held_nudges_follow_new_quiet_hours(ada, device, clock, after, change, wait):
    clock.shift(11 * HOUR)
    send(turn(ada), news(ada, key="result"))
    assert statuses("push") == ["held"] * 2
    client_for(ada).post("/account/", PROFILE | change)
    work()
    assert statuses("push") == ["held" if wait else "sent"] * 2
    after(wait)
    assert (statuses("push"), statuses("mail")) == (["sent"] * 2, ["following"] * 2)
    after(30 * MINUTE)
    assert statuses("mail") == ["sent"] * 2


def test_a_new_address_gets_an_open_decision_once(ada, mailoutbox):
    send(turn(ada), news(ada, key="result"))
    mailoutbox.clear()
    lifecycle.confirm_address(ada, "new@example.org")
    work()
    topics.set_muted(ada, "t1", False)
    work()
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


def test_mail_stops_waiting_for_a_device_that_was_removed(ada, device):
    send(turn(ada))
    client_for(ada).post(f"/nudges/devices/{device.pk}/remove/")
    work()
    assert statuses("mail") == ["sent"]


def test_a_cleared_strike_takes_the_threat_out_of_the_open_nudge(by_hand, later, dice):
    dice((4, 6), (4, 6))
    game = Game([make_guest() for _ in range(2)])
    later(hours=24)
    later(hours=24)
    notice = Notice.objects.get(person=game.people[0], is_open=True, kind="turn")
    assert "forfeit" in notice.line
    moderation.clear_strike(moderation.Ruling(make_person(is_staff=True), "Ill"), game.table, 0)
    notice.refresh_from_db()
    assert (notice.is_open, "forfeit" in notice.line) == (True, False)


def test_a_new_name_reaches_open_nudges_and_rewrites_nothing_else(
    by_hand, django_capture_on_commit_callbacks
):
    game = Game([make_person("Ben"), make_person("offer")])
    game.move(1, "offer", to=0, give={"cash": 7})
    with django_capture_on_commit_callbacks(execute=True):
        client_for(game.people[1]).post("/account/", PROFILE)
    assert Notice.objects.get(kind="offer").title == "Ada made you an offer"
