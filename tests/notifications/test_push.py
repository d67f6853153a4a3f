import pytest
from django.utils.http import http_date

from notifications import outbox, trouble
from notifications.models import Delivery, Device
from tests.notifications.helpers import HOUR, MINUTE, NOON, SECOND, news, send, statuses, turn, work
from tests.support.people import make_person


def test_a_push_is_signed_encrypted_and_says_what_to_decide(ada, device, service, settings):
    ada.time_zone = "Europe/Berlin"
    ada.save()
    send(turn(ada, action=outbox.Action("Roll", "/roll/abc"), mail_path="/by-mail/xyz"))
    [push] = service.received
    shown = {
        "title": "Your move · Sunday Club",
        "body": "You’re on Turnip Street: buy for 100?\nDeadline: Wed, Jan 9, 1:00 PM CET",
        "tag": push.headers["Topic"],
    }
    assert push.message == shown | {
        "web_push": 8030,
        "app_badge": 1,
        "notification": shown | {"navigate": f"{settings.PUBLIC_URL}/tables/t1/", "app_badge": "1"},
        "path": "/tables/t1/",
        "action": {"label": "Roll", "path": "/roll/abc"},
        "waiting": 1,
    }
    assert (push.headers["TTL"], push.headers["Urgency"]) == ("86400", "high")
    assert 0 < push.claims["exp"] - NOON.timestamp() <= 24 * 3600


def test_the_news_follows_the_decision_and_is_the_first_to_be_cut(
    ada, device, service, latest_news
):
    for words in "Ben paid you 600. You lead Ben by 40.", "Long news. " * 99:
        latest_news[turn(ada).topic] = words
        send(turn(ada))
    short, cut = (push.message["body"].split("\n") for push in service.received)
    assert short[1] == "Ben paid you 600. You lead Ben by 40."
    assert (cut[0], cut[1][-1], cut[2]) == (short[0], "…", short[2])


def test_pushes_replace_each_other_by_table_and_count_waiting_tables(ada, device, service):
    for nudge in (turn(ada), turn(ada, key="bid"), turn(ada, topic="t2"), news(ada, topic="t3")):
        send(nudge)
    tags = [push.message["tag"] for push in service.received]
    assert [tags.index(tag) for tag in tags] == [0, 0, 2, 3]
    assert [push.message["waiting"] for push in service.received] == [1, 1, 2, 2]


def test_the_token_is_kept_for_hours_and_renewed_in_time(ada, device, service, clock):
    for wait in (SECOND, HOUR, 24 * HOUR):
        clock.shift(wait)
        send(turn(ada))
    first, second, third = (push.headers["Authorization"] for push in service.received)
    assert first == second != third


def test_the_longest_words_fit(ada, device):
    send(
        turn(ada, title="🎲" * 999, topic_title="🎲" * 999, line="🎲" * 9999, path="/" + "p" * 400)
    )
    assert statuses("push") == ["sent"]


def test_a_retry_goes_only_to_the_device_that_missed_it(ada, device, add_device, service, after):
    tablet = add_device(ada)
    service.answers[tablet.endpoint] = [(503, {})]
    send(turn(ada))
    after(MINUTE)
    after(MINUTE)
    assert [service.url + push.path for push in service.received] == [
        device.endpoint,
        tablet.endpoint,
    ]
    assert statuses("mail") == ["following"]


def test_retries_back_off(ada, device, service, clock):
    service.answers[device.endpoint] = [(500, {})] * 9
    send(turn(ada))
    waits, last = [], NOON
    for _ in range(9):
        due_at = Delivery.objects.get(channel="push").due_at
        waits.append((due_at - last).total_seconds())
        clock.move_to(last := due_at)
        work()
    assert waits == [10, 20, 40, 80, 160, 320, 640, 900, 900]
    assert statuses("push") == ["sent"]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), (http_date(NOON.timestamp() + 300), 300), ("soon", 10), ("-5", 10)],
)
def test_retry_after_is_obeyed(ada, device, service, header, seconds):
    service.answers[device.endpoint] = [(429, {"Retry-After": header})]
    send(turn(ada))
    assert Delivery.objects.get(channel="push").due_at == NOON + seconds * SECOND


@pytest.mark.parametrize("code", [404, 410])
def test_a_dead_device_is_dropped_and_its_owner_told(ada, device, service, mailoutbox, code):
    service.answers[device.endpoint] = [(code, {})]
    send(turn(ada))
    work()
    assert not Device.objects.exists()
    assert [mail.subject for mail in mailoutbox] == [
        "Your move · Sunday Club",
        "A device has gone quiet",
    ]
    assert "Chrome on Android" in trouble.current(ada).get().line


@pytest.mark.parametrize(
    ("code", "status"), [(401, "retrying"), (403, "retrying"), (406, "retrying"), (400, "refused")]
)
def test_other_refusals_keep_the_device_and_let_mail_stand_in(ada, device, service, code, status):
    service.answers[device.endpoint] = [(code, {})]
    send(turn(ada))
    assert (statuses("push"), statuses("mail")) == ([status], ["sent"])
    assert Device.objects.exists()


def test_a_redirect_is_not_followed(ada, device, service):
    service.answers[device.endpoint] = [(307, {"Location": service.url + "/elsewhere"})]
    send(turn(ada))
    assert (len(service.requests), statuses("push")) == (1, ["refused"])


def test_a_failure_keeps_the_endpoint_out_of_the_log(ada, device, monkeypatch, caplog):
    monkeypatch.delenv("REQUESTS_CA_BUNDLE")
    send(turn(ada))
    assert "SSLError" in caplog.text
    assert device.endpoint.rpartition("/")[2] not in caplog.text


def test_a_new_server_key_voids_old_devices(ada, device, service, settings):
    settings.VAPID_PUBLIC_KEY = "another"
    send(turn(ada))
    assert (service.requests, statuses("mail")) == ([], ["sent"])


def test_a_new_device_gets_open_decisions_but_no_old_news(ada, device, add_device, service):
    send(turn(ada), news(ada, key="result"))
    service.received.clear()
    tablet = add_device(ada)
    work()
    assert [(service.url + push.path, push.message["title"]) for push in service.received] == [
        (tablet.endpoint, "Your move · Sunday Club")
    ]


def test_a_device_that_changed_hands_gets_nothing_of_its_last_owner(ada, device, service, after):
    service.answers[device.endpoint] = [(503, {})]
    send(turn(ada))
    Device.objects.update(person=make_person("Bo"))
    after(MINUTE)
    assert service.received == []
    assert Device.objects.exists()
