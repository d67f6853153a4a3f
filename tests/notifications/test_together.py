"""Mails that fall due together for one person go as one, through a real SMTP server."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.support import audit
from benchmarks.support.mailbox import Arrival
from notifications import failures, outbox, planner, preferences, sender, topics
from notifications.channels import mail_messages
from notifications.channels.mail import Mail
from notifications.models import Kind
from tests.notifications.helpers import HOUR, MINUTE, news, send, statuses, turn, work
from tests.notifications.test_workers import Killed, die
from tests.support.people import make_person
from tests.support.smtp import text_of


def game(person, name, hours=24, **changes):
    fields = {"topic": name, "topic_title": f"Game {name}", "mail_path": f"/go/{name}/"}
    return turn(person, deadline=timezone.now() + hours * HOUR, **fields | changes)


def html_of(mail):
    return mail.get_body(["html"]).get_content()


def games_in(mail):
    """By their links, which both of its parts must have, in the same order."""
    in_text, in_html = (re.findall(r"/go/(\w+)/", body) for body in (text_of(mail), html_of(mail)))
    assert in_text == in_html
    return in_text


def test_a_nights_nudges_come_as_one_mail_with_the_most_urgent_first(
    ada, after, mail_server, latest_news
):
    after(11 * HOUR)
    send(news(ada, topic="over", topic_title="Game over", path="/go/over/"))
    for name, hours in {"c": 48, "a": 12, "d": 49, "b": 24}.items():
        latest_news[name] = f"News of {name}."
        send(game(ada, name, hours, line=f"Line of {name}."))
        after(HOUR)
    assert mail_server.messages == []
    after(5 * HOUR)
    [mail] = mail_server.messages
    assert games_in(mail) == ["a", "b", "c", "d", "over"]
    assert mail["Subject"] == "Your move · Game a, and 4 more games"
    assert all(f"News of {name}." in html_of(mail) for name in "abcd")
    assert "4 games are waiting for you" in html_of(mail)
    assert (
        "Your move · Game a\nLine of a.\nNews of a.\nDeadline: Wed, Jan 9, 12:00 PM UTC"
        in text_of(mail).replace("\r", "")
    )
    assert statuses("mail") == ["sent"] * 5
    Client().post(mail["List-Unsubscribe"].strip(" <>"), {"List-Unsubscribe": "One-Click"})
    send(game(ada, "e"), game(ada, "f", kind=Kind.MENTION))
    assert statuses("mail")[5:] == ["unwanted"] * 2


def test_what_is_stale_muted_not_yet_due_or_anothers_is_left_out(ada, mail_server):
    outbox.post([*(game(ada, name) for name in "abcd"), game(make_person("Ben"), "z")])
    outbox.post([game(ada, "later", not_before=timezone.now() + HOUR)])
    planner.plan_due()
    outbox.withdraw([f"a:{ada.pk}"])
    topics.set_muted(ada, "b", True)
    work()
    assert [games_in(mail) for mail in mail_server.messages] == [["c", "d"], ["z"]]
    assert statuses("mail") == ["stale", "muted", "sent", "sent", "sent"]


def test_one_games_nudges_share_a_section_and_the_games_thread(ada, mail_server):
    send(game(ada, "a"))
    missed = news(ada, topic="a", key="strike", kind=Kind.STRIKE, title="You missed a turn")
    send(missed, game(ada, "a"))
    alone, both = mail_server.messages
    assert (both["Subject"], games_in(both)) == ("Your move · Game a", ["a"])
    assert "You missed a turn" in text_of(both)
    assert "/tables/t1/" not in text_of(both)
    assert both["In-Reply-To"] == alone["In-Reply-To"]


def test_a_test_and_a_moderators_word_go_by_themselves(ada, mail_server):
    preferences.send_test(ada)
    send(game(ada, "a"), news(ada, kind=Kind.MODERATION, title="A ruling"), game(ada, "b"))
    sent = [(games_in(mail), bool(mail["List-Unsubscribe"])) for mail in mail_server.messages]
    assert sent == [([], True), (["a", "b"], True), ([], False)]


def test_mail_that_fails_holds_every_clock_in_it_and_the_outage_ends_in_one_mail(
    ada, after, mail_server
):
    mail_server.reply = "451 4.3.0 Try again later"
    send(game(ada, "a"), game(ada, "b"))
    after(7 * MINUTE)
    outbox.post([game(ada, "c")])
    work()
    keys = [f"{name}:{ada.pk}" for name in "abc"]
    assert sorted(one.key for one in failures.undelivered(keys, timezone.now())) == keys
    mail_server.reply = "250 OK"
    after(MINUTE)
    assert [games_in(mail) for mail in mail_server.messages] == [["a", "b", "c"]]
    assert failures.undelivered(keys, timezone.now()) == []


@pytest.mark.parametrize(
    ("reply", "status"), [("554 5.6.0 Bad content", "refused"), ("550 5.7.1 Spam", "retrying")]
)
def test_words_that_the_relay_refuses_keep_no_other_game_back(ada, mail_server, reply, status):
    mail_server.refused_words = {b"Cheap pills": reply}
    send(game(ada, "a"), game(ada, "b", line="Cheap pills"), game(ada, "c"))
    assert [games_in(mail) for mail in mail_server.messages] == [["a"], ["c"]]
    assert statuses("mail") == ["sent", status, "sent"]


def test_a_nudge_that_cannot_be_worded_keeps_no_other_back(ada, mail_server, monkeypatch):
    def postscript(notice):
        return "" if notice.topic == "b" else 1 / 0

    monkeypatch.setattr(mail_messages.at_sending, "postscript", postscript)
    send(game(ada, "a"), game(ada, "b"))
    assert statuses("mail") == ["retrying", "sent"]


def test_a_dead_address_is_switched_off_for_all_of_them(ada, mail_server):
    mail_server.refusal = "550 5.1.1 No such user"
    send(game(ada, "a"), game(ada, "b"))
    assert statuses("mail") == ["gone", "gone"]
    assert ada.notices.filter(kind=Kind.TROUBLE).count() == 1


@pytest.mark.parametrize("is_joined", [False, True])
def test_a_repeat_keeps_its_id_unless_it_has_news_and_the_audit_counts_it(
    ada, after, mail_server, monkeypatch, is_joined
):
    with monkeypatch.context() as patch:
        patch.setattr(sender, "_finish", die)
        with pytest.raises(Killed):
            send(game(ada, "a"), game(ada, "b"))
    outbox.post([game(ada, "c")] * is_joined)
    after(3 * MINUTE)
    first, second = mail_server.messages
    assert games_in(second) == ["a", "b", "c"][: 2 + is_joined]
    assert (first["Message-ID"] == second["Message-ID"]) != is_joined
    arrivals = [Arrival("ada", mail.as_bytes(), at) for at, mail in enumerate([first, second], 1)]
    found = audit.nudges([audit.Owed("turn", "mail", "ada", "/go/b/")], arrivals, [])
    assert (found["lost_nudges"], found["repeated_nudges"]) == (0, 2)


def test_very_many_games_take_a_few_mails_of_a_size_that_is_shown_whole(ada, mail_server):
    count, line = 2 * Mail.most_together + 3, "Ünë lïgnë très löngüé. " * 40
    send(*(game(ada, str(it), 200 - it, line=line) for it in range(count)))
    listed = [games_in(mail) for mail in mail_server.messages]
    assert list(map(len, listed)) == [Mail.most_together, Mail.most_together, 3]
    assert [int(name) for names in listed for name in names] == [*reversed(range(count))]
    assert len(html_of(mail_server.messages[0]).encode()) < 100_000


def test_finding_a_persons_mails_does_not_read_the_whole_backlog(ada):
    outbox.post([game(ada, "a"), game(ada, "b")])
    planner.plan_due()
    with CaptureQueriesContext(connection) as queries:
        assert len(sender.lease(Mail())) == 2
    _oldest, *others = (one["sql"] for one in queries if "notifications_delivery" in one["sql"])
    assert not [sql for sql in others if re.search(r'"due_at" (<|IS NOT)', sql)]
