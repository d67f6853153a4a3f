import pytest
from django.db import transaction

from notifications import history, outbox, planner, reachability, staff, topics
from notifications.models import Notice, Preferences
from tests.notifications.helpers import DAY, HOUR, MINUTE, NOON, news, send, statuses, turn, work
from tests.support.people import make_guest, make_person


@pytest.mark.parametrize(("count", "queries"), [(0, 0), (1, 2), (120, 2)])
def test_posting_costs_two_queries_at_most(ada, django_assert_max_num_queries, count, queries):
    with django_assert_max_num_queries(queries):
        outbox.post([turn(ada, key=f"k{n}") for n in range(count)], withdrawing=["old"] * count)


def test_a_move_that_is_rolled_back_nudges_nobody(ada, mailoutbox):
    with transaction.atomic():
        outbox.post([turn(ada)])
        transaction.set_rollback(True)
    work()
    assert mailoutbox == []


def test_posting_replaces_the_last_notice_with_that_key(ada, mailoutbox):
    outbox.post([turn(ada, line="Roll.")])
    planner.plan_due()
    send(turn(ada, line="Buy?"))
    assert statuses("mail") == ["stale", "sent"]
    assert ["Buy?" in mail.body for mail in mailoutbox] == [True]


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda key: outbox.withdraw([key]),
        lambda key: outbox.post([], withdrawing=[key]),
        lambda key: outbox.withdraw_topic("t1"),
    ],
)
def test_withdrawing_cancels_that_notice_and_no_other(ada, mailoutbox, withdraw):
    outbox.post([turn(ada), turn(ada, topic="t2", topic_title="Other")])
    withdraw(turn(ada).key)
    work()
    assert [mail.subject for mail in mailoutbox] == ["Your move · Other"]


def test_one_broken_notice_stops_no_other(ada, mailoutbox):
    outbox.post([turn(ada), turn(ada, topic="t2")])
    Notice.objects.filter(topic="t1").update(reminders=["soon"])
    work()
    assert len(mailoutbox) == 1


def test_backlog_says_what_is_due_and_how_late(ada, clock):
    outbox.post([turn(ada)])
    planner.plan_due()
    outbox.post([turn(ada, topic="t2")])
    clock.shift(MINUTE)
    assert outbox.backlog() == {
        "unplanned": (1, 60),
        "mail": (1, 60),
        "push": (0, 0),
        "chat": (0, 0),
    }


def test_pruning_keeps_what_is_recent_or_still_true(ada, clock):
    send(turn(ada, key="old"), news(ada, key="long", expires_at=turn(ada).deadline + 40 * DAY))
    clock.shift(30 * DAY + HOUR)
    send(turn(ada, key="new"))
    history.prune()
    assert {notice.key for notice in Notice.objects.all()} == {"long", "new"}


def test_forgetting_a_topic_leaves_nothing_of_it(ada):
    send(turn(ada))
    topics.set_muted(ada, "t1", True)
    topics.forget("t1")
    assert not Notice.objects.exists()
    assert not topics.is_muted(ada, "t1")


def test_who_cannot_be_nudged(ada, add_device, settings, django_assert_num_queries):
    guest, with_phone = make_guest(), make_guest()
    bounced, unsubscribed = make_person(), make_person()
    add_device(with_phone)
    Preferences.objects.create(person=bounced, bounced_address=bounced.email)
    Preferences.objects.create(person=unsubscribed, unwanted_kinds={"mail": ["turn"]})
    everyone = [ada, guest, with_phone, bounced, unsubscribed]
    with django_assert_num_queries(1):
        assert reachability.unreachable(everyone) == {guest.pk, bounced.pk, unsubscribed.pk}
    settings.EMAIL_IS_PRINTED = True
    assert reachability.unreachable([ada, with_phone]) == {ada.pk}


def test_moderators_are_told_by_mail_alone(ada, add_device, service, mailoutbox):
    add_device(make_person("Mo", "mo@example.org", is_staff=True))
    staff.tell_moderators("A report", "Someone was rude.", "/admin/")
    work()
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [(["mo@example.org"], "A report")]
    assert service.received == []


def test_a_moved_deadline_nudges_nobody_afresh_and_moves_the_reminder(ada, after, mailoutbox):
    send(turn(ada, reminders=[NOON + HOUR]))
    outbox.postpone(turn(ada).key, NOON + DAY + HOUR, [NOON + 2 * HOUR])
    after(HOUR)
    assert len(mailoutbox) == 1
    after(HOUR)
    assert "Deadline: Wed, Jan 9, 1:00 PM UTC" in mailoutbox[1].body


def test_a_reminder_that_was_given_is_not_repeated_after_an_outage(ada, clock, after, mailoutbox):
    send(turn(ada, reminders=[NOON + HOUR]))
    after(HOUR)
    clock.shift(2 * HOUR)
    outbox.postpone(turn(ada).key, NOON + DAY + HOUR, [NOON + 2 * HOUR])
    after(HOUR)
    assert len(mailoutbox) == 2


def test_a_nudge_that_expired_in_an_outage_goes_once_the_time_is_given_back(ada, after):
    outbox.post([turn(ada, deadline=NOON + HOUR)])
    after(2 * HOUR)
    assert statuses("mail") == ["expired"]
    outbox.postpone(turn(ada).key, NOON + 3 * HOUR, [])
    work()
    assert statuses("mail") == ["sent"]


def test_renaming_takes_out_the_whole_name_and_no_part_of_a_word(ada):
    send(turn(ada, title="Al made you an offer", line="Always check Al’s deeds."))
    outbox.rename("Al", {"t1": r"Someone \1"})
    assert Notice.objects.values_list("title", "line").get() == (
        r"Someone \1 made you an offer",
        r"Always check Someone \1’s deeds.",
    )
