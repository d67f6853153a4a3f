from datetime import UTC, datetime, time

import pytest

from accounts import lifecycle
from notifications import outbox, preferences, topics
from notifications.models import Delivery
from tests.notifications.helpers import DAY, HOUR, MINUTE, NOON, SECOND, news, send, statuses, turn
from tests.support.people import make_person


def test_a_forgotten_open_tab_delays_a_nudge_and_never_cancels_it(ada, after, mailoutbox):
    outbox.note_looking(ada.pk, "t1")
    send(turn(ada))
    outbox.note_opened(ada.pk, "t1")
    for _ in range(6):
        assert mailoutbox == []
        outbox.note_looking(ada.pk, "t1")
        after(20 * SECOND)
    assert len(mailoutbox) == 1


def test_someone_who_is_looking_and_acts_is_not_nudged(ada, after, mailoutbox):
    outbox.note_looking(ada.pk, "t1")
    send(turn(ada))
    outbox.withdraw([turn(ada).key])
    after(HOUR)
    assert mailoutbox == []


def test_looking_never_takes_more_than_half_of_a_short_clock(ada, after, mailoutbox):
    outbox.note_looking(ada.pk, "t1")
    send(turn(ada, deadline=NOON + MINUTE))
    after(30 * SECOND)
    assert len(mailoutbox) == 1


def test_looking_at_another_table_delays_nothing(ada, mailoutbox):
    outbox.note_looking(ada.pk, "t2")
    send(turn(ada))
    assert len(mailoutbox) == 1


def test_mail_follows_a_push_that_was_not_acted_on(ada, device, service, after, mailoutbox):
    send(turn(ada))
    after(29 * MINUTE)
    assert (len(service.received), len(mailoutbox)) == (1, 0)
    after(MINUTE)
    assert (len(service.received), len(mailoutbox)) == (1, 1)


def test_opening_the_game_spares_the_mail_but_not_the_reminder(ada, device, service, after):
    send(turn(ada, reminders=[NOON + 5 * HOUR]))
    outbox.note_opened(ada.pk, "t1")
    after(5 * HOUR - SECOND)
    after(SECOND)
    after(30 * MINUTE)
    assert statuses("mail") == ["seen", "sent"]
    assert [push.message["title"] for push in service.received] == [
        "Your move · Sunday Club",
        "Reminder: Your move · Sunday Club",
    ]


def test_news_that_was_seen_at_the_table_is_not_sent(ada, after):
    outbox.post([news(ada)])
    outbox.note_opened(ada.pk, "t1")
    after(SECOND)
    assert statuses("mail") == ["seen"]


def test_reminders_missed_in_an_outage_become_one(ada, after, mailoutbox):
    outbox.post([turn(ada, reminders=[NOON + HOUR, NOON + 2 * HOUR])])
    after(3 * HOUR)
    after(HOUR)
    assert len(mailoutbox) == 1


def test_a_reminder_takes_the_place_of_a_nudge_that_is_still_held(ada, clock, after):
    clock.shift(11 * HOUR)
    send(turn(ada, reminders=[NOON + 15 * HOUR]))
    after(4 * HOUR)
    after(5 * HOUR)
    assert statuses("mail") == ["replaced", "sent"]


@pytest.mark.parametrize(
    ("zone", "quiet", "now", "sent"),
    [
        ("UTC", "22:00 08:00", "01-08 21:59", "01-08 21:59"),
        ("UTC", "22:00 08:00", "01-08 22:00", "01-09 08:00"),
        ("UTC", "22:00 08:00", "01-09 03:00", "01-09 08:00"),
        ("UTC", "22:00 08:00", "01-09 08:00", "01-09 08:00"),
        ("UTC", "09:00 17:00", "01-09 10:00", "01-09 17:00"),
        ("UTC", "08:00 08:00", "01-09 03:00", "01-09 03:00"),
        ("Asia/Kolkata", "22:00 08:00", "01-08 18:00", "01-09 02:30"),
        # The nights on which the clocks go forward, and back.
        ("America/New_York", "22:00 08:00", "03-10 04:00", "03-10 12:00"),
        ("America/New_York", "22:00 08:00", "11-03 03:00", "11-03 13:00"),
        ("America/New_York", "22:00 01:30", "11-03 06:15", "11-03 06:30"),
    ],
)
def test_quiet_hours_hold_a_nudge_until_morning(clock, after, zone, quiet, now, sent):
    start, end = map(time.fromisoformat, quiet.split())
    now, sent = (datetime.fromisoformat(f"2030-{t}").replace(tzinfo=UTC) for t in (now, sent))
    clock.move_to(now)
    send(turn(make_person(time_zone=zone, quiet_from=start, quiet_until=end)))
    delivery = Delivery.objects.get()
    assert (delivery.due_at or delivery.finished_at) == sent
    after(sent - now)
    assert statuses("mail") == ["sent"]


@pytest.mark.parametrize(("hours", "status"), [(8, "sent"), (9.5, "sent"), (10, "held")])
def test_quiet_hours_give_way_when_they_would_cost_the_turn(ada, clock, hours, status):
    clock.shift(11 * HOUR)
    send(turn(ada, deadline=NOON + (11 + hours) * HOUR))
    assert statuses("mail") == [status]


def test_mail_that_follows_into_quiet_hours_is_held(ada, device, clock, after):
    clock.shift(9 * HOUR + 45 * MINUTE)
    send(turn(ada))
    after(30 * MINUTE)
    assert (statuses("push"), statuses("mail")) == (["sent"], ["held"])


def test_a_fast_clock_divides_delays_and_ignores_quiet_hours(ada, device, clock, after):
    clock.shift(11 * HOUR)
    send(turn(ada, clock_speed=60))
    after(30 * SECOND)
    assert statuses("push") == statuses("mail") == ["sent"]


def test_channels_are_chosen_by_kind(ada, device):
    preferences.choose(ada, {"push": ["result"], "mail": ["turn"]})
    send(turn(ada), news(ada, key="result"))
    assert (statuses("push"), statuses("mail")) == (["unwanted", "sent"], ["sent", "unwanted"])


def test_muting_silences_one_table_until_it_is_unmuted(ada, after):
    topics.set_muted(ada, "t1", True)
    send(turn(ada), turn(ada, topic="t2"))
    assert statuses("mail") == ["muted", "sent"]
    topics.set_muted(ada, "t1", False)
    after(SECOND)
    assert statuses("mail") == ["sent", "sent"]


def test_someone_barred_meanwhile_is_sent_nothing_more(ada, device, after):
    send(turn(ada))
    lifecycle.bar(ada, NOON + DAY, "Rude")
    after(HOUR)
    assert statuses("mail") == ["barred"]
