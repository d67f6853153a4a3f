"""Workers that die, and workers that race."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from notifications import outbox, planner, sender
from notifications.channels.mail import Mail
from notifications.models import Delivery
from tests.notifications.helpers import MINUTE, SECOND, statuses, turn, work
from tests.support.people import make_person


class Killed(BaseException):
    """No handler catches it and its transaction rolls back, as when a process dies."""


def die(*arguments, **options):
    raise Killed


@pytest.mark.parametrize(
    ("module", "step", "copies"),
    [
        (planner, "_claim", 1),
        (planner, "_save", 1),
        (sender, "lease", 1),
        (sender, "deliver", 1),
        (sender, "_send", 1),
        # The one repeat that cannot be avoided: sent, and not yet recorded.
        (sender, "_finish", 2),
    ],
)
def test_a_worker_killed_before_any_step_loses_nothing(
    ada, after, mailoutbox, monkeypatch, module, step, copies
):
    outbox.post([turn(ada)])
    with monkeypatch.context() as patch:
        patch.setattr(module, step, die)
        with pytest.raises(Killed):
            work()
    after(3 * MINUTE)
    after(3 * MINUTE)
    assert statuses("mail") == ["sent"]
    assert len(mailoutbox) == copies
    assert len({mail.extra_headers["Message-ID"] for mail in mailoutbox}) == 1


def test_a_leased_delivery_is_left_alone_until_the_lease_ends(ada, clock):
    outbox.post([turn(ada)])
    planner.plan_due()
    leased = sender.lease(Mail())
    clock.shift(Mail.lease - SECOND)
    assert sender.lease(Mail()) == []
    clock.shift(SECOND)
    assert sender.lease(Mail()) == leased


def test_a_channel_that_breaks_is_tried_again(ada, after, monkeypatch):
    outbox.post([turn(ada)])
    with monkeypatch.context() as patch:
        patch.setattr(Mail, "send", lambda self, delivery: 1 / 0)
        work()
    assert statuses("mail") == ["retrying"]
    after(MINUTE)
    assert statuses("mail") == ["sent"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("each", [1, 5])
def test_racing_workers_send_each_person_one_mail_outside_any_transaction(clock, monkeypatch, each):
    sent, barrier = [], threading.Barrier(4)

    def send(self, batch):
        sent.append(([one.notice.key for one in batch], connection.in_atomic_block))
        return "sent"

    def worker(_number):
        try:
            barrier.wait()
            planner.plan_due()
            barrier.wait()
            work()
        finally:
            connection.close()

    monkeypatch.setattr(Mail, "send", lambda self, delivery: send(self, [delivery]))
    monkeypatch.setattr(Mail, "send_together", send)
    people = [make_person() for _ in range(30 // each)]
    keys = {person: [f"{person.pk}-{game}" for game in range(each)] for person in people}
    outbox.post(turn(person, key=key) for person in people for key in keys[person])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(worker, range(4)))
    assert sorted(sent) == sorted((theirs, False) for theirs in keys.values())
    assert Delivery.objects.count() == 30


@pytest.mark.django_db(transaction=True)
def test_a_database_restart_between_sending_and_recording_repeats_nothing(
    ada, after, mailoutbox, monkeypatch
):
    restarts = [OperationalError("the database system is shutting down")]

    def restart_once_sent(execute, *query):
        if mailoutbox and restarts:
            raise restarts.pop()
        return execute(*query)

    monkeypatch.setattr(sender.time, "sleep", lambda seconds: None)
    outbox.post([turn(ada)])
    with connection.execute_wrapper(restart_once_sent):
        work()
    after(3 * MINUTE)
    assert (restarts, statuses("mail"), len(mailoutbox)) == ([], ["sent"], 1)
