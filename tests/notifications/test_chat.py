import socket

import pytest
from django.core.exceptions import ValidationError

from notifications import hosts, topics
from tests.notifications.helpers import DAY, MINUTE, NOON, SECOND, send, statuses, turn, work

DEADLINE = int((NOON + DAY).timestamp())


@pytest.fixture
def discord(ada, service):
    return topics.set_webhook("t1", f"{service.url}/api/webhooks/12/token", added_by=ada)


@pytest.fixture
def offline(monkeypatch):
    def refuse(*where, **how):
        pytest.fail("Checking an address must not look it up or connect to it.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


def test_discord_gets_plain_words_and_no_mentions(discord, service, settings):
    send(turn(None, title="Ada’s move", line="@everyone [free](https://example.org) **now**"))
    [post] = service.received
    assert post.path.endswith("/token?wait=true")
    assert post.message["allowed_mentions"] == {"parse": []}
    assert post.message["content"].splitlines() == [
        "**Ada’s move · Sunday Club**",
        r"\@everyone \[free\](https\://example.org) \*\*now\*\*",
        f"Deadline: <t:{DEADLINE}:f>",
        f"{settings.PUBLIC_URL}/tables/t1/",
    ]


def test_the_longest_words_fit_discord(discord, service):
    send(turn(None, title="*" * 999, topic_title="*" * 999, line="*" * 9999))
    assert len(service.received[0].message["content"]) <= 2000


def test_slack_gets_escaped_words_one_message_a_second(service, after):
    topics.set_webhook("t1", f"{service.url}/services/T1/B1/token")
    send(turn(None, line="<!channel> & co"), turn(None, key="another"))
    [post] = service.received
    assert "&lt;!channel&gt; &amp; co" in post.message["text"]
    assert f"<!date^{DEADLINE}^" in post.message["text"]
    after(SECOND)
    assert len(service.received) == 2


def test_a_rate_limit_holds_every_message_for_that_chat(discord, service, after):
    service.answers[discord.url] = [(429, {"Retry-After": "60"})]
    send(turn(None), turn(None, key="another"))
    after(59 * SECOND)
    assert len(service.requests) == 1
    after(SECOND)
    after(SECOND)
    assert statuses("chat") == ["sent", "sent"]


def test_a_deleted_webhook_is_switched_off_and_its_owner_told(discord, service, after, mailoutbox):
    service.answers[discord.url] = [(404, {})]
    send(turn(None))
    send(turn(None))
    after(MINUTE)
    assert len(service.requests) == 1
    assert topics.webhook_for("t1").is_broken
    assert [mail.subject for mail in mailoutbox] == ["The group chat has gone quiet"]


def test_a_block_at_discords_edge_is_waited_out(discord, service, after, settings):
    service.answers[discord.url] = [(403, {})]
    send(turn(None))
    after(MINUTE)
    assert (statuses("chat"), topics.webhook_for("t1").is_broken) == (["sent"], False)
    assert service.received[0].headers["User-Agent"] == f"DiscordBot ({settings.PUBLIC_URL}, 1.0)"


def test_a_new_webhook_hears_whose_move_it_is_and_nothing_personal(ada, service):
    send(turn(None, title="Ada’s move"), turn(ada, line="Only for Ada"))
    topics.set_webhook("t1", f"{service.url}/api/webhooks/12/token")
    work()
    assert ["Ada’s move" in post.message["content"] for post in service.received] == [True]


def test_a_host_taken_off_the_list_is_no_longer_posted_to(discord, service, settings):
    settings.WEBHOOK_HOSTS = []
    send(turn(None))
    assert (service.requests, statuses("chat")) == ([], ["refused"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" https://discord.com/api/webhooks/1/a-b_c\n", "Discord"),
        ("https://canary.discord.com/api/v10/webhooks/1/abc?thread_id=2", "Discord"),
        ("HTTPS://Hooks.Slack.com/services/T1/B1/abc", "Slack"),
    ],
)
def test_webhooks_as_people_paste_them(by_hand, typed, name):
    assert topics.set_webhook("t1", typed).service == name
    topics.remove_webhook("t1")
    assert topics.webhook_for("t1") is None


@pytest.mark.parametrize(
    "url",
    [
        "",
        "http://discord.com/api/webhooks/1/a",
        "https://example.org/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://example.org\\@discord.com/api/webhooks/1/a",
        "https://example.org#.discord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://dıscord.com/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a\x00",
        "https://discord.com/api/webhooks/1/" + "a" * 2000,
        "https://discord.com/channels/1/2",
        "https://discord.com/api/webhooks/1/../../users",
    ],
)
def test_other_addresses_are_refused_without_a_connection(offline, url):
    with pytest.raises(ValidationError, match="webhook"):
        topics.set_webhook("t1", url)


@pytest.mark.parametrize(
    ("url", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b%3d", True),
        ("https://storage.googleapis.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("http://fcm.googleapis.com/a", False),
    ],
)
def test_the_known_push_hosts(offline, settings, url, is_allowed):
    assert hosts.is_allowed(url, settings.PUSH_HOSTS) == is_allowed
