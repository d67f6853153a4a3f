"""Mail, through a real SMTP server."""

import pytest
from django.test import Client

from accounts import lifecycle
from notifications import outbox, preferences, trouble
from tests.notifications.helpers import DAY, HOUR, MINUTE, news, send, statuses, turn, work


def part(mail, subtype):
    return mail.get_body([subtype]).get_content()


def unsubscribe_link(mail):
    return mail["List-Unsubscribe"].strip(" <>")


def test_a_mail_says_what_to_decide_and_by_when_in_the_readers_zone(ada, mail_server, settings):
    ada.time_zone = "Asia/Tokyo"
    ada.save()
    send(turn(ada, mail_path="/by-mail/xyz"))
    [mail] = mail_server.messages
    assert (mail["To"], mail["Subject"]) == ("ada@example.org", "Your move · Sunday Club")
    for body in (part(mail, "plain"), part(mail, "html")):
        assert "You’re on Turnip Street: buy for 100?" in body
        assert "Deadline: Wed, Jan 9, 9:00 PM JST" in body
        assert f"{settings.PUBLIC_URL}/by-mail/xyz" in body


def test_typed_words_stay_words(ada, mail_server):
    send(turn(ada, topic_title="Club\r\nBcc: x@example.org " + "é" * 40, line="<img src=x> & co"))
    [mail] = mail_server.messages
    assert mail["Bcc"] is None
    assert "&lt;img src=x&gt; &amp; co" in part(mail, "html")
    assert "<img src=x> & co" in part(mail, "plain")


def test_mail_is_threaded_by_table(ada, mail_server):
    for nudge in (turn(ada), news(ada), turn(ada, topic="t2")):
        send(nudge)
    first, second, other = (mail["References"] for mail in mail_server.messages)
    assert first == second != other
    assert len({mail["Message-ID"] for mail in mail_server.messages}) == 3


def test_one_click_unsubscribes_and_a_scanner_does_not(ada, mail_server):
    send(turn(ada))
    [mail] = mail_server.messages
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    provider = Client(enforce_csrf_checks=True)
    assert provider.get(unsubscribe_link(mail)).status_code == 200
    send(turn(ada))
    answer = provider.post(unsubscribe_link(mail), {"List-Unsubscribe": "One-Click"})
    assert answer.status_code == 200
    send(turn(ada))
    assert statuses("mail") == ["sent", "sent", "unwanted"]


def test_an_unsubscribe_link_that_is_wrong_or_outdated_does_nothing(ada):
    token = preferences.unsubscribe_token(ada)
    for wrong in (token[:-1], "x", "9" * 40 + "-a"):
        assert Client().post(f"/unsubscribe/{wrong}").status_code == 404
    lifecycle.confirm_address(ada, "new@example.org")
    assert Client().post(f"/unsubscribe/{token}").status_code == 404


def test_mail_that_stalled_does_not_flood_in(ada, mail_server, clock, after):
    mail_server.refusal = "451 4.3.0 Try later"
    send(
        turn(ada, key="answered"), turn(ada, key="short", deadline=turn(ada).deadline - DAY + HOUR)
    )
    send(turn(ada, line="Still true"))
    outbox.withdraw(["answered"])
    mail_server.refusal = None
    after(2 * HOUR)
    assert statuses("mail") == ["stale", "expired", "sent"]
    assert ["Still true" in part(mail, "plain") for mail in mail_server.messages] == [True]


@pytest.mark.parametrize("refusal", ["550 5.7.1 Relaying denied", "530 Authentication required"])
def test_a_server_that_is_set_up_wrong_switches_nobody_off(ada, mail_server, refusal):
    mail_server.refusal = refusal
    send(turn(ada))
    assert statuses("mail") == ["retrying"]
    assert not trouble.current(ada).exists()


def test_a_bounce_switches_mail_off_and_says_so_by_push(ada, device, service, mail_server, after):
    mail_server.refusal = "550 5.1.1 No such user"
    send(turn(ada))
    after(30 * MINUTE)
    mail_server.refusal = None
    work()
    assert service.received[-1].message["title"] == "Your email isn’t arriving"
    send(turn(ada))
    after(HOUR)
    assert mail_server.messages == []

    preferences.send_test(ada)
    work()
    assert [mail["Subject"] for mail in mail_server.messages] == ["Knock, knock"]
    assert not trouble.current(ada).exists()


def test_a_dead_server_is_tried_again_and_a_refused_message_is_not(ada, mail_server, after):
    mail_server.stop()
    send(turn(ada))
    assert statuses("mail") == ["retrying"]
    mail_server.start()
    mail_server.reply = "554 5.6.0 Not this one"
    after(MINUTE)
    assert statuses("mail") == ["refused"]


def test_printed_mail_is_readable_and_never_called_sent(ada, settings, capsys):
    settings.EMAIL_BACKEND, settings.EMAIL_IS_PRINTED = "notifications.console.EmailBackend", True
    send(turn(ada, mail_path="/by-mail/" + "x" * 200))
    printed = capsys.readouterr().out
    assert "You’re on Turnip Street" in printed
    assert "/by-mail/" + "x" * 200 in printed
    assert statuses("mail") == ["printed"]
